"""The stages of MonotoneClassifier: which rows fit, test and vote (docs/proofs/wrapper.md)."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.stats import hypergeom

from verify.certified.switches import Match, Ruling, rule_on
from verify.certified.votes import Vote

NOISE = 5

_vote = lru_cache(maxsize=256)(Vote)  # every fit has the same votes


class Plan(NamedTuple):
    """Fit on the rows before `start`, test on those up to `end`, and answer `votes` rows later."""

    start: int
    end: int
    votes: int
    weight: Fraction


def plans(first_rows: int) -> Iterator[Plan]:
    """The plan of every stage. It does not depend on the rows. Stage 0 has no test."""
    start = first_rows
    for t in count():
        following = -(-7 * start // 5)
        end = following if t else start
        yield Plan(start, end, max(33, 28 + end // 16) | 1, Fraction(following, following + NOISE))
        start = following


@dataclass(frozen=True)
class Stage:
    """What happened in one stage of a `MonotoneClassifier`. It prints as a sentence.

    Attributes
    ----------
    rows : int
        The number of rows from which this stage answers.
    candidate_rows, model_rows : int
        The rows that its candidate was fitted on, and the model that it answers from.
    test_rows, both_right, only_incumbent, only_candidate : int
        The size of the test, and the rows that both models got right, or only one.
    switched : bool
        Whether the candidate became the model.
    reason : str
        Why it did, or did not.
    failure : str or None
        Why the estimator was not fitted, if the candidate is only the commonest class.
    """

    rows: int
    candidate_rows: int
    model_rows: int
    test_rows: int
    both_right: int
    only_incumbent: int
    only_candidate: int
    switched: bool
    reason: str
    failure: str | None

    def __str__(self) -> str:
        score = f"{self.only_candidate} to {self.only_incumbent} on {self.test_rows} rows: "
        return (
            f"from {self.rows} rows: {'switched to' if self.switched else 'kept'} the model of "
            f"{self.model_rows} rows ({score * (self.test_rows > 0)}{self.reason})"
        ) + f"; the candidate was constant: {self.failure}" * (self.failure is not None)


class Sample(Protocol):
    def fitted(self, end: int) -> tuple[Any, str | None]:
        """A model that depends on the rows before `end` alone, and a `Stage.failure`."""

    def right(self, model: Any, start: int, end: int) -> NDArray[np.bool_]:
        """Whether the model gets each of these rows right."""


class Incumbent(NamedTuple):
    model: Any
    rows: int
    plan: Plan  # of the last stage, whether or not that switched


def play(
    incumbent: Incumbent | None, plan: Plan, sample: Sample, k: int
) -> tuple[Incumbent, Stage]:
    """Carry out one stage. The only thing that a later stage may use is the new incumbent."""
    start, end, v, weight = plan
    candidate, failure = sample.fitted(start)
    match, switched, reason = Match(0, 0, 0, 0), True, "the first model needs no test"
    model, rows = candidate, start
    if incumbent is not None:
        # The rows between stage 0 and the first test are only checked for bad input.
        h = sample.right(incumbent.model, incumbent.plan.end, end)[start - end :]
        g = sample.right(candidate, start, end)
        match = Match(end - start, *(int(np.count_nonzero(x)) for x in (h & g, h & ~g, g & ~h)))
        ruling = rule_on(match, _vote(v, k), 1 - incumbent.plan.weight / weight)
        switched, reason = ruling is Ruling.SWITCH, ruling.value
        if not switched:
            model, rows = incumbent.model, incumbent.rows
    stage = Stage(end + v, start, rows, *match, switched, reason, failure)
    return Incumbent(model, rows, plan), stage


def pass_rate(plan: Plan, right: int, rows: int, k: int) -> float:
    """The mean of φ over all ways to pick a vote from `rows` rows, of which `right` are right."""
    vote = _vote(plan.votes, k)
    return vote.passes(*hypergeom.sf([vote.c, vote.c - 1], rows, right, vote.v))
