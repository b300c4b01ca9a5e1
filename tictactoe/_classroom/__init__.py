"""Hand-ins, tournaments of files, and marks."""
