"""The learning rule of Section 6, as printed and as repaired (docs/guide/circle-rule.md)."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.validation import check_is_fitted

from verify import schedules
from verify.formats.cell import Cell
from verify.formats.errors import InputError
from verify.rules.arcs import Arcs, Tally
from verify.rules.base import Labels, Points, StreamClassifier
from verify.schedules import Schedule, Step

VARIANTS = ("repaired", "printed")


@cache
def _default_schedule() -> Schedule:
    # Step 5 would need more than 10^5762 points.
    return schedules.schedule(steps=4)


class _CircleLearner:
    """Reads each row once and keeps only counts, so its memory does not depend on the sample."""

    def __init__(self, schedule: Schedule, repaired: bool) -> None:
        self.schedule, self.repaired = schedule, repaired
        self.seen = 0
        self.finished = 0  # the number of steps read to their end
        self.updates: list[int] = []

    def feed(self, X: Points, y: Labels) -> None:
        while len(y) and self.finished < len(self.schedule.steps):
            used = self._read_block(self.schedule.steps[self.finished], X, y)
            X, y = X[used:], y[used:]

    def predict(self, X: Points) -> Labels:
        return self.H[self.Q.cell(X)]

    def constants(self) -> tuple[Cell, ...]:
        steps = self.schedule.steps[: self.finished]
        return tuple(step.cell for step in steps if step.cell is not None)

    def _read_block(self, step: Step, X: Points, y: Labels) -> int:
        """Read rows up to the end of the current block, and return how many."""
        end_of_A = step.n - step.b
        if step.k == 1:
            used = 1
            self.P: Arcs = Arcs(X[:0])
            self.Q: Arcs = self.P
            self.H: Labels = y[:1].copy()
            self.updates.append(1)
        elif self.seen < end_of_A - step.a:
            used = 1
            self.P = self.P.joined(X[:1])
            self.testing = Tally(self.Q)
        elif self.seen < end_of_A:
            used = min(len(y), end_of_A - self.seen)
            self.testing.add(X[:used], y[:used])
            if self.seen + used == end_of_A:
                self.labelling = self._test(step)
        else:
            used = min(len(y), step.n - self.seen)
            for tally in self.labelling:
                tally.add(X[:used], y[:used])
            if self.seen + used == step.n:
                self._commit(step)
        self.seen += used
        if self.seen == step.n:
            self.finished += 1
        return used

    def _test(self, step: Step) -> list[Tally]:
        """Empty tallies for the block B: first on R, and last on the partition that must fill."""
        epsilon, N = step.epsilon, step.N
        if epsilon is None or N is None or not self.testing.filled(N):
            return []
        shares = self.testing.shares(odd=self.repaired)
        mixed = np.array([epsilon < share < 1 - epsilon for share in shares])
        R = self.Q.joined(self.P.cuts[mixed[self.Q.cell(self.P.cuts)]])
        return [Tally(R)] if self.repaired else [Tally(R), Tally(self.P)]

    def _commit(self, step: Step) -> None:
        if self.labelling and self.labelling[-1].filled(step.a):
            self.Q, self.H = self.labelling[0].arcs, self.labelling[0].votes()
            self.updates.append(step.k)


class CircleRuleClassifier(StreamClassifier):
    """Pestov's rule, for two classes. It is a reference, and not accurate on real sample sizes.

    With `variant="repaired"` and i.i.d. rows, its expected error never rises with the number of
    rows, under any law. `variant="printed"` follows the paper's pseudo-code, and has no such
    guarantee. The hypothesis changes only at the ends n_k of the schedule's steps.

    Parameters
    ----------
    schedule : verify.Schedule or None
        Certified again at each fit. The default is `verify.schedule()`, whose steps end at 1, 9,
        173 and 223,743 rows.
    variant : "repaired" or "printed"
    shuffle : bool
        Whether `fit` reads the rows in a random order. `partial_fit` never does.
    random_state : int, numpy.random.RandomState or None
        The seed of that order.

    Attributes
    ----------
    constants_ : tuple of Cell
        The certified cell N(b_(k-1), ε_k) of each step k >= 2 that was read to its end.
    schedule_ : verify.Schedule
        The certified schedule.
    cuts_ : ndarray
        The set Q: one row for each cut point, in their order on the circle.
    cell_labels_ : ndarray
        The class of the cell that begins at each cut; with no cut, of the whole circle.
    updates_ : tuple of int
        The steps k at which a fresh vote was taken.

    Examples
    --------
    >>> import numpy as np
    >>> X = np.random.default_rng(0).random((200, 1))
    >>> model = CircleRuleClassifier(random_state=0).fit(X, X[:, 0] > 0.5)
    >>> print(*model.constants_, sep="; ")
    Lemma 9: N(1, 6/13) = 1; Lemma 9: N(5, 3/7) = 5
    """

    _learner: _CircleLearner

    def __init__(
        self,
        schedule: Schedule | None = None,
        variant: str = "repaired",
        shuffle: bool = True,
        random_state: Any = None,
    ) -> None:
        self.schedule = schedule
        self.variant = variant
        self.shuffle = shuffle
        self.random_state = random_state

    def _new_learner(self) -> _CircleLearner:
        if not (isinstance(self.variant, str) and self.variant in VARIANTS):
            raise InputError(f'variant must be "repaired" or "printed", not {self.variant!r}')
        given = _default_schedule() if self.schedule is None else self.schedule
        return _CircleLearner(schedules.recertify(given), self.variant == "repaired")

    @property
    def schedule_(self) -> Schedule:
        """The certified schedule that the fitted model runs on."""
        check_is_fitted(self)
        return self._learner.schedule

    @property
    def cuts_(self) -> Points:
        """The set Q: a row for each cut point, in their order on the circle."""
        check_is_fitted(self)
        return self._learner.Q.cuts.copy()

    @property
    def cell_labels_(self) -> NDArray[Any]:
        """The class of the cell that begins at each cut. With no cut, that of the whole circle."""
        check_is_fitted(self)
        return self.classes_[self._learner.H]

    @property
    def updates_(self) -> tuple[int, ...]:
        """The steps k at which the rule took a fresh vote."""
        check_is_fitted(self)
        return tuple(self._learner.updates)
