"""Ordered lists of binary classifiers on finitely many points, and their CSV file.

See docs/guide/pac.md.
"""

import reprlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from verify.formats.documents import StrPath
from verify.formats.errors import InputError
from verify.formats.lists import leading
from verify.formats.notation import short_repr, written
from verify.formats.sheets import Sheet, read_sheet
from verify.laws.law import Point, point

MAX_LABELS = 2**21
_BLANK = "(blank)"
_LABELS = {"0": 0, "1": 1, "false": 0, "true": 1}


@dataclass(frozen=True)
class Hypothesis:
    """An entry of a list: `h(x)` is its label at x. Entries are equal if their labels are.

    >>> step = Hypotheses([1, 2], [(0, 1)], ["step"])[0]
    >>> step.name, step(2)
    ('step', 1)
    """

    name: str = field(compare=False)
    labels: tuple[int, ...]
    _places: Mapping[Point, int] = field(repr=False, hash=False)

    def __call__(self, x: object) -> int:
        if (key := point(x)) not in self._places:
            raise InputError(f"the hypotheses give no label to x = {_shown(key)}")
        return self.labels[self._places[key]]


@dataclass(frozen=True, init=False)
class Hypotheses:
    """A nonempty list of `Hypothesis`, from one column of 0/1 labels at `points` for each.

    The names default to h1, h2 and so on.

    >>> hypotheses = Hypotheses("a b".split(), [(0, 1), (0, 0), (0, 1)])
    >>> len(hypotheses), len(hypotheses.distinct()), hypotheses[0]("b")
    (3, 2, 1)
    """

    points: tuple[Point, ...]
    _entries: tuple[Hypothesis, ...]

    __repr__ = short_repr

    def __init__(
        self,
        points: Iterable[object],
        columns: Iterable[Iterable[object]],
        names: Iterable[str] | None = None,
    ) -> None:
        places: dict[Point, int] = {}
        for place, x in enumerate(map(point, _nonempty(points, "points", MAX_LABELS))):
            if places.setdefault(x, place) != place:
                raise InputError(f"x = {_shown(x)} is listed twice")
        table = _nonempty(columns, "columns", MAX_LABELS // len(places))
        if names is None:
            names = [f"h{j + 1}" for j in range(len(table))]
        if len(titles := _nonempty(names, "names", MAX_LABELS)) != len(table):
            raise InputError(f"there are {len(table)} columns, but {len(titles)} names")
        entries = []
        for name, column in zip(map(str, titles), table, strict=True):
            if len(values := _nonempty(column, f"column {name}", MAX_LABELS)) != len(places):
                raise InputError(f"column {name} has {len(values)} labels for {len(places)} points")
            place_name = f"a label of {name}"
            entries.append(Hypothesis(name, tuple(label(y, place_name) for y in values), places))
        object.__setattr__(self, "points", tuple(places))
        object.__setattr__(self, "_entries", tuple(entries))

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[Hypothesis]:
        return iter(self._entries)

    def __getitem__(self, index: int) -> Hypothesis:
        return self._entries[index]

    def distinct(self) -> tuple[Hypothesis, ...]:
        """The first occurrence of each classifier, in order.

        >>> [h.name for h in Hypotheses(["a"], [(0,), (0,), (1,)]).distinct()]
        ['h1', 'h3']
        """
        return tuple(dict.fromkeys(self._entries))


def read_hypotheses(path: StrPath) -> Hypotheses:
    """Read a CSV file with the column x, and one named 0/1 column for each hypothesis.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "list.csv")
    ...     _ = path.write_text("x,never,step\\n1,0,0\\n2,0,1\\n")
    ...     [(h.name, h.labels) for h in read_hypotheses(path)]
    [('never', (0, 0)), ('step', (0, 1))]
    """
    try:
        sheet = read_sheet(Path(path), ("x",), aliases={"": _BLANK})
        names = _names(sheet)
        if len(names) * len(sheet.rows) > MAX_LABELS:
            raise InputError(f"a list has at most {MAX_LABELS} labels")
        return Hypotheses(
            [point(row.unspoilt("x"), row.place("x")) for row in sheet.rows],
            [[label(row.text(name), row.place(name)) for row in sheet.rows] for name in names],
            names,
        )
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def label(value: object, name: str) -> int:
    """0 or 1, which may be written 1.0 or TRUE."""
    text = value.strip().lower() if isinstance(value, str) else None
    if text in _LABELS:
        return _LABELS[text]
    number = point(text, name) if text else value
    for y in (0, 1):
        if not isinstance(number, Iterable) and number == y:
            return y
    raise InputError(f"{name} must be 0 or 1, not {_shown(value)}")


def expect_hypotheses(value: object) -> Hypotheses:
    if not isinstance(value, Hypotheses):
        raise InputError(
            "hypotheses must come from verify.Hypotheses or verify.read_hypotheses, "
            f"and not be a {type(value).__name__}"
        )
    return value


def _shown(value: object) -> str:
    return reprlib.repr(written(value) if isinstance(value, int | Fraction) else str(value))


def _names(sheet: Sheet) -> list[str]:
    # Before x, a nameless column holds row numbers. After it, dropping one would change the list.
    after_x = sheet.columns[sheet.columns.index("x") :]
    if _BLANK in after_x and any(row.cells.get(_BLANK) for row in sheet.rows):
        raise InputError("a column after x has values but no name: name it in the header")
    if names := [name for name in sheet.columns if name not in ("x", _BLANK)]:
        return names
    raise InputError("there is no hypothesis: put a column of 0 and 1 after x")


def _nonempty(values: object, name: str, limit: int) -> list[object]:
    items = leading(values, limit + 1, f"{name} must be a list, not a {type(values).__name__}")
    if not items:
        raise InputError(f"{name} is empty")
    if len(items) > limit:
        raise InputError(f"a list has at most {MAX_LABELS} labels")
    return items
