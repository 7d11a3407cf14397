"""The instructor's side: from an LMS download to marks, feedback and grade sheets."""
