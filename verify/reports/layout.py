"""A layered drawing of a dependency graph: each box stands to the right of all that it needs."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from operator import add
from typing import NamedTuple

from fast_sugiyama import from_edges

BOX_HEIGHT = 24
_CHARACTER, _PADDING = 7.3, 14
_ROOM = 34
# The gap after a column grows with the lines that cross it.
_NARROWEST, _PER_LINE, _WIDEST = 30, 3, 150


class Box(NamedTuple):
    """`x` is the left side, and `y` the middle."""

    x: int
    y: int
    width: int


class Layout(NamedTuple):
    """Each route is a line of points, from what is needed to what needs it."""

    width: int
    height: int
    boxes: dict[str, Box]
    routes: dict[tuple[str, str], list[tuple[int, int]]]


class _Place(NamedTuple):
    column: int
    y: int


def layout(depends: Mapping[str, Sequence[str]]) -> Layout:
    """Lay out the ids that have an edge. An edge that a longer path implies is left out.

    >>> list(layout({"a": [], "b": ["a"], "c": ["a", "b"]}).routes)
    [('a', 'b'), ('b', 'c')]
    """
    edges = _essential_edges(depends)
    if not edges:
        return Layout(0, 0, {}, {})
    found = dict(_chains(edges))
    chains = {edge: found[edge] for edge in edges}
    places = {edge[end]: chain[end] for edge, chain in chains.items() for end in (0, -1)}

    widths = [_PADDING] * (max(place.column for place in places.values()) + 1)
    for id, (column, _) in places.items():
        widths[column] = max(widths[column], round(len(id) * _CHARACTER) + _PADDING)
    lines = Counter(place.column for chain in chains.values() for place in chain[:-1])
    gaps = [min(_NARROWEST + _PER_LINE * lines[c], _WIDEST) for c in range(len(widths))]
    lefts = list(accumulate(map(add, widths, gaps), initial=2))
    boxes = {id: Box(lefts[column], y, widths[column]) for id, (column, y) in places.items()}
    routes = {
        edge: [(lefts[c] + side, y) for c, y in chain for side in (0, widths[c])][1:-1]
        for edge, chain in chains.items()
    }
    height = max(place.y for chain in chains.values() for place in chain) + _ROOM // 2
    return Layout(lefts[-1] - gaps[-1] + 2, height, boxes, routes)


def _chains(edges: Sequence[tuple[str, str]]) -> Iterator[tuple[tuple[str, str], list[_Place]]]:
    """Each edge with its place in each column that it touches. Unconnected parts are stacked."""
    # The library keeps its nodes in a set, so strings would make the drawing vary between runs.
    ids = list(dict.fromkeys(id for edge in edges for id in edge))
    numbers = {id: number for number, id in enumerate(ids)}
    names: dict[int | str, str] = dict(enumerate(ids))
    parts = from_edges(
        [(numbers[start], numbers[end]) for start, end in edges],
        vertex_spacing=_ROOM,
        dummy_vertices=True,
        dummy_size=0.01,
    )
    top = _ROOM // 2
    for positions, _, _, links in sorted(parts, key=lambda part: min(part[0])):
        # The library draws downwards, with y pointing up.
        levels = sorted({y for _, (_, y) in positions}, reverse=True)
        least = min(x for _, (x, _) in positions)
        places = {n: _Place(levels.index(y), top + round(x - least)) for n, (x, y) in positions}
        top = max(place.y for place in places.values()) + _ROOM
        # A long edge comes back in pieces, joined by nameless nodes.
        steps = list(links or ())
        onward = dict(steps)
        for start, end in steps:
            if start in names:
                chain = [start, end]
                while chain[-1] not in names:
                    chain.append(onward[chain[-1]])
                yield (names[start], names[chain[-1]]), [places[node] for node in chain]


def _essential_edges(depends: Mapping[str, Sequence[str]]) -> list[tuple[str, str]]:
    """The transitive reduction, without the edges that would close a cycle."""
    ancestors: dict[str, set[str]] = {}
    started: set[str] = set()
    edges: list[tuple[str, str]] = []

    def visit(id: str) -> None:
        if id not in depends or id in started:
            return
        started.add(id)
        for needed in depends[id]:
            visit(needed)
        # An id that is still unfinished closes a cycle, which the runner reports.
        direct = [needed for needed in dict.fromkeys(depends[id]) if needed in ancestors]
        implied = set[str]().union(*(ancestors[needed] for needed in direct))
        edges.extend((needed, id) for needed in direct if needed not in implied)
        ancestors[id] = implied.union(direct)

    for id in depends:
        visit(id)
    return edges
