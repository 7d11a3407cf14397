"""Markdown and maths that people wrote, as HTML that loads and runs nothing."""
