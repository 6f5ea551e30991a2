-- Version 2: a journal of changes, sentences known by their letters, and sources that can go.
-- Migrations.java fills in what SQL cannot work out.

-- A revision is now the number of the write that made it, so no two states of a row share one.
REPLACE INTO settings SELECT 'revision', coalesce(max(revision), 0) FROM sentences;
ALTER TABLE sentences DROP COLUMN edit;
UPDATE sentences SET draft = json_set(draft, '$.marks', json('[]'), '$.missing', json('[]'))
  WHERE draft IS NOT NULL;

ALTER TABLE sentences ADD COLUMN spelling INTEGER NOT NULL DEFAULT 0; -- see Fingerprint.java
ALTER TABLE sentences ADD COLUMN wording INTEGER NOT NULL DEFAULT 0;
DROP INDEX by_state;
CREATE INDEX by_state ON sentences (state, held_out, finished, spelling, wording);

-- Every operation and import, so that one that is sent again is known.
CREATE TABLE changes (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE, -- chosen by the page
  origin INTEGER NOT NULL, -- the sentence that it was sent to, and 0 for an import
  sentence INTEGER NOT NULL DEFAULT 0, -- the one to show afterwards
  revision INTEGER NOT NULL DEFAULT 0 -- at which it left that one
);

-- The rows that a change touched, as they were before. One that it made has only its id.
CREATE TABLE versions AS
  SELECT 0 AS change, 0 AS outcome, * FROM sentences WHERE 0; -- outcome: the new revision, or null
CREATE UNIQUE INDEX by_change ON versions (change, id);

ALTER TABLE sources ADD COLUMN change INTEGER; -- that of an import
ALTER TABLE sources ADD COLUMN removed INTEGER NOT NULL DEFAULT 0; -- of a pool's file

-- Earlier imports can be undone too, as far as they added sentences that nobody has edited.
INSERT INTO changes (id, name, origin) SELECT id, 'import ' || id, 0 FROM sources WHERE use <> 'pool';
UPDATE sources SET change = id WHERE use <> 'pool';
INSERT INTO versions (change, outcome, id)
  SELECT source, revision, id FROM sentences
  WHERE round IS NULL AND state <> 'open' AND source IN (SELECT id FROM changes);

-- The rounds that learnt from a sentence, which cannot be scored on it.
CREATE TABLE learnt (
  fingerprint INTEGER PRIMARY KEY,
  first INTEGER NOT NULL,
  last INTEGER NOT NULL
);
