-- Version 3: the pool's facts, blind comparisons, and a second annotator. A draft's roles may now
-- have a "span", and its frames a "polarity".

-- How the model last read each sentence of the pool. This and "facts" follow from the rest.
CREATE TABLE readings (
  sentence INTEGER PRIMARY KEY,
  source INTEGER NOT NULL,
  position REAL NOT NULL,
  spelling INTEGER NOT NULL,
  due INTEGER NOT NULL DEFAULT 0, -- the generation of the model that read it; 0 if none, -1 after an edit
  edits INTEGER NOT NULL DEFAULT 0, -- of this sentence and its copies
  opens INTEGER NOT NULL DEFAULT 0 -- whether a document starts here
);
CREATE INDEX by_age ON readings (due, source, position);
CREATE INDEX by_spelling ON readings (spelling);
CREATE INDEX by_document ON readings (source, position) WHERE opens;
INSERT INTO readings (sentence, source, position, spelling)
  SELECT id, source, position, spelling FROM sentences
  WHERE source IN (SELECT id FROM sources WHERE use = 'pool' AND NOT removed);

CREATE TABLE analyses (
  sentence INTEGER PRIMARY KEY,
  generation INTEGER NOT NULL,
  annotated BLOB NOT NULL -- as in sentences.sentence, with every layer
);

CREATE TABLE facts (
  sentence INTEGER NOT NULL,
  word INTEGER NOT NULL,
  source INTEGER NOT NULL,
  position REAL NOT NULL,
  generation INTEGER NOT NULL,
  verb TEXT NOT NULL,
  lemma TEXT NOT NULL,
  modal TEXT NOT NULL,
  negated INTEGER NOT NULL,
  doubt REAL NOT NULL,
  matters INTEGER NOT NULL,
  confirmed INTEGER NOT NULL,
  change TEXT NOT NULL, -- against the generation before: new, changed, gone or nothing
  document TEXT NOT NULL,
  search TEXT NOT NULL,
  fact TEXT NOT NULL, -- in JSON
  earlier TEXT NOT NULL, -- the same before a change
  claim REAL NOT NULL -- to be asked about
);
CREATE UNIQUE INDEX by_sentence ON facts (sentence, word);
CREATE INDEX in_order ON facts (source, position, word);
CREATE INDEX by_verb ON facts (verb, claim, matters, confirmed, change);

CREATE TRIGGER sentence_added AFTER INSERT ON sentences BEGIN
  INSERT INTO readings (sentence, source, position, spelling)
    SELECT new.id, new.source, new.position, new.spelling FROM sources
    WHERE id = new.source AND use = 'pool' AND NOT removed;
  UPDATE readings SET due = -1, edits = edits + 1 WHERE new.revision > 0 AND spelling = new.spelling;
END;
CREATE TRIGGER sentence_revised AFTER UPDATE OF revision, spelling ON sentences BEGIN
  UPDATE readings SET spelling = new.spelling WHERE sentence = new.id;
  UPDATE readings SET due = -1, edits = edits + 1 WHERE spelling IN (old.spelling, new.spelling);
END;
CREATE TRIGGER sentence_deleted AFTER DELETE ON sentences BEGIN
  DELETE FROM readings WHERE sentence = old.id;
  UPDATE readings SET due = -1, edits = edits + 1 WHERE old.revision > 0 AND spelling = old.spelling;
END;
CREATE TRIGGER reading_deleted AFTER DELETE ON readings BEGIN
  DELETE FROM analyses WHERE sentence = old.sentence;
  DELETE FROM facts WHERE sentence = old.sentence;
END;

-- The predicates for which a sentence was selected.
CREATE TABLE asked (sentence INTEGER, word INTEGER, PRIMARY KEY (sentence, word)) WITHOUT ROWID;

-- A random sample of the pool as two models read it, and the places where they differ.
CREATE TABLE samples (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE, -- the models, the view and what matters
  reached INTEGER NOT NULL, -- the last spelling in the sample
  compared INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE comparisons (
  id INTEGER PRIMARY KEY,
  sample INTEGER NOT NULL,
  pair TEXT NOT NULL, -- the words and both readings, the starting model's first, in JSON
  swapped INTEGER NOT NULL, -- whether the page has them in the other order
  outcome INTEGER -- 1 if the adapted model's is better, -1 if the other is, 0 if neither
);

-- Another annotator's version of a sentence that has annotation here.
CREATE TABLE opinions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  sentence INTEGER NOT NULL,
  annotator TEXT NOT NULL,
  theirs BLOB NOT NULL, -- as in sentences.sentence
  mine BLOB NOT NULL, -- the same, when theirs came in
  UNIQUE (sentence, annotator)
);
-- The disagreements in which this project's version stands.
CREATE TABLE upheld (opinion INTEGER, kind TEXT, word INTEGER, PRIMARY KEY (opinion, kind, word)) WITHOUT ROWID;
