"""The student's folder of lessons: start it, open it, check it, and correct it."""
