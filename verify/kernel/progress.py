"""Progress bars, shown on a terminal once a stage has taken a second."""

from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, Never, TypeVar

from tqdm import tqdm

T = TypeVar("T")


def progress(total: int, stage: str, unit: str) -> "tqdm[Never]":
    # With these two options, update(0) moves the clock and does not distort the rate.
    ticking: dict[str, Any] = {"miniters": 0, "smoothing": 0}
    return tqdm(total=total, desc=stage, unit=unit, delay=1, leave=False, disable=None, **ticking)


def counted(results: Iterable[T], total: int, stage: str) -> Iterator[T]:
    with progress(total, stage, "cell") as bar:
        for each in results:
            bar.update()
            yield each


def next_done(futures: Iterable[Future[T]], bar: "tqdm[Never]") -> set[Future[T]]:
    """Wait until one or more are done. Meanwhile the bar's clock runs."""
    pending = set(futures)
    while not (done := wait(pending, 0.5, FIRST_COMPLETED).done):
        bar.update(0)
    return done


def await_all(sizes: Mapping[Future[Any], int], stage: str, unit: str) -> None:
    pending = dict(sizes)
    with progress(sum(sizes.values()), stage, unit) as bar:
        while pending:
            bar.update(sum(pending.pop(future) for future in next_done(pending, bar)))
