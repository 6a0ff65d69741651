"""What sympy loses while it builds a term, before the prover can see it.

sympy makes 0 of 1/zoo, and x of x + 1 + 1e20 - 1e20. The finished term bears no trace of either,
and sympy offers no hook, so importing this module wraps three of its constructors. They only take
note, and only inside `watching`. One value changes everywhere: see `_binomial`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any

import sympy
from sympy.core.cache import clear_cache
from sympy.core.function import Application

NOT_FINITE = (sympy.zoo, sympy.nan, sympy.oo, -sympy.oo)
_SEEN: ContextVar[set[str] | None] = ContextVar("seen", default=None)


@contextmanager
def watching() -> Iterator[None]:
    clear_cache()  # A remembered result would not be built again.
    token = _SEEN.set(set())
    try:
        yield
    finally:
        _SEEN.reset(token)


def losses() -> list[str]:
    """What sympy has met so far in this watch, and may have dropped from any term since."""
    return sorted(_SEEN.get() or ())


def _watched(new: Callable[..., Any]) -> Any:
    @wraps(new)
    def build(cls: type, *arguments: Any, **options: Any) -> Any:
        built = new(cls, *arguments, **options)
        if (seen := _SEEN.get()) is not None:
            # sympy's own comparisons call Float("inf"), which gives no Float.
            if cls is sympy.Float:
                if built.is_Float:
                    seen.add("a float")
            elif any(isinstance(x, sympy.Expr) and x.has(*NOT_FINITE) for x in (built, *arguments)):
                seen.add("a value that is not finite")
        return built

    return staticmethod(build)


def _binomial(cls: type, n: Any, k: Any, evaluate: Any = sympy.binomial.eval) -> Any:
    """sympy makes zoo of binomial(-2, x), though that is -2 at x = 1. Leave it as written."""
    value = evaluate(n, k)
    return None if value is sympy.zoo and not k.is_number else value


# Sums and products need no watch: they keep whatever is not finite.
for _kind in (sympy.Pow, Application, sympy.Float):
    _kind.__new__ = _watched(_kind.__new__)
sympy.binomial.eval = classmethod(_binomial)
clear_cache()
