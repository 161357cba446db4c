-- A deleted release keeps this row and no other: its version stays taken, and histories still name it.
ALTER TABLE releases ADD COLUMN deleted_at TEXT;

-- One row. The store names the catalog that it belongs to, so that no other can empty it.
CREATE TABLE identity (id TEXT NOT NULL) STRICT;
INSERT INTO identity VALUES (lower(hex(randomblob(16))));
