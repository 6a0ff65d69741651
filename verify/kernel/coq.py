"""Coq's programs, run on several cores. None outlives the `with` block."""

import os
import shutil
import subprocess
import threading
from collections.abc import Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from pathlib import Path
from typing import Self

from verify.formats.errors import InputError, Undecided

INSTALL = "apt-get install coq libcoq-interval libcoq-coquelicot libcoq-flocq libcoq-bignums"
SECONDS = 900  # for one file


class Refused(Exception):
    """Coq reported an error, which is the message."""


def expect_coq() -> None:
    if not (shutil.which("coqc") and shutil.which("coqdep")):
        raise InputError(f"Coq is not installed: on Debian or Ubuntu, run `sudo {INSTALL}`")


class Coq:
    def __init__(self, jobs: int | None = None) -> None:
        expect_coq()
        self.pool = ThreadPoolExecutor(jobs or os.cpu_count())
        self._stopped = False
        self._running: set[subprocess.Popen[str]] = set()
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._stopped = True
            for process in self._running:
                process.kill()
        self.pool.shutdown(cancel_futures=True)

    def expect_running(self) -> None:
        if self._stopped:
            raise CancelledError

    def run(self, words: Sequence[str], folder: Path | None = None) -> str:
        """What the program printed. Raises Refused, or Undecided if it did not come to an end."""
        with self._lock:
            self.expect_running()
            process = subprocess.Popen(
                words,
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
            )
            self._running.add(process)
        with process:
            try:
                printed, errors = process.communicate(timeout=SECONDS)
            except subprocess.TimeoutExpired:
                raise Undecided(f"Coq did not finish in {SECONDS} s") from None
            finally:
                process.kill()
                with self._lock:
                    self._running.discard(process)
        if process.returncode == 0:
            return printed
        if process.returncode < 0:
            raise Undecided(f"Coq was stopped by signal {-process.returncode}")
        message = " ".join(errors.rpartition("Error:")[2].split())
        raise Refused(message if len(message) <= 240 else f"{message[:115]} ... {message[-120:]}")

    def installation(self) -> list[str]:
        """What compiled files depend on: Coq's version, and the libraries installed beside it."""
        try:
            version, home = self.run(["coqc", "--version"]), self.run(["coqc", "-where"]).strip()
        except Refused as error:
            raise InputError(f"coqc does not run ({error}): install it with `{INSTALL}`") from None
        others = sorted(Path(home, "user-contrib").glob("*"))
        dates = [f"{folder} {folder.stat().st_mtime_ns}" for folder in others]
        return [version, home, os.environ.get("COQPATH", ""), *dates]
