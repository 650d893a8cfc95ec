CREATE TABLE setting (name TEXT PRIMARY KEY, value TEXT NOT NULL);

-- The collection as it was last read. These four tables are replaced together.
CREATE TABLE document (
    n INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    digest TEXT NOT NULL,  -- of the text
    status TEXT NOT NULL,  -- undated, vague, dated, or accepted for a date that a model gave
    catalogue TEXT NOT NULL,
    catalogue_year INTEGER,
    words INTEGER NOT NULL
);
CREATE TABLE detail (n INTEGER PRIMARY KEY, fields TEXT NOT NULL, scans TEXT NOT NULL);
CREATE TABLE cell (
    name TEXT, n INTEGER, value TEXT NOT NULL, words TEXT NOT NULL, PRIMARY KEY (name, n)
) WITHOUT ROWID;
CREATE VIRTUAL TABLE content USING fts5(text, labels, tokenize = 'unicode61 remove_diacritics 2');

-- What the model thinks.
CREATE TABLE answer (
    id TEXT PRIMARY KEY,
    year INTEGER, earliest INTEGER, latest INTEGER, chance REAL,
    suspect INTEGER NOT NULL,
    warning TEXT NOT NULL,
    lesson INTEGER  -- its place in the queue of those that would teach most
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
    id TEXT NOT NULL,
    kind TEXT NOT NULL,  -- decided, kept, postponed, or accepted for the model's own answer
    written TEXT NOT NULL,
    date TEXT NOT NULL,
    name TEXT NOT NULL,
    year INTEGER,
    cert TEXT NOT NULL,
    resp TEXT NOT NULL,
    note TEXT NOT NULL,
    digest TEXT NOT NULL,  -- of the text that was decided on
    trained INTEGER NOT NULL DEFAULT 0  -- whether the last full training learnt from it
);
CREATE INDEX entry_of_document ON entry (id, number);
CREATE INDEX entry_of_act ON entry (act);
-- Each document's newest entry that is not undone. The revision counts its changes.
CREATE TABLE decision (
    id TEXT PRIMARY KEY, revision INTEGER NOT NULL, entry INTEGER REFERENCES entry
) WITHOUT ROWID;

CREATE TABLE fact (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    field TEXT NOT NULL, value TEXT NOT NULL, date TEXT NOT NULL, source TEXT NOT NULL,
    UNIQUE (field, value, date)
);

CREATE VIEW listed AS
SELECT
    n, document.id, catalogue, catalogue_year, words,
    answer.year, earliest, latest, chance, lesson,
    coalesce(warning, '') AS warning,
    coalesce(suspect AND coalesce(kind, 'postponed') = 'postponed', 0) AS suspect,
    CASE kind WHEN 'kept' THEN 'decided' ELSE coalesce(kind, status) END AS status,
    coalesce(revision, 0) AS revision,
    entry.name AS decided, cert,
    coalesce(entry.digest != document.digest, 0) AS changed,
    coalesce(entry.year, iif(status = 'vague', NULL, catalogue_year), answer.year) AS placed
FROM document
LEFT JOIN answer USING (id)
LEFT JOIN decision USING (id)
LEFT JOIN entry ON entry.number = decision.entry;
