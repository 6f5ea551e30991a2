-- Version 1 of workbench.db. Each later file upgrades it by one version, for new folders and old
-- alike. A released file never changes. A change to the JSON in "draft" or "sentence" needs a new
-- version too: see docs/model-file.md.

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);

-- The files that the sentences came from.
CREATE TABLE sources (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  hash TEXT NOT NULL, -- SHA-256 of a pool's text
  use TEXT NOT NULL, -- pool, training or test
  format TEXT NOT NULL DEFAULT '',
  sentences INTEGER NOT NULL DEFAULT 0, -- those read so far
  complete INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE sentences (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  source INTEGER NOT NULL,
  position REAL NOT NULL, -- in the source, where a split takes a fraction
  state TEXT NOT NULL, -- pool, queued, open, done, partial or skipped
  held_out INTEGER NOT NULL DEFAULT 0,
  rank REAL NOT NULL DEFAULT 0, -- in the queue
  revision INTEGER NOT NULL DEFAULT 0,
  edit TEXT NOT NULL DEFAULT '', -- the page's name for the last change
  finished INTEGER NOT NULL DEFAULT 0, -- its number in the sequence of finished sentences
  round INTEGER, -- the one in use at the first change, and null until then
  words INTEGER NOT NULL,
  corrections INTEGER NOT NULL DEFAULT 0,
  millis INTEGER NOT NULL DEFAULT 0,
  reason TEXT NOT NULL DEFAULT '', -- why it was selected
  text TEXT NOT NULL,
  search TEXT NOT NULL DEFAULT '', -- the text in lower case, then each label between tabs
  draft TEXT, -- as the page edits it, in JSON
  sentence BLOB NOT NULL -- the tokens and what may be learnt: a line of JSON Lines, in zlib
);
CREATE INDEX by_position ON sentences (source, position);
CREATE INDEX by_state ON sentences (state, held_out, finished);

CREATE TABLE rounds (
  number INTEGER PRIMARY KEY,
  finished INTEGER NOT NULL, -- the last of the finished sentences that it learnt from
  sentences INTEGER NOT NULL,
  words INTEGER NOT NULL,
  seconds REAL NOT NULL
);

-- How each round's model does on each held-out sentence.
CREATE TABLE scores (
  round INTEGER,
  sentence INTEGER,
  revision INTEGER NOT NULL,
  arcs_right INTEGER NOT NULL,
  arcs INTEGER NOT NULL,
  roles_right INTEGER NOT NULL,
  roles_found INTEGER NOT NULL,
  roles INTEGER NOT NULL,
  PRIMARY KEY (round, sentence)
) WITHOUT ROWID;
