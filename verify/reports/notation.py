"""Mathematics as it is typed in a check's text: p^(k+1), T_n, <= and `code`.

Only what has one reading is typeset. The rest, such as snake_case or 2^n^2, stays as it was typed.
"""

import re
from collections.abc import Iterator
from typing import Literal, TypeAlias

Kind: TypeAlias = Literal["text", "code", "sub", "sup"]

_LETTER = r"[^\W\d_]"
_GROUP = r"\((?:[^()`]|\([^()`]*\))+\)"
_SCRIPT = rf"(?:{_GROUP}|(?:[0-9]+|{_LETTER})(?![^\W_]|[\u0300-\u036f]|\.\w))"
_MARKUP = re.compile(
    r"`(?P<code>[^`]+)`"
    rf"|(?P<tower>(?:\^(?:{_GROUP}|\w+)){{2,}})"
    # A subscript follows a name of one letter.
    rf"|(?<=[^\W\d_]|[\u0300-\u036f])(?<!{_LETTER}\w)(?<![\^_].)_(?P<sub>{_SCRIPT})(?!_)"
    rf"|(?<=[\w)\]}}|])\^(?P<sup>{_SCRIPT})(?![\^_]|(?<={_LETTER})\()"
)
_SIGNS = {
    r"(?<![<>=])<=(?![<>=])": "≤",
    r"(?<![<>=])>=(?![<>=])": "≥",
    r"(?<= )->(?= )": "→",
    r"(?<= )~(?= )": "∼",
    rf"(?<={_LETTER})''(?!')": "″",
    # Next to a word, it is a hyphen.
    rf"(?<!{_LETTER}{_LETTER})(?<![-<])-(?![->]|{_LETTER}{_LETTER})": "−",
}


def pieces(text: str) -> Iterator[tuple[Kind, str]]:
    """Split `text`. The content of a subscript or a superscript may be split again.

    >>> list(pieces("p^(k+1) <= 1"))
    [('text', 'p'), ('sup', 'k+1'), ('text', ' ≤ 1')]
    """
    done = 0
    for match in _MARKUP.finditer(text):
        yield "text", _signs(text[done : match.start()])
        done = match.end()
        if match["code"]:
            yield "code", match["code"]
        elif match["tower"]:
            yield "text", match["tower"]
        elif match["sub"]:
            yield "sub", _ungrouped(match["sub"])
        else:
            yield "sup", _ungrouped(match["sup"])
    yield "text", _signs(text[done:])


def _signs(text: str) -> str:
    for pattern, sign in _SIGNS.items():
        text = re.sub(pattern, sign, text)
    return text


def _ungrouped(script: str) -> str:
    """Parentheses round a single symbol group nothing, so they mean something: f^(k), X_(1)."""
    single = re.fullmatch(rf"\(([0-9]+|{_LETTER})\)", script)
    return script[1:-1] if script.startswith("(") and not single else script
