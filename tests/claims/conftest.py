import pytest

from verify.certified import claims, remainders
from verify.search.claims.outcomes import Stuck


@pytest.fixture
def stuck(monkeypatch):
    """Make the search give up on a claim's last goal, and on each part that holds this point."""

    def stuck(**near):
        settled = claims.settled

        def give_up(claim, *allowed):
            proofs = settled(claim).root.parts
            goals = claim.goals()
            return Stuck(
                (*[*proofs, *[None] * len(goals)][: len(goals) - 1], None), goals[-1], near
            )

        def avoid(claim, *allowed):
            (b,) = claim.cell.binders
            inside = b.name in near and b.low.value <= near[b.name] <= b.high.value
            return give_up(claim) if inside else settled(claim, *allowed)

        monkeypatch.setattr(claims, "settled", give_up)
        monkeypatch.setattr(remainders, "settled", avoid)

    return stuck
