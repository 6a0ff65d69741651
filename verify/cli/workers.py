"""A pool of processes that stops promptly and quietly, and never outlives the program."""

import multiprocessing
import os
import signal
import sys
import threading
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator, Set
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager

from verify.formats.errors import Undecided

MAX_JOBS = 1024
WINDOWS_JOBS = 61  # the most that a pool takes there


def add_jobs(parser: ArgumentParser) -> None:
    parser.add_argument("--jobs", metavar="J", type=_jobs, help="processes (default: one a core)")


def _jobs(text: str) -> int:
    if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= MAX_JOBS):
        raise ArgumentTypeError(f"--jobs must be from 1 to {MAX_JOBS}")
    return int(text)


def pool_size(jobs: int | None) -> int:
    return min(jobs or os.cpu_count() or 1, WINDOWS_JOBS if sys.platform == "win32" else MAX_JOBS)


@contextmanager
def worker_pool(jobs: int | None) -> Iterator[Executor]:
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(pool_size(jobs), initializer=_start_worker)
    try:
        yield pool
    except BrokenExecutor:
        raise Undecided("a worker process was killed: run the command again") from None
    finally:
        # shutdown() waits for running tasks, so end them. It must first drop the queued ones:
        # Python 3.11 prints a traceback if a pool breaks while it holds cancelled tasks.
        timer = threading.Timer(0.2, _terminate_workers, [others])
        timer.start()
        pool.shutdown(cancel_futures=True)
        timer.cancel()
        # A pool that Ctrl-C caught while it started does not end its workers. Python would wait.
        _terminate_workers(others)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to report.
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if (parent := multiprocessing.parent_process()) is not None:
        parent.join()
        os._exit(1)


def _terminate_workers(others: Set[object]) -> None:
    for worker in multiprocessing.active_children():
        if worker not in others:
            worker.terminate()
