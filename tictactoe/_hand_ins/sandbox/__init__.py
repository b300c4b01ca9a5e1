"""The one runner of other people's code: a Python that reaches nothing, and gives only JSON."""
