"""Watch a function while it runs: to replay it, and to stop it if it runs away."""

from .guard import run_guarded
from .searches import trace_search
from .steps import trace
from .visits import count_visits

__all__ = ["count_visits", "run_guarded", "trace", "trace_search"]
