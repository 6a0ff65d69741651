"""Writing a file in one step, with no change to anything about it but its content."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile

from verify.formats.errors import InputError


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: Path, content: bytes, like: Path | None = None) -> None:
    """Replace a file's content in one step, or leave it as it was. A pipe is simply written to.

    A new file takes the mode of `like`.
    """
    with _naming(path):
        old = _existing(path) or (like.stat() if like else None)
        if old is not None and _is_stream(old):
            with path.open("ab") as stream:
                stream.write(content)
        else:
            _replace(Path(os.path.realpath(path)), content, old)


def expect_writable(path: Path) -> None:
    """Refuse now what `write_bytes` would refuse after the work is done."""
    with _naming(path):
        old = _existing(path)
        if old is None or not _is_stream(old):
            TemporaryFile(dir=Path(os.path.realpath(path)).parent).close()


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def _existing(path: Path) -> os.stat_result | None:
    try:
        found = path.stat()
    except FileNotFoundError:
        return None
    if stat.S_ISDIR(found.st_mode):
        raise OSError(errno.EISDIR, "it is a directory")
    # Renaming would get round the protection of a read-only file.
    if not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "it is read-only")
    return found


def _is_stream(found: os.stat_result) -> bool:
    """A pipe or a device; or our own output, as /dev/stdout is under `>> log`."""
    for descriptor in (1, 2):
        with suppress(OSError):
            if os.path.samestat(found, os.fstat(descriptor)):
                return True
    return not stat.S_ISREG(found.st_mode)


def _replace(target: Path, content: bytes, old: os.stat_result | None) -> None:
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    mode = 0o666 if old is None else stat.S_IMODE(old.st_mode)
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
            if old is not None:  # A crash must not leave an empty file in the old one's place.
                file.flush()
                os.fsync(file.fileno())
        if old is not None:
            with suppress(AttributeError, OSError):  # Not on Windows, and not for everyone.
                os.chown(draft, old.st_uid, old.st_gid)
            draft.chmod(mode)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
