"""Short ways to write a number that was found by search."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, floor, isqrt, log2

from flint import arb, fmpz, fmpz_mat

from verify.checker.language.functions import HALF, exp, log
from verify.checker.language.terms import ONE, PI, Term, number
from verify.exact.rationals import simplest
from verify.search.claims.balls import Balls, exact, fraction, is_known
from verify.search.claims.outcomes import Work

CLOSE = Fraction(1, 10**18)  # how near a guess must be, relatively
MAX_HEIGHT = 10**6  # of a numerator times its denominator


def length(x: Fraction) -> float:
    """About the digits that it takes to say x."""
    top, bottom = abs(x.numerator), x.denominator
    zeros = len(digits := str(fmpz(top))) - len(digits.rstrip("0")) if top else 0
    top //= 10**zeros
    twos = (bottom & -bottom).bit_length() - 1
    fives = round(log2(bottom >> twos) / log2(5))
    places = max(twos, fives) if 5**fives << twos == bottom else None
    as_fraction: float = (0.3 if bottom <= 12 else 0.5) * (
        top.bit_length() + bottom.bit_length() + zeros
    )
    if not places:
        return as_fraction
    return min(as_fraction, 0.3 * (int(top * 10**places // bottom).bit_length() + places + 1))


def rounded(x: Fraction, digits: int) -> list[Fraction]:
    """x to so many significant digits: the nearer way, and then the other."""
    if x == 0:
        return [x]
    exponent = floor((abs(x.numerator).bit_length() - x.denominator.bit_length() + 1) * 0.30103)
    exponent -= Fraction(10) ** exponent > abs(x)
    unit = Fraction(10) ** (exponent + 1 - digits)
    return sorted({floor(x / unit) * unit, ceil(x / unit) * unit}, key=lambda y: abs(y - x))


def shorter(x: Fraction) -> list[Fraction]:
    """Numbers near x that are shorter to say, the shortest first."""
    found = {Fraction(j) for j in (0, 1, -1, 2)} | {HALF}
    decades = round((abs(x.numerator).bit_length() - x.denominator.bit_length()) * 0.30103)
    for share in range(1, 25):
        found.add((1 if x > 0 else -1) * Fraction(10) ** (decades * share // 24))
    for digits in (*range(1, 13), 15, 20, 30, 45, 70, 110):
        found.update(rounded(x, digits))
        found.add(simplest(x - abs(x) / 10**digits, x + abs(x) / 10**digits))
    lengths = {y: length(y) for y in (*found, x)}
    return sorted((y for y in found if lengths[y] < lengths[x]), key=lambda y: (lengths[y], y))


def guesses(x: Fraction, constants: Sequence[Term], work: Work) -> Iterator[Term]:
    """Closed forms that agree with x. `constants` are those that the claim suggests."""
    work.spend(1500)
    if abs(x) < CLOSE:
        yield number(0)
        return
    if (r := _ratio(x)) is not None:
        yield number(r)
        return
    balls = Balls({}, work)
    for c in dict.fromkeys([exp(1), PI, *constants]):
        if is_known(value := balls.of(c)) and (y := fraction(value)) != 0:
            work.spend(200)
            if (r := _ratio(x / y)) is not None:
                yield _scaled(r, c)
            elif (r := _ratio(x * y)) is not None:
                yield r / c
            elif (r := _ratio(x - y)) is not None:
                yield c + r if r > 0 else c - -r
            elif (r := _ratio(x + y)) is not None:
                yield r - c
    ball = arb(exact(x))
    if (r := _ratio(fraction(abs(ball).log()))) is not None:
        yield exp(r) if x > 0 else -exp(r)
    if abs(x) < 20 and (r := _ratio(fraction(ball.exp()))) is not None:
        yield log(r)
    yield from _quadratic(x)


def _scaled(r: Fraction, c: Term) -> Term:
    top = c if r.numerator == 1 else r.numerator * c
    return top if r.denominator == 1 else top / r.denominator


def _ratio(x: Fraction) -> Fraction | None:
    r = simplest(x - abs(x) * CLOSE, x + abs(x) * CLOSE)
    return r if 0 < abs(r.numerator) * r.denominator <= MAX_HEIGHT else None


def _quadratic(x: Fraction) -> Iterator[Term]:
    rows = [[int(i == j) for j in range(3)] + [round(x**i / CLOSE)] for i in range(3)]
    c, b, a, _ = map(int, fmpz_mat(rows).lll().tolist()[0])
    if a != 0 and max(map(abs, (a, b, c))) < 2000 and isqrt(d := abs(b * b - 4 * a * c)) ** 2 != d:
        centre, square = Fraction(-b, 2 * a), 1
        for prime, times in fmpz(d).factor():
            square *= int(prime) ** (times // 2)
        reach = _scaled(Fraction(square, 2 * abs(a)), (d // square**2 * ONE) ** HALF)
        if centre == 0:
            yield reach if x > 0 else -reach
        else:
            yield number(centre) + reach if x > centre else centre - reach
