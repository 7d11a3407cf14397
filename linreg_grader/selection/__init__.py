"""Who is in the class, and which file counts for each lesson. Pure functions of the stored term."""
