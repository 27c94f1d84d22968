"""How long work reports its progress and learns that it is no longer wanted."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import TypeVar

T = TypeVar("T")
Progress = Callable[[float], None]
"""Called between steps with the share done, 0 to 1. It raises `Cancelled` to stop the work."""


class Cancelled(Exception):
    """Raised through the work by its progress callback."""


def unwatched(share: float) -> None:
    """The callback of work that nobody is watching."""


def stage(progress: Progress, start: float, end: float) -> Progress:
    """The callback for a part of the work that takes it from `start` to `end`."""
    return lambda share: progress(start + share * (end - start))


def in_stages(
    items: Sequence[T], progress: Progress, sizes: Sequence[int] = ()
) -> Iterator[tuple[T, Progress]]:
    """Each item, with the callback for its part of the work. The parts are equal unless they have `sizes`."""
    bounds = list(accumulate(sizes or [1] * len(items), initial=0))
    total = bounds[-1] or 1
    for item, (start, end) in zip(items, pairwise(bounds), strict=True):
        yield item, stage(progress, start / total, end / total)
