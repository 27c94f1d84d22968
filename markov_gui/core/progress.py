"""How long work reports its progress and learns that it is no longer wanted."""

from collections.abc import Callable

Pulse = Callable[[float], None]
"""Called between steps with the share done, 0 to 1. It raises `Cancelled` to stop the work."""


class Cancelled(Exception):
    """Raised through the work by its pulse."""


def unwatched(share: float) -> None:
    """The pulse of work that nobody is watching."""


def stage(pulse: Pulse, start: float, end: float) -> Pulse:
    """The pulse for a part of the work that takes it from `start` to `end`."""
    return lambda share: pulse(start + share * (end - start))
