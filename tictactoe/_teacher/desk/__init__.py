"""The Python of the teacher's desk. It answers the page, which stores everything."""
