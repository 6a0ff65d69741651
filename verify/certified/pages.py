"""A decision with its explanation: as text, as LaTeX, and as Markdown for Jupyter."""

from textwrap import indent

from verify.certified.claims import Decision
from verify.certified.explanations import Line, explanation
from verify.certified.formulas import Printer
from verify.certified.refutations import failure
from verify.certified.statements import Statement
from verify.checker.language.terms import Term, variable


def text(decision: Decision) -> str:
    lines = ("  " * (depth + 1) + line for depth, line in _proof(decision, latex=False))
    return "\n".join([str(decision), *lines])


def latex(decision: Decision) -> str:
    """Paragraphs that need only amsmath."""
    lines = [Line(0, rf"\textbf{{{_word(decision)}:}} ${_claim(decision)}$.")]
    lines += _proof(decision, latex=True) + _failure(decision)
    for part in decision.parts:
        lines.append(
            Line(0, f"This part is proved: ${Statement.of(part).printed(Printer(True))}$.")
        )
    if decision.warning is not None:
        lines.append(Line(0, f"Warning: {decision.warning}"))
    paragraphs = (rf"\leftskip={1.5 * depth:g}em\relax {line}\par" for depth, line in lines)
    return "\n".join([r"\par\begingroup\raggedright", *paragraphs, r"\endgroup"])


def markdown(decision: Decision) -> str:
    """The notes may quote the user, so they are set as code."""
    notes = indent(str(decision).partition("\n")[2], "    ")
    proof = "\n".join("    " * depth + f"- {line}" for depth, line in _proof(decision, latex=True))
    return "\n\n".join(filter(None, (f"**{_word(decision)}:** ${_claim(decision)}$", notes, proof)))


def _word(decision: Decision) -> str:
    return decision.verdict.title() + " as undefined" * decision.undefined


def _claim(decision: Decision) -> str:
    on = None if decision.a is None or decision.b is None else (decision.a, decision.b)
    return Statement.read(decision.claim, on).printed(Printer(latex=True))


def _proof(decision: Decision, latex: bool) -> list[Line]:
    return [] if decision.certificate is None else explanation(decision.certificate, latex)


def _failure(decision: Decision) -> list[Line]:
    if decision.refutation is None:
        return []
    found, printer, values = failure(decision.refutation), Printer(latex=True), []
    for name, x in found.point.items():
        if isinstance(x, Term):
            values.append(f"${printer.compared(variable(name), '==', x)}$")
        else:
            ends = ", ".join(f"{end.numerator}/{end.denominator}" for end in (x.low, x.high))
            values.append(f"a root ${printer.term(variable(name))}$ in $({ends})$")
    place = f" at {', '.join(values)}" * bool(values)
    sentences = [f"It {'is undefined' if found.undefined else 'fails'}{place}."]
    for name, side in zip(("left", "right"), decision.sides or (), strict=False):
        low, high = (_decimal(end) for end in (side.lower, side.upper))
        value = f"is ${low}$" if low == high else f"lies in $[{low}, {high}]$"
        sentences.append(f"The {name} side {value}.")
    return [Line(0, " ".join(sentences))]


def _decimal(digits: str) -> str:
    mantissa, _, exponent = digits.partition("e")
    return mantissa + rf" \cdot 10^{{{exponent.lstrip('+')}}}" * bool(exponent)
