"""Coq Interval beside `prove`, on the true claims in one variable, each as a whole command.

Interval gets each setting in turn, in a process of its own, and is charged only for the one that
succeeds. It does not look for counterexamples, so false claims are left out.

Usage: python benchmarks/coq_interval.py [ID ...]
"""

import statistics
import sys
from functools import partial
from math import comb
from pathlib import Path
from tempfile import TemporaryDirectory

from prover import CLAIMS, measured, proving, rows

from verify.checker.language.parser import parse_claim
from verify.checker.language.terms import Term

SECONDS = 20  # of processor time, for each setting
SETTINGS = (
    "i_bisect x, i_autodiff x, i_depth 30",
    "i_bisect x, i_taylor x, i_degree 12, i_prec 120, i_depth 30",
    "i_bisect x, i_taylor x, i_degree 20, i_prec 200, i_depth 12",
)
FILES = ("claims.tsv", "numeric.tsv")
BELOW = {True: "<", False: "<="}
LOOKS = {
    "pi": "PI",
    "add": "({} + {})",
    "sub": "({} - {})",
    "mul": "({} * {})",
    "div": "({} / {})",
    "exp": "(exp {})",
    "log": "(ln {})",
    "xlogx": "({0} * ln {0})",
    "xlogy": "({} * ln {})",
    "sin": "(sin {})",
    "cos": "(cos {})",
    "atan": "(atan {})",
    "abs": "(Rabs {})",
    "max": "(({0} + {1} + Rabs ({0} - {1})) / 2)",
    "min": "(({0} + {1} - Rabs ({0} - {1})) / 2)",
}


def coq(term: Term) -> str:
    """KeyError if Interval lacks one of its functions."""
    if term.value is not None:
        top, bottom = term.value.as_integer_ratio()
        return f"({top} / {bottom})" if bottom > 1 else f"({top})"
    match term.op, term.args:
        case "variable", _:
            return "x"
        case "pow", [x, y] if y.value is not None and y.value.denominator == 1:
            return f"({coq(x)} ^ {y.value})" if y.value >= 0 else f"(/ {coq(x)} ^ {-y.value})"
        case "pow", [x, y]:
            return f"(sqrt {coq(x)})" if y.value == 1 / 2 else f"(Rpower {coq(x)} {coq(y)})"
        case "tail", [m, n, x] if m.value is not None and n.value is not None:
            N, p = int(n.value), coq(x)
            parts = (
                f"{comb(N, i)} * {p} ^ {i} * (1 - {p}) ^ {N - i}"
                for i in range(int(m.value), N + 1)
            )
            return f"({' + '.join(parts)})"
    return LOOKS[term.op].format(*map(coq, term.args))


def source(text: str, setting: str) -> str:
    claim = parse_claim(text)
    (b,) = claim.cell.binders
    ends = [
        b.low and f"{coq(b.low)} {BELOW[b.low_open]} x",
        b.high and f"x {BELOW[b.high_open]} {coq(b.high)}",
    ]
    given = "".join(f"{end} -> " for end in ends if end)
    lines = ["From Coq Require Import Reals.", "From Interval Require Import Tactic."]
    lines.append("Open Scope R_scope.")
    for big, small, strict in claim.links:
        lines.append(f"Goal forall x : R, {given}{coq(small)} {BELOW[strict]} {coq(big)}.")
        # Interval compares with a constant, so two sides that vary become their difference.
        moved = f"apply Rminus_{'lt' if strict else 'le'}. " * bool(big.free and small.free)
        lines.append(f"Proof. intros. {moved}interval with ({setting}). Qed.")
    return "\n".join(lines)


def interval(text: str) -> tuple[str, float]:
    with TemporaryDirectory() as folder:
        compiled = partial(measured, "coqc", "Claim.v", cwd=folder, seconds=SECONDS)
        for setting in SETTINGS:
            try:
                Path(folder, "Claim.v").write_text(source(text, setting))
            except KeyError:
                return "no such function", 0
            if (run := compiled()).status == 0:
                return "proved", run.seconds
    return "undecided", 0


def is_comparable(row: dict[str, str]) -> bool:
    binders, conditions = parse_claim(row["claim"]).cell
    return row["expected"] == "proved" and [b.kind for b in binders] == ["real"] and not conditions


def main(ids: list[str]) -> None:
    outcome, start = interval("x < 2 for x in [0, 1]")
    if outcome != "proved":
        raise SystemExit("Coq Interval is not installed")
    print(f"Coq takes {start:.1f} s on a trivial claim")
    for file in FILES:
        claims = {r["id"]: r["claim"] for r in rows(CLAIMS.with_name(file)) if is_comparable(r)}
        claims = {id: claim for id, claim in claims.items() if id in ids or not ids}
        times: dict[str, list[float]] = {"prove": [], "Interval": []}
        for id, claim in claims.items():
            verdict, run = proving(claim)
            results = {"prove": (verdict, run.seconds), "Interval": interval(claim)}
            shown = (
                f"{who}: {word}" + f", {x:.1f} s" * (x > 0) for who, (word, x) in results.items()
            )
            print(f"{id:24}", *(text.ljust(26) for text in shown), flush=True)
            for who, (word, seconds) in results.items():
                times[who] += [seconds] * (word == "proved")
        for who, seconds in times.items():
            median = f", median {statistics.median(seconds):.1f} s" if seconds else ""
            print(f"{file}: {who} proves {len(seconds)} of {len(claims)}{median}")


if __name__ == "__main__":
    main(sys.argv[1:])
