"""Any text as ASCII LaTeX that pdflatex compiles with amssymb alone, also in a .bib field."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from pylatexenc.latexencode import get_builtin_uni2latex_dict  # type: ignore[import-untyped]

from verify.reports.notation import Node, pieces

# A place to end a line, which may then fall short of the margin.
BREAK = r"\nobreak\hskip0pt plus8em\allowbreak\hskip0pt plus-8em{}"
_COMMANDS = {"sub": r"\textsubscript", "sup": r"\textsuperscript"}
_ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u0305": "bar", "\u0307": "dot"}
# pylatexenc spells these with other packages or font encodings. A test compiles all the rest.
_UNAVAILABLE = re.compile(
    r"[«»ÐÞðþĄąĐđĘęĮįŉŊŋŲųƕƞəɛɸʔʞ˛ΐϒ‚„‹›↜↝⇅⇵∟∬-∱∻∾≆≋≌≙≛≸≹⊧⊪⊫⁄⌖⊶⊷⊹⊾⋘⋙⋨⋰⌆⌕♩⨏⨖"
    r"\u0400-\u04ff\U0001d400-\U0001d7ff]"
)
_SPELLINGS = {
    chr(code): re.sub(r"\\textfrac(.*)", r"\\ensuremath{\\frac\1}", spelling)
    for code, spelling in get_builtin_uni2latex_dict().items()
    if not _UNAVAILABLE.match(chr(code)) and r"\mathscr" not in spelling
} | {
    # BibTeX counts braces even after a backslash.
    "{": r"\textbraceleft",
    "}": r"\textbraceright",
    "|": r"\ensuremath{\vert}",
    "`": r"\textasciigrave",
    '"': r"\texttt{\symbol{34}}",
    "′": r"\ensuremath{'}",
    "″": r"\ensuremath{''}",
    "·": r"\ensuremath{\cdot}",
    "⁎": r"\ensuremath{\ast}",
    "×": r"\ensuremath{\times}",
    "→": r"\ensuremath{\to}",
    "√": r"\ensuremath{\surd}",
    "\u2011": "-",
    "\u2060": "",
    "⊨": r"\ensuremath{\vDash}",
    "♭": r"\ensuremath{\flat}",
    "♮": r"\ensuremath{\natural}",
    "♯": r"\ensuremath{\sharp}",
}
# biber turns the commands that it knows into Unicode. For these characters the result is another
# glyph, or one that pdflatex lacks, so their commands are written in a form that it does not know.
# \string is there because ~ is an active character, and babel makes more of them.
_SPELLINGS |= {
    character: re.sub(
        r"\\(?!ensuremath)([a-zA-Z]+|.)",
        r"\\csname\\string \1\\endcsname",
        _SPELLINGS[character],
        count=1,
    )
    for character in "`ģĦħĿŀŦŧȨȩ˚⟨⟩\u3008\u3009"
}
# An accented i or j has no dot. biber would part \i from its accent.
_SPELLINGS |= {
    letter: rf"\csname\string {accent}\endcsname{{\csname {base}\endcsname}}"
    for letter, accent, base in zip("ìíîïĩīĭĵ", "`'^\"~=u^", "iiiiiiij", strict=True)
}
# The alphabets of mathematics, by a character's Unicode name, with the letters that each font has.
_ALPHABETS = {
    r"DOUBLE-STRUCK CAPITAL [A-Z]": "mathbb",
    r"SCRIPT CAPITAL [A-Z]": "mathcal",
    r"FRAKTUR \w+ [A-Z]": "mathfrak",
    r"(BOLD|DOUBLE-STRUCK) (DIGIT \w+|\w+ [A-Z])": "mathbf",
    r"ITALIC \w+ [A-Z]": "mathit",
}
# Inside a formula. Any other character there is spelt as in text.
_IN_FORMULA = {sign: sign for sign in "=<>+()[]/,"} | {
    "−": "-",
    "|": r"\vert ",
    "{": r"\lbrace ",
    "}": r"\rbrace ",
    "′": r"\prime ",
    "∗": r"\ast ",
    "…": r"\ldots ",
}


def prose(text: str) -> str:
    r"""Text with its typed mathematics set.

    >>> print(prose("p^2 <= 1"))
    $p^{2}\leq 1$
    """
    spell = {"text": literal, "code": code}
    return "".join(
        f"${_formula(piece.parts)}$" if piece.kind == "formula" else spell[piece.kind](piece.text)
        for piece in pieces(text)
    )


def _formula(nodes: Sequence[Node]) -> str:
    # An operator at either end joins a word, and keeps its spacing.
    before, after = (
        r"\mbox{}" * any(n.kind == "operator" for n in e) for e in (nodes[:1], nodes[-1:])
    )
    # TeX breaks no line at a comma, and a list can be longer than a line.
    comma = r",\allowbreak " if sum(node.kind == "comma" for node in nodes) > 4 else ","
    return before + "".join(comma if n.kind == "comma" else _scripted(n) for n in nodes) + after


def _scripted(node: Node) -> str:
    scripts = [f"{mark}{{{_formula(s)}}}" for mark, s in (("_", node.sub), ("^", node.sup)) if s]
    return _symbol(node) + "".join(scripts)


def _symbol(node: Node) -> str:
    kind, text = node.kind, node.text
    if kind in ("root", "group"):
        return r"\sqrt" * (kind == "root") + f"{{{_formula(node.parts)}}}"
    if kind == "space":
        return r"\,"
    if kind in ("letter", "number") and text.isascii():
        return text
    if kind == "name" and text.isalpha():
        return rf"\mathrm{{{text}}}"
    if (kind, text) == ("relation", "|"):
        return r"\mid "
    if text in _IN_FORMULA:
        return _IN_FORMULA[text]
    if kind == "letter" and len(text) == 2 and text[1] in _ACCENTS:
        return rf"\{_ACCENTS[text[1]]}{{{_symbol(Node(kind, text[0]))}}}"
    spelling = literal(text)
    symbol = re.fullmatch(r"\\ensuremath\{(\\[a-zA-Z]+)\}", spelling)
    return f"{symbol[1]} " if symbol else rf"\mbox{{{spelling}}}"


def code(text: str) -> str:
    # The default encoding has these in the typewriter font, where their commands do not look.
    # biber would turn \char95 back into a bare underscore.
    r"""Text in the typewriter font.

    >>> print(code("t1_20"))
    \texttt{t1{\symbol{95}}20}
    """
    return r"\texttt{" + literal(text).replace(r"{\_}", r"{\symbol{95}}") + "}"


def key(text: str) -> str:
    """Text that is read and not typeset, such as the key of an entry.

    >>> key("my suite:lemma-2")
    'my-suite:lemma-2'
    """
    return re.sub(r"[^A-Za-z0-9:._-]", "-", text)


def literal(text: str) -> str:
    r"""Character for character. One that LaTeX lacks is shown by its number, as [U+4E2D].

    >>> print(literal("5% & 中"))
    5{\%} {\&} [U+4E2D]
    """
    text = re.sub(r"\s+", " ", unicodedata.normalize("NFC", text))
    parts: list[str] = []
    for before, character in pairwise(" " + text):
        if character in _ACCENTS and before.isalpha():
            parts[-1] = rf"\ensuremath{{\{_ACCENTS[character]}{{\mbox{{{parts[-1]}}}}}}}"
        else:
            parts.append(_character(character))
    source = re.sub(r"-(?=-)", r"-\\kern0pt", "".join(parts))
    # A digest or a threshold can be longer than a line.
    return re.sub(r"[0-9a-f]{25,}", lambda run: _breakable(run[0]), source)


def _character(character: str) -> str:
    form, *bases = unicodedata.decomposition(character).split() or [""]
    if form in ("<sub>", "<super>"):
        base = "".join(_character(chr(int(number, 16))) for number in bases)
        return f"{_COMMANDS[form[1:4]]}{{{base}}}"
    if character in _SPELLINGS:
        spelling = _SPELLINGS[character]
        return spelling if spelling.startswith(r"\ensuremath") else f"{{{spelling}}}"
    name = unicodedata.name(character, "").removeprefix("MATHEMATICAL ")
    for pattern, font in _ALPHABETS.items():
        if form == "<font>" and re.fullmatch(pattern, name):
            return rf"\ensuremath{{\{font}{{{chr(int(bases[0], 16))}}}}}"
    return character if " " <= character <= "~" else f"[U+{ord(character):04X}]"


def _breakable(run: str) -> str:
    return BREAK.join(run[start : start + 16] for start in range(0, len(run), 16))
