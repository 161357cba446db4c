CREATE TABLE tokens (
  name       TEXT PRIMARY KEY,      -- never used again, so that the audit trail stays unambiguous
  sha256     BLOB NOT NULL UNIQUE,  -- of the secret, which is too random to need a slow hash
  scopes     TEXT NOT NULL,         -- a JSON list
  project    TEXT,                  -- a name, as the project may not exist yet; NULL for all
  created_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
  revoked_at TEXT
) STRICT, WITHOUT ROWID;

-- Who changed what. A row is written in the transaction of its change.
CREATE TABLE audit (
  id      INTEGER PRIMARY KEY,
  time    TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
  actor   TEXT NOT NULL,  -- the name of a token
  action  TEXT NOT NULL,
  project TEXT,
  version TEXT,
  channel TEXT,
  detail  TEXT
) STRICT;
CREATE INDEX audit_by_project ON audit (project, id);
