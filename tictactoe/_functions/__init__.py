"""Look at a learner's function: its source, what it reaches and its dice. Copy it."""
