"""Record a function while it runs, for the steppers to replay."""

from .._arguments import with_window
from .searches import trace_search
from .steps import trace
from .visits import count_visits

__all__ = ["count_visits", "trace", "trace_search", "with_window"]
