"""The lessons as files: where they are, what they say of themselves, and what may be published."""
