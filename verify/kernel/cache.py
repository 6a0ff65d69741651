"""Compiled files, kept for each user under a digest of the sources and of Coq's installation.

A file is compiled under a lock of its own, and counts only once its stamp holds the digest of the
result. So runs may share the cache, and may stop at any moment.
"""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from graphlib import TopologicalSorter
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from verify.formats.errors import InputError
from verify.formats.saving import write_bytes
from verify.kernel.coq import INSTALL, Coq, Refused
from verify.kernel.library import Library
from verify.kernel.progress import next_done, progress


class Cache:
    def __init__(self, coq: Coq, library: Library) -> None:
        self.coq, self.library = coq, library
        files = {file: digest(text) for file, text in library.sources.items()}
        key = json.dumps([coq.installation(), library.namespace, library.options, files])
        self.folder = root() / f"coq-{digest(key.encode())}"
        self.flags = ["-Q", str(self.folder), library.namespace, "-noglob", *library.options]
        self.sources: dict[str, bytes] = {}
        for file, text in library.sources.items():
            self._put(file, text)

    def add(self, text: str) -> str:
        """Put a file beside the library, under a name that its content decides."""
        file = f"Added/F{digest(text.encode())}.v"
        self._put(file, text.encode())
        return file

    def _put(self, file: str, text: bytes) -> None:
        path = self.folder / file
        self.sources[file] = text
        if not (path.is_file() and path.read_bytes() == text):
            keep(path, text)

    def compile(self, file: str) -> str:
        """What Coq printed for one file, now or earlier. What it requires must have been built."""
        path = self.folder / file
        with self._locked(path.with_suffix(".lock")):
            if not self._is_compiled(file):
                printed = self.coq.run(["coqc", *self.flags, file], self.folder)
                keep(path.with_suffix(".out"), printed.encode())
                keep(path.with_suffix(".stamp"), self._stamp(file))
            return path.with_suffix(".out").read_text(encoding="utf-8")

    def build(self, targets: Iterable[str]) -> None:
        """Compile these files and all that they require, on every core."""
        graph = self._requirements(list(targets))
        order = TopologicalSorter(graph)
        order.prepare()
        running: dict[Future[str], str] = {}
        with progress(len(graph), "library", "file") as bar:
            while order.is_active():
                running |= {self.coq.pool.submit(self.compile, f): f for f in order.get_ready()}
                for future in next_done(running, bar):
                    file = running.pop(future)
                    try:
                        future.result()
                    except Refused as error:
                        raise InputError(
                            f"Coq cannot compile the library's {file}: {error} "
                            f"(it is tested with Coq 8.16, from `{INSTALL}`)"
                        ) from None
                    order.done(file)
                    bar.update()

    def _requirements(self, targets: list[str]) -> dict[str, list[str]]:
        files = dict.fromkeys([*self.library.sources, *targets])
        try:
            rules = self.coq.run(["coqdep", "-Q", ".", self.library.namespace, *files], self.folder)
        except Refused as error:
            raise InputError(f"Coq cannot read the library: {error}") from None
        needs = {}
        for made, _, needed in (rule.partition(": ") for rule in rules.splitlines()):
            if (first := made.split()[0]).endswith(".vo"):
                names = (Path(word).as_posix() for word in needed.split())
                needs[first[:-1]] = [n[:-1] for n in names if n.endswith(".vo") and n[:-1] in files]
        for file in targets:
            targets += [needed for needed in needs[file] if needed not in targets]
        return {file: needs[file] for file in targets}

    def _stamp(self, file: str) -> bytes:
        results = [(self.folder / file).with_suffix(end).read_bytes() for end in (".vo", ".out")]
        return " ".join(map(digest, [self.sources[file], *results])).encode()

    def _is_compiled(self, file: str) -> bool:
        with suppress(FileNotFoundError):
            return (self.folder / file).with_suffix(".stamp").read_bytes() == self._stamp(file)
        return False

    @contextmanager
    def _locked(self, path: Path) -> Iterator[None]:
        lock = FileLock(path)
        while not lock.is_locked:  # In short waits, so that Ctrl-C is noticed.
            self.coq.expect_running()
            with suppress(Timeout):
                lock.acquire(timeout=0.2)
        try:
            yield
        finally:
            lock.release()


def root() -> Path:
    named = os.environ.get("SMART_VERIFY_CACHE")
    return Path(named or user_cache_path("smart-rule-verify")).expanduser().absolute()


def keep(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        advice = "set SMART_VERIFY_CACHE to another place"
        raise InputError(f"cannot make {path.parent}: {error.strerror}; {advice}") from None
    write_bytes(path, content)


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
