-- linreg's own tables. They share nbgrader's file, so that one transaction covers both.
-- This is a stored format: a change needs a new FORMAT in folder.py, and a migration.

CREATE TABLE linreg_state (key TEXT PRIMARY KEY, value NOT NULL);

CREATE TABLE linreg_student (
    id TEXT PRIMARY KEY, key TEXT NOT NULL UNIQUE, label TEXT NOT NULL,
    name TEXT NOT NULL, lms TEXT NOT NULL, lms_id TEXT NOT NULL
);
CREATE INDEX linreg_student_label ON linreg_student (label);
CREATE INDEX linreg_student_any_case ON linreg_student (id COLLATE NOCASE);

CREATE TABLE linreg_lesson (
    name TEXT PRIMARY KEY,
    assignment TEXT NOT NULL,  -- equal for the lessons of one assignment
    from_lms INTEGER NOT NULL DEFAULT 0,
    penalty_percent REAL,
    title TEXT NOT NULL DEFAULT '',
    tasks TEXT NOT NULL DEFAULT '[]',  -- JSON: [name, graded cell, points, written, section]
    fingerprint TEXT NOT NULL DEFAULT ''  -- of the tests and checks that a record must match
);

-- Every attempt at a lesson. A lesson that was not handed in has one with no filename.
CREATE TABLE linreg_file (
    id INTEGER PRIMARY KEY,
    student TEXT NOT NULL, sha TEXT NOT NULL, lesson TEXT NOT NULL, filename TEXT NOT NULL,
    time TEXT NOT NULL,  -- on the LMS's clock, or empty
    original TEXT NOT NULL,
    problem TEXT NOT NULL,  -- why it cannot be read
    attempted INTEGER NOT NULL,
    batch INTEGER NOT NULL,  -- the latest source that held it
    own_order INTEGER NOT NULL, latest_order INTEGER NOT NULL,  -- the LMS's, within that source
    late INTEGER NOT NULL, return_as TEXT NOT NULL, lms_assignment TEXT NOT NULL,
    from_lms INTEGER NOT NULL,
    fingerprint TEXT, record TEXT,
    limits TEXT,  -- JSON: the limits it ran into, so that higher ones grade it again
    UNIQUE (student, sha, lesson, filename, time)
);

CREATE TABLE linreg_submission (
    student TEXT NOT NULL, lesson TEXT NOT NULL,
    wanted INTEGER NOT NULL,  -- the file that counts
    file INTEGER,  -- the file whose marks are in nbgrader's tables
    on_time INTEGER,  -- the file that a late one replaced
    attention TEXT NOT NULL,  -- JSON
    page TEXT,  -- a digest of what the feedback page shows, and when it was written
    PRIMARY KEY (student, lesson)
);

-- What intake made of a notebook, so that a second run need not read it. Safe to empty.
CREATE TABLE linreg_seen (stamp TEXT PRIMARY KEY, sha TEXT NOT NULL, lessons TEXT NOT NULL);

CREATE TABLE linreg_note (student TEXT NOT NULL, text TEXT NOT NULL, unreadable INTEGER NOT NULL);
CREATE INDEX linreg_note_student ON linreg_note (student);

-- `who` is as the instructor typed it, since the student may not have handed anything in yet.
CREATE TABLE linreg_extension (
    id INTEGER PRIMARY KEY, who TEXT NOT NULL, lesson TEXT NOT NULL, due TEXT NOT NULL,
    UNIQUE (who, lesson)
);

-- A person's mark for an answer that has since changed, or for an exercise that was removed.
CREATE TABLE linreg_shelved (
    student TEXT NOT NULL, lesson TEXT NOT NULL, task TEXT NOT NULL, answer TEXT NOT NULL,
    score REAL, extra_credit REAL, max_score REAL NOT NULL, comment TEXT,
    PRIMARY KEY (student, lesson, task, answer)
);

CREATE INDEX linreg_grade_notebook ON grade (notebook_id);
CREATE INDEX linreg_comment_notebook ON comment (notebook_id);
CREATE INDEX linreg_submitted_notebook_assignment ON submitted_notebook (assignment_id);
