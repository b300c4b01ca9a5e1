"""What the learner sees: reports, hints and questions."""
