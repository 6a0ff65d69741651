"""`smart-verify pac`: sample sizes for ERM on a finite list of classifiers."""

import re
from argparse import ArgumentParser, Namespace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from verify.cli.output import Output
from verify.formats.errors import InputError
from verify.formats.notation import rounded, written
from verify.formats.numbers import integer

if TYPE_CHECKING:
    from verify.pac_bounds.guarantees import PacSizes

_LIKE_A_COUNT = re.compile(r"[-+\d\s.,^*eE()]*")


def add_arguments(parser: ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group(required=True)
    group.add_argument(
        "--hypotheses",
        metavar="Q",
        help="the number of distinct hypotheses, such as 1000 or 2^64, or a file H.csv",
    )
    group.add_argument("--points", metavar="D", help="all 2^D lookup tables on D points")
    parser.add_argument("--epsilon", metavar="E", required=True, help="the excess risk allowed")
    parser.add_argument("--delta", metavar="D", required=True, help="the chance of failure allowed")
    parser.add_argument("--realizable", action="store_true", help="some hypothesis has risk 0")
    parser.add_argument(
        "--tolerance", metavar="ETA", default="0", help="ERM's tolerance, below E (default: 0)"
    )
    parser.add_argument(
        "--law", metavar="LAW.csv", help="also find the least size for this law; needs H.csv"
    )
    parser.add_argument("--m", metavar="M", help="with --law, the exact chance of failure at M")


def execute(arguments: Namespace) -> Output:
    from verify.laws.hypotheses import read_hypotheses
    from verify.laws.law import read_law
    from verify.pac_bounds.guarantees import pac, pac_failure

    hypotheses = arguments.hypotheses
    if hypotheses is None:
        if (d := integer(arguments.points, "--points")) < 1:
            raise InputError("--points must be at least 1")
        hypotheses = f"2^{d}"
    if not _LIKE_A_COUNT.fullmatch(hypotheses):
        hypotheses = read_hypotheses(hypotheses)
    elif arguments.law is not None:
        raise InputError("--law needs the list itself: give --hypotheses H.csv")
    law = None if arguments.law is None else read_law(arguments.law)
    epsilon, eta = arguments.epsilon, arguments.tolerance
    failures = {}
    if arguments.m is not None:
        if law is None:
            raise InputError("--m needs --law")
        m = integer(arguments.m, "--m")
        failures[m] = pac_failure(hypotheses, law, epsilon, m, tolerance=eta)
    sizes = pac(
        hypotheses,
        epsilon,
        arguments.delta,
        realizable=arguments.realizable,
        tolerance=eta,
        law=law,
    )
    failures = dict(sorted((failures | dict(sizes.failures)).items()))
    status = 3 if law is not None and sizes.least is None else 0
    return Output(_text(sizes, failures), _data(sizes, failures), status)


def _data(sizes: "PacSizes", failures: dict[int, Fraction]) -> dict[str, Any]:
    data = {key: value for key, value in vars(sizes).items() if key != "failures"}
    data = {k: v if v is None or isinstance(v, bool) else str(v) for k, v in data.items()}
    data["failures"] = [
        {"m": str(m), "probability": written(chance)} for m, chance in failures.items()
    ]
    return data


def _text(sizes: "PacSizes", failures: dict[int, Fraction]) -> str:
    setting = "Realizable" if sizes.realizable else "Agnostic"
    scope = "every realizable law" if sizes.realizable else "every law"
    lines = [
        f"{setting} ERM, for q = {sizes.q}, epsilon = {sizes.epsilon}, delta = {sizes.delta}"
        + (f", tolerance = {sizes.tolerance}" if sizes.tolerance else ""),
        "textbook  none: its realizable size is for tolerance 0"
        if sizes.textbook is None
        else f"textbook  m >= {sizes.textbook}  (under {scope})",
        f"sharp     m >= {sizes.sharp}  (under {scope})",
    ]
    if sizes.least is not None:
        lines.append(f"least     m >= {sizes.least}  (under this law)")
    elif sizes.sufficient is not None:
        lines.append(
            f"least     undecided: m >= {sizes.sufficient} serves this law, "
            "and exact sums that far are too long"
        )
    lines += [f"P[excess risk > epsilon] at m = {m}: {_shown(p)}" for m, p in failures.items()]
    return "\n".join(lines)


def _shown(chance: Fraction) -> str:
    if chance.denominator < 10**12:
        return str(chance)
    return f"about {rounded(chance, 6):g}"
