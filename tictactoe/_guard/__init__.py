"""Run a learner's function under a budget."""
