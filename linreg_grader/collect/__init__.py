"""From a download to uploads: who handed in which file, when, and for which assignment."""
