"""Wells, folds and seeds all run through here, so that any joblib backend can take them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar

from joblib import Parallel, delayed
from threadpoolctl import ThreadpoolController

T = TypeVar("T")
R = TypeVar("R")

Reporter = Callable[[str, int, int], None]
_reporter: ContextVar[Reporter | None] = ContextVar("reporter", default=None)


@contextmanager
def reporting(reporter: Reporter) -> Iterator[None]:
    """Call `reporter(label, done, total)` as the labelled jobs inside the block advance."""
    token = _reporter.set(reporter)
    try:
        yield
    finally:
        _reporter.reset(token)


@cache
def _pools() -> ThreadpoolController:
    return ThreadpoolController()


def one_thread() -> Any:
    """A context with single-threaded BLAS: faster on small matrices, and the same bits on any core count."""
    return _pools().limit(limits=1)


def run_jobs(job: Callable[[T], R], items: Iterable[T], label: str = "", n_jobs: int = -1) -> list[R]:
    """`[job(item) for item in items]` on all cores.

    Threads are the default, as numpy releases the interpreter lock and they cost nothing to start.
    `joblib.parallel_config(backend=...)` moves the same jobs to processes or to a Dask cluster.
    """
    items = list(items)
    report = _reporter.get() if label else None
    results: list[R] = []
    if report:
        report(label, 0, len(items))
    with one_thread():
        pool = Parallel(n_jobs if len(items) > 1 else 1, prefer="threads", return_as="generator")
        for result in pool(delayed(job)(item) for item in items):
            results.append(result)
            if report:
                report(label, len(results), len(items))
    return results
