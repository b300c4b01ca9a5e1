"""What a teacher gets: marks, feedback pages, gradebooks and handouts."""
