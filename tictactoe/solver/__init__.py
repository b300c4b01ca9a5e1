"""Exact values and perfect play. The speed tricks live here, so that the other files stay plain."""

from .exact import Solver, solve
from .perfect import perfect_move

__all__ = ["Solver", "perfect_move", "solve"]
