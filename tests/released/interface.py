"""Describes the public interface as plain data, to compare with what was released.

After a deliberate addition, record it: python tests/released/interface.py > tests/released/api.json
"""

import argparse
import dataclasses
import enum
import inspect
import json
from importlib import import_module

MODULES = ("verify", "verify.plots", "verify.rules", "verify.suite", "verify.suite.symbolic")
# Documented, but in no `__all__`.
OTHER_NAMES = ("verify.plots.curve.learning_curve", "verify.cli.main")


def describe():
    names = [f"{module}.{name}" for module in MODULES for name in import_module(module).__all__]
    found = {}
    for name in sorted([*names, *OTHER_NAMES]):
        module, _, last = name.rpartition(".")
        found[name] = _object(getattr(import_module(module), last))
    return {"python": found, "commands": _commands()}


def _object(value):
    if isinstance(value, enum.EnumType):
        return {"members": {member.name: member.value for member in value}}
    if inspect.isclass(value) and issubclass(value, Exception):
        return {"bases": sorted(base.__name__ for base in value.__mro__[1:])}
    if inspect.isclass(value):
        ours = [base for base in value.__mro__ if base.__module__.startswith("verify")]
        names = {name for base in ours for name in vars(base) if not name.startswith("_")}
        if dataclasses.is_dataclass(value):
            names |= {f.name for f in dataclasses.fields(value) if not f.name.startswith("_")}
        members = {
            name: _object(member) if inspect.isfunction(member) else {}
            for name in sorted(names)
            for member in [getattr(value, name, None)]
            if not name.endswith("_request")  # scikit-learn adds these.
        }
        return {"parameters": _parameters(value), "members": members}
    return {"parameters": _parameters(value)} if callable(value) else {"keys": sorted(value)}


def _parameters(function):
    return {
        name: {
            "position": None if p.kind is p.KEYWORD_ONLY else place,
            "default": "required" if p.default is p.empty else repr(p.default),
        }
        for place, (name, p) in enumerate(inspect.signature(function).parameters.items())
    }


def _commands():
    commands = {}
    for name in import_module("verify.cli.dispatch").COMMANDS:
        parser = argparse.ArgumentParser(add_help=False)
        import_module(f"verify.cli.{name}").add_arguments(parser)
        commands[name] = {
            (action.option_strings or [action.dest])[0]: {
                "required": action.required,
                "choices": sorted(map(str, action.choices or ())),
            }
            for action in parser._actions
        }
    return commands


if __name__ == "__main__":
    print(json.dumps(describe(), indent=1))
