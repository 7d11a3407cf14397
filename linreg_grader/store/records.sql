-- linreg's own tables. They share nbgrader's file, so that one transaction covers both.
-- This is a stored format: a change needs a new FORMAT in folder.py, and a migration.
-- `facts` is the JSON of the class of model.py that is named above the table.

CREATE TABLE IF NOT EXISTS linreg_state (key TEXT PRIMARY KEY, value NOT NULL);

-- Account
CREATE TABLE linreg_account (key TEXT PRIMARY KEY, facts TEXT NOT NULL);

-- Download
CREATE TABLE linreg_download (number INTEGER PRIMARY KEY, facts TEXT NOT NULL);

-- Upload
CREATE TABLE linreg_upload (
    download INTEGER NOT NULL, position INTEGER NOT NULL, account TEXT NOT NULL,
    facts TEXT NOT NULL,
    PRIMARY KEY (download, position)
);

-- RosterEntry
CREATE TABLE linreg_roster (
    lms TEXT NOT NULL, id TEXT NOT NULL, facts TEXT NOT NULL, PRIMARY KEY (lms, id)
);

-- PolicyEntry. Rows are only added.
CREATE TABLE linreg_policy (id INTEGER PRIMARY KEY, lesson TEXT NOT NULL, facts TEXT NOT NULL);

-- ManualMark. Rows are only added, so they are also each mark's history.
CREATE TABLE linreg_mark (
    id INTEGER PRIMARY KEY, account TEXT NOT NULL, lesson TEXT NOT NULL, facts TEXT NOT NULL
);
CREATE INDEX linreg_mark_account ON linreg_mark (account);

-- LessonInfo
CREATE TABLE linreg_lesson (
    name TEXT PRIMARY KEY, facts TEXT NOT NULL,
    mirrored_due TEXT  -- what nbgrader's table last held, so that a change there is noticed
);

-- Record
CREATE TABLE linreg_record (
    account TEXT NOT NULL, sha TEXT NOT NULL, lesson TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    limits TEXT,  -- JSON: the limits it ran into, so that higher ones grade it again
    facts TEXT NOT NULL,
    PRIMARY KEY (account, sha, lesson)
);

-- Mirrored, of mirror.py: what was last written to nbgrader's tables.
CREATE TABLE linreg_mirror (
    student TEXT NOT NULL, lesson TEXT NOT NULL, facts TEXT NOT NULL,
    page TEXT,  -- a digest of what the feedback page shows, and when it was written
    PRIMARY KEY (student, lesson)
);

CREATE INDEX IF NOT EXISTS linreg_grade_notebook ON grade (notebook_id);
CREATE INDEX IF NOT EXISTS linreg_comment_notebook ON comment (notebook_id);
CREATE INDEX IF NOT EXISTS linreg_submitted_notebook_assignment
    ON submitted_notebook (assignment_id);
