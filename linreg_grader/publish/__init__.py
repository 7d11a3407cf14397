"""All that people read: feedback, the report, sheets and the LMS's own grade sheet."""
