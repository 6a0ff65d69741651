"""The tactics, in the order in which they are tried. Each proposes moves for a goal."""

from verify.search.claims.plans import Tactic
from verify.search.claims.tactics import (
    cells,
    cuts,
    integers,
    leaves,
    lemmas,
    names,
    rewrites,
    sides,
    signs,
    slides,
)

# These need no more of the margin's domain than they show themselves.
ON_ANY_GOAL: list[Tactic] = [
    leaves.given,
    cells.unused,
    cells.conditions,
    cells.narrowed,
    lemmas.bounds,
    integers.each_value,
    rewrites.rounded_ends,
]

WHEN_UNDEFINED: list[Tactic] = [cuts.faces, integers.blocked_faces, cuts.borders]

ON_DEFINED: list[Tactic] = [
    leaves.identity,
    rewrites.cancelled,
    signs.as_written,
    leaves.polynomial,
    leaves.covers,
    lemmas.peaks,
    names.named,
    rewrites.corners,
    rewrites.stairs,
    rewrites.normal_form,
    rewrites.arctangents,
    signs.factored,
    signs.expansions,
    integers.relaxed,
    cuts.faces,
    integers.blocked_faces,
    cuts.zeros,
    sides.unwrapped,
]

# Each with the least cost of its moves. They are tried by cost.
SPECULATIVE: list[tuple[int, Tactic]] = [
    (0, sides.logarithms),
    (1, signs.multipliers),
    (1, signs.squares),
    (1, sides.powers),
    (1, integers.inductions),
    (1, lemmas.binomial_sums),
    (1, slides.slides),
    (0, sides.exponentials),
    (1, leaves.late_covers),
    (1, cuts.borders),
    (1, rewrites.loose_floor),
    (1, lemmas.mirrored),
]
