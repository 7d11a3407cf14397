"""Find work that is alike: to mark it together, and to list it for a person to read."""
