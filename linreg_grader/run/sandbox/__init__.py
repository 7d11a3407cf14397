"""The student's process: how it is started, confined, spoken to and stopped."""
