CREATE TABLE setting (name TEXT PRIMARY KEY, value TEXT NOT NULL);
-- What has been typed into a form and not yet sent.
CREATE TABLE draft (name TEXT PRIMARY KEY, value TEXT NOT NULL);

-- The collection as it was last read. These five tables are replaced together.
-- A day is written as a number that sorts, such as 18591118.
CREATE TABLE document (
    n INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    digest TEXT NOT NULL,  -- of the text
    status TEXT NOT NULL,  -- undated, vague, dated, or accepted for a date that a model gave
    catalogue TEXT NOT NULL,
    catalogue_year INTEGER,
    words INTEGER NOT NULL,
    days TEXT NOT NULL,  -- of the catalogue's date
    day INTEGER,  -- the first of those, if all lie in one year
    heading TEXT NOT NULL,  -- who wrote to whom
    pair TEXT  -- those two in either order
);
CREATE INDEX document_of_pair ON document (pair);
CREATE TABLE detail (n INTEGER PRIMARY KEY, fields TEXT NOT NULL, scans TEXT NOT NULL);
CREATE TABLE body (n INTEGER PRIMARY KEY, text TEXT NOT NULL);
CREATE TABLE cell (
    name TEXT, n INTEGER, value TEXT NOT NULL, words TEXT NOT NULL, PRIMARY KEY (name, n)
) WITHOUT ROWID;
CREATE VIRTUAL TABLE searched USING fts5(text, labels, content = '');

-- A document that is no longer read, but of which something was decided or stated. All of that is
-- kept under this id, which no document has, until its text comes back.
CREATE TABLE gone (
    number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, trace TEXT NOT NULL
);
-- The text that was decided on, of a document whose text has changed since.
CREATE TABLE former (id TEXT PRIMARY KEY, trace TEXT NOT NULL);

-- What the model thinks.
CREATE TABLE answer (
    id TEXT PRIMARY KEY,
    year INTEGER, earliest INTEGER, latest INTEGER, chance REAL,
    suspect INTEGER NOT NULL,
    warning TEXT NOT NULL,
    lesson INTEGER,  -- its place in the queue of those that would teach most
    day INTEGER  -- the best, for an open document
) WITHOUT ROWID;

-- What people did. An act has an entry for each document that it decided, and neither is deleted.
CREATE TABLE act (
    number INTEGER PRIMARY KEY,
    time TEXT NOT NULL,
    who TEXT NOT NULL,
    what TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE entry (
    number INTEGER PRIMARY KEY,
    act INTEGER NOT NULL REFERENCES act,
    id TEXT NOT NULL,  -- follows the document when that gets another
    -- decided, kept, postponed, accepted for the model's own answer, or noted, which decides nothing
    kind TEXT NOT NULL,
    written TEXT NOT NULL,
    date TEXT NOT NULL,
    name TEXT NOT NULL,
    year INTEGER,
    cert TEXT NOT NULL,
    resp TEXT NOT NULL,
    note TEXT NOT NULL,
    digest TEXT NOT NULL,  -- of the text that was decided on
    trained INTEGER NOT NULL DEFAULT 0,  -- whether the last full training learnt from it
    day INTEGER,
    catalogue TEXT,  -- the days that the catalogue gave at the time
    off TEXT NOT NULL DEFAULT '[]',  -- the sources of evidence that were switched off
    withdrawn INTEGER NOT NULL DEFAULT 0,  -- whether it was undone alone
    doubted INTEGER NOT NULL DEFAULT 0  -- whether it may be of another document with the same text
);
CREATE INDEX entry_of_document ON entry (id, number);
CREATE INDEX entry_of_act ON entry (act);
CREATE TABLE citation (entry INTEGER NOT NULL REFERENCES entry, id TEXT NOT NULL);
CREATE INDEX citation_of_entry ON citation (entry);
-- Each document's newest entry that is not undone. The revision counts its changes.
CREATE TABLE decision (
    id TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    entry INTEGER REFERENCES entry,
    withheld TEXT NOT NULL DEFAULT '',  -- why it does not count: gone, text, catalogue or twin
    against TEXT NOT NULL DEFAULT ''  -- the facts that it contradicts
) WITHOUT ROWID;
CREATE VIEW standing AS
SELECT entry.* FROM decision JOIN entry ON entry.number = decision.entry WHERE withheld = '';

-- A row of an imported table that waits for a choice.
CREATE TABLE disagreement (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    cause TEXT NOT NULL,  -- date, postponed, text, moved or ambiguous
    offered TEXT NOT NULL,  -- the entry for each way of reading it
    source TEXT NOT NULL,
    act INTEGER REFERENCES act,  -- the import, if that stored anything
    settled INTEGER REFERENCES act
);

-- A step adds some facts and removes others, and is undone as a whole.
CREATE TABLE step (
    number INTEGER PRIMARY KEY,
    time TEXT NOT NULL,
    what TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE fact (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    field TEXT NOT NULL, value TEXT NOT NULL, date TEXT NOT NULL, source TEXT NOT NULL,
    register TEXT,  -- for an entry of one: its person, and its date as it was read
    added INTEGER REFERENCES step,
    removed INTEGER REFERENCES step
);
CREATE VIEW stated AS
SELECT fact.* FROM fact
LEFT JOIN step AS adding ON adding.number = added
LEFT JOIN step AS removing ON removing.number = removed
WHERE NOT coalesce(adding.undone, 0) AND coalesce(removing.undone, 1);

CREATE VIEW listed AS
SELECT
    n, document.id, document.catalogue, catalogue_year, words, heading, pair, document.digest,
    answer.year, earliest, latest, chance, lesson,
    coalesce(warning, '') AS warning,
    coalesce(suspect AND coalesce(kind, 'postponed') = 'postponed', 0) AS suspect,
    CASE kind WHEN 'kept' THEN 'decided' ELSE coalesce(kind, status) END AS status,
    coalesce(revision, 0) AS revision,
    entry.name AS decided, cert,
    coalesce(withheld != '', 0) AS changed,
    coalesce(withheld, '') AS withheld,
    coalesce(against, '') AS against,
    coalesce(entry.year, iif(status = 'vague', NULL, catalogue_year), answer.year) AS placed,
    answer.day AS best,
    coalesce(entry.day, document.day, answer.day) AS day,
    coalesce(document.day, catalogue_year * 10000) AS catalogue_day
FROM document
LEFT JOIN answer USING (id)
LEFT JOIN decision USING (id)
LEFT JOIN entry ON entry.number = decision.entry AND withheld = '';
