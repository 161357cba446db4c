-- A release that a channel gives to some of its clients in place of its head. The row stays once it has
-- ended, since those clients may still ask for the release's files.
CREATE TABLE offers (
  id           INTEGER PRIMARY KEY,
  channel_id   INTEGER NOT NULL REFERENCES channels,
  release_id   INTEGER NOT NULL REFERENCES releases,
  game_version TEXT,              -- a target: to the clients of this version. NULL for a rollout
  percent      INTEGER NOT NULL,  -- a rollout: to this share of all. 100 for a target
  started_at   TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
  ended_at     TEXT
) STRICT;
CREATE UNIQUE INDEX open_offers ON offers (channel_id, ifnull(game_version, '')) WHERE ended_at IS NULL;
CREATE INDEX offers_by_release ON offers (release_id, channel_id);

CREATE TABLE preloads (
  channel_id INTEGER PRIMARY KEY REFERENCES channels,
  bundles    TEXT NOT NULL,  -- a JSON list of stems, which name the same bundles in every release
  max_size   INTEGER NOT NULL,
  urls       TEXT NOT NULL   -- hashed or channel
) STRICT;
