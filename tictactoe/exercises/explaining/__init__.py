"""Why an answer failed: the likely cause, and the line to look at."""
