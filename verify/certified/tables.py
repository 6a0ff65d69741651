"""Building a table: one task a cell, each certificate saved as soon as it is proved."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, as_completed
from contextlib import contextmanager, suppress
from fractions import Fraction
from itertools import islice
from pathlib import Path

from filelock import FileLock, Timeout
from tqdm import tqdm

from verify.certified.thresholds import threshold
from verify.checker import CheckReport, check
from verify.formats.cell import Cell, cell_arguments, cell_name
from verify.formats.certificate import Certificate, certificate_from_json, claim
from verify.formats.documents import StrPath, read_document
from verify.formats.errors import InputError, Undecided
from verify.formats.exports import EXPORTS
from verify.formats.lookup import Table, read_table
from verify.formats.numbers import RationalLike
from verify.formats.saving import write_text
from verify.formats.table import MAX_CELLS, certificate_file, table_text

DEFAULT_N = range(1, 102, 2)
DEFAULT_T = (*(Fraction(i, 20) for i in range(1, 10)), Fraction(1, 3))

_Key = tuple[int, Fraction, int]  # n, t, lemma


def build_table(
    out: StrPath,
    n: int | str | Iterable[int | str] = DEFAULT_N,
    t: RationalLike | Iterable[RationalLike] = DEFAULT_T,
    lemma: int = 9,
    *,
    executor: Executor | None = None,
    progress: bool = False,
) -> Table:
    """Certify N(n,t) for every pair from `n` and `t`, and write the table into directory `out`.

    Certificates already there are replayed and kept, so a second call resumes the first. Cells
    run on `executor`, which is left open; the default is a single thread. If some cells are
    undecided, the table of the others is written and Undecided is raised.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as out:
    ...     [cell.threshold for cell in build_table(out, n=[3, 5], t="1/20").cells]
    [5, 81]
    """
    keys = _keys(n, t, lemma)
    file = Path(out) / "table.json"
    _refuse_to_lose(file, keys)  # before anything is created
    with _alone_in(file.parent):
        _refuse_to_lose(file, keys)
        return _build(file, keys, executor, progress)


@contextmanager
def _alone_in(directory: Path) -> Iterator[None]:
    """Two runs into one directory would each write a table without the other's rows."""
    lock = FileLock(directory / ".lock", timeout=0)
    try:
        (directory / "certificates").mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise InputError(f"another run is building a table in {directory}") from None
    except OSError as error:
        raise InputError(f"cannot write into {directory}: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()


def _build(file: Path, keys: list[_Key], executor: Executor | None, progress: bool) -> Table:
    pool = ThreadPoolExecutor(1) if executor is None else executor
    try:
        cells, undecided = _certify_all(keys, file.parent, pool, progress)
    finally:
        if executor is None:
            pool.shutdown(wait=False)

    if cells:
        for export in EXPORTS:
            write_text(file.with_suffix(export.suffix), export.render(cells))
        write_text(file, table_text(cells))
    if undecided:
        first = min(undecided)
        raise Undecided(
            f"{len(undecided)} of {len(keys)} cells are left out of the table; the first is "
            f"{cell_name(*first)}: {undecided[first]}"
        )
    return read_table(file)


def _keys(n: object, t: object, lemma: object) -> list[_Key]:
    sizes, levels = _values(n, "n"), _values(t, "t")
    if len(sizes) * len(levels) > MAX_CELLS:
        raise InputError(f"a table is limited to {MAX_CELLS} cells: ask for fewer n or t")
    return sorted({cell_arguments(size, level, lemma) for size in sizes for level in levels})


def _values(given: object, name: str) -> list[object]:
    # A string is one value: iterating over "13" would give n = 1 and n = 3.
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        return [given]
    values = list(islice(given, MAX_CELLS + 1))
    if not values:
        raise InputError(f"{name} has no values")
    return values


def _refuse_to_lose(file: Path, keys: list[_Key]) -> None:
    """Replace only files of our own, and only a table whose cells are all asked for again."""
    advice = "choose another directory, or delete that file"
    if file.exists():
        try:
            old = read_table(file)
        except InputError as error:
            raise InputError(f"{error}; it will not be replaced: {advice}") from None
        if lost := {(cell.n, cell.t, cell.lemma) for cell in old.cells} - set(keys):
            raise InputError(
                f"{file} has cells that the new table would lose, such as "
                f"{cell_name(*min(lost))}: {advice} (certificates are kept and reused)"
            )
    for export in EXPORTS:
        path = file.with_suffix(export.suffix)
        if path.exists():
            text = path.read_text(encoding="utf-8-sig", errors="replace")
            if not text.startswith(export.header):
                raise InputError(f"{path} is not an export of a table: {advice}")


def _certify_all(
    keys: list[_Key], directory: Path, executor: Executor, progress: bool
) -> tuple[list[Cell], dict[_Key, Undecided]]:
    # All files are read and written here, so that workers need not share this file system.
    futures: dict[Future[Certificate], _Key] = {}
    cells: list[Cell] = []
    undecided: dict[_Key, Undecided] = {}
    try:
        for key in keys:
            futures[executor.submit(_certify, key, _stored(directory, key))] = key
        with tqdm(total=len(keys), unit="cell", mininterval=0.5, disable=not progress) as bar:
            for future in as_completed(futures):
                key = futures.pop(future)
                try:
                    certificate = future.result()
                except Undecided as error:
                    undecided[key] = error
                else:
                    certificate.save(certificate_file(directory, *key))
                    cells.append(claim(certificate))
                bar.update()
    finally:
        for future in futures:
            future.cancel()
    return sorted(cells, key=lambda cell: (cell.n, cell.t)), undecided


def _stored(directory: Path, key: _Key) -> Certificate | None:
    try:
        certificate = certificate_from_json(read_document(certificate_file(directory, *key)))
    except (FileNotFoundError, InputError):
        return None
    return certificate if (certificate.n, certificate.t, certificate.lemma) == key else None


def _certify(key: _Key, stored: Certificate | None) -> Certificate:
    if stored is not None:
        with suppress(Undecided):
            if check(stored) == CheckReport(1, ()):
                return stored
    return threshold(*key)
