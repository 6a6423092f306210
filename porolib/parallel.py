"""Wells, folds and seeds all run through here, so that any joblib backend can take them."""

import threading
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
    return ThreadpoolController().select(user_api="blas")


_lock = threading.Lock()
_holders: list[Any] = []  # the limit is process-wide: the first thread in sets it and the last out lifts it


@contextmanager
def one_thread() -> Iterator[None]:
    """Single-threaded BLAS: faster on small matrices, and the same bits on any number of cores."""
    with _lock:
        _holders.append(None if _holders else _pools().limit(limits=1))
    try:
        yield
    finally:
        with _lock:
            if limit := _holders.pop():
                limit.restore_original_limits()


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
        if len(items) > 1:
            done = Parallel(n_jobs, prefer="threads", return_as="generator")(map(delayed(job), items))
        else:
            done = map(job, items)
        for result in done:
            results.append(result)
            if report:
                report(label, len(results), len(items))
    return results
