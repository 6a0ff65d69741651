"""Finds the command, runs it, and turns its result or its error into text and an exit status."""

import argparse
import io
import json
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from verify import __version__
from verify.cli.output import Output
from verify.cli.streams import silence, tolerant_stderr
from verify.formats.errors import InputError, Undecided

PROGRAM = "smart-verify"
# Each is a module of this package with add_arguments(parser) and execute(arguments) -> Output.
COMMANDS = {
    "threshold": "compute N(n,t), with a proof",
    "lookup": "read N(n,t) from the shipped table, or from yours",
    "table": "build a table of N(n,t), with its certificates",
    "check": "replay a certificate or a whole table",
    "run": "run the checks of the paper's statements",
    "kernel": "compile theorems and cells with Coq, and print what its kernel accepted",
    "cite": "print BibTeX or LaTeX that cites a check, cell or certificate, after replaying it",
    "plot": "draw a figure, as PDF, SVG or PNG",
    "occupancy": "compute the sample size M of Lemma 15",
    "prove": "prove or refute an inequality of your own",
    "solve": "find the best constant, or the least sample size, for which a claim holds",
    "eval": "compute certified digits of a constant",
    "schedule": "compute the constants of the learning rule, or check yours",
    "curve": "compute an exact learning curve, and where it rises",
    "pac": "compute sample sizes for ERM on a finite class",
}


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today would break when a flag is added.
        super().__init__(allow_abbrev=False, **options)
        # argparse knows -1 and -0.25 as numbers, but would take -1/4 and -log(2) for flags.
        self._negative_number_matcher = re.compile("-[^-]")

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see `{self.prog} --help`)")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the program and return its exit status.

    >>> main(["lookup", "5", "1/20"])
    Lemma 9: N(5, 1/20) = 81
    0
    """
    with tolerant_stderr():
        return _run(sys.argv[1:] if argv is None else list(argv))


def _run(words: list[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    as_json = "--json" in words
    try:
        try:
            arguments = _parser(words).parse_args(words)
        except SystemExit:  # argparse has printed the help or the version.
            return _finish("", 0)
        output: Output = arguments.execute(arguments)
        text = json.dumps(output.data) if arguments.json else output.text
    except InputError as error:
        return _fail("error", error, 2, as_json)
    except OSError as error:
        named = InputError(f"{error.filename}: {error.strerror}") if error.filename else error
        return _fail("error", named, 2, as_json)
    except Undecided as error:
        return _fail("undecided", error, 3, as_json)
    except KeyboardInterrupt as error:
        return _fail("interrupted", error, 130, as_json)
    except MemoryError:
        return _fail("undecided", Undecided("the memory ran out"), 3, as_json)
    except Exception as error:  # Python would exit with 1, which means refuted.
        if os.environ.get("SMART_VERIFY_TRACEBACK"):
            sys.excepthook(type(error), error, error.__traceback__)
        fault = RuntimeError(f"{error!r:.300} (SMART_VERIFY_TRACEBACK=1 shows where)")
        return _fail("internal error", fault, 2, as_json)
    return _finish(text + "\n", output.status)


def _parser(words: list[str]) -> _Parser:
    parser = _Parser(
        prog=PROGRAM,
        description="Exact verification of Pestov's monotone learning rule.",
        epilog="Exit status: 0 holds, 1 refuted or rejected, 2 bad input, 3 undecided.",
    )
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    chosen = next((word for word in words if word in COMMANDS), None)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == chosen:
            module = import_module(f"verify.cli.{name}")
            module.add_arguments(command)
            command.add_argument("--json", action="store_true", help="print one JSON object")
            command.set_defaults(execute=module.execute)
    return parser


def _fail(kind: str, error: BaseException, status: int, as_json: bool) -> int:
    message = " ".join(str(error).splitlines())
    print(": ".join(filter(None, (PROGRAM, kind, message))), file=sys.stderr)
    data = {"error": message or kind} | ({"verdict": "undecided"} if status == 3 else {})
    return _finish(json.dumps(data) + "\n" if as_json else "", status)


def _finish(text: str, status: int) -> int:
    try:
        print(text, end="", flush=True)
    except OSError as error:
        silence(sys.stdout)
        if not isinstance(error, BrokenPipeError):
            return _fail("cannot write the output", error, 2, as_json=False)
    return status
