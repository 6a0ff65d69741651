"""Search for a law under which the printed rule's error rises at step 3 (docs/proofs/repair.md).

Usage: python benchmarks/small_epsilon.py [--epsilon 1/4 ...] [--climbs 3] [--moves 200]

Each climb lowers the printed rule's gain at step 3, as a multiple of the repaired rule's. A
negative ratio is a rise. Floats only propose laws: every gain is exact.
"""

import argparse
import random
from fractions import Fraction
from itertools import product

import verify
from verify.curves.circle import sizes
from verify.curves.circle_steps import step_errors

SCALE = 10**12
# δ is so near 1 that the least blocks are admissible.
DELTA = 1 - Fraction(1, 10**9)
# (b_2, a_3 - 3 N_3, b_3 - 3 a_3, before b_3 is made odd)
SHAPES = ((5, 0, 0), (5, 1, 0), (5, 0, 22), (7, 0, 0))
ATOMS = (2, 3, 4, 5)


def schedule(epsilon: Fraction, b_2: int, more_a: int, more_b: int) -> verify.Schedule:
    N = verify.threshold(b_2, epsilon).threshold
    a = 3 * N + more_a
    return verify.certify_schedule(
        [(epsilon, DELTA, 1, 2, b_2), (epsilon, DELTA, N, a, (3 * a + more_b) | 1)]
    )


def law(point: list[float]) -> list[tuple[Fraction, Fraction]]:
    """P[Y=1] is 1/2 - 10^-u / 2, for the first coordinate u. The rest spread each label's mass."""
    ones = min(max(round(SCALE * (1 - 10 ** -abs(point[0])) / 2), 1), SCALE // 2 - 1)
    columns = []
    for mass, logs in ((SCALE - ones, point[1::2]), (ones, point[2::2])):
        shares = [10 ** (x - max(logs)) for x in logs]
        weights = [int(mass * share / sum(shares)) for share in shares]
        weights[shares.index(1)] += mass - sum(weights)
        columns.append([Fraction(weight, SCALE) for weight in weights])
    return list(zip(*columns, strict=True))


def ratio(point: list[float], steps: list) -> Fraction:
    printed, repaired = (step_errors(law(point), steps, variant) for variant in (False, True))
    return (printed[1] - printed[2]) / (repaired[1] - repaired[2])


def climb(rng: random.Random, atoms: int, steps: list, moves: int) -> tuple[Fraction, list[float]]:
    best = [10 ** rng.uniform(-1, 0.9), *(rng.uniform(-2, 0) for _ in range(2 * atoms))]
    least = ratio(best, steps)
    for _ in range(moves - 1):
        width = 10 ** rng.uniform(-1.5, 0.5)
        point = [x + rng.gauss(0, width) * (rng.random() < 0.5) for x in best]
        if (value := ratio(point, steps)) < least:
            least, best = value, point
    return least, best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epsilon", type=Fraction, nargs="+", default=[Fraction(1, 4)])
    parser.add_argument("--climbs", type=int, default=3)
    parser.add_argument("--moves", type=int, default=200)
    options = parser.parse_args()
    for epsilon, shape in product(options.epsilon, SHAPES):
        rng, steps = random.Random(0), sizes(schedule(epsilon, *shape))
        climbs = [climb(rng, n, steps, options.moves) for n in ATOMS for _ in range(options.climbs)]
        least, point = min(climbs)
        print(
            f"ε = {epsilon}, b_2 = {steps[0].b}, (N,a,b) = {steps[1][1:]}: "
            f"{len(climbs) * options.moves} laws, least ratio {float(least):.4g}",
            flush=True,
        )
        if least < 0:
            print("  a rise:", ", ".join(f"({zero}, {one})" for zero, one in law(point)))


if __name__ == "__main__":
    main()
