import subprocess
import sys

from checker.forgeries import FROZEN

SCRIPT = """
import sys
sys.modules.update(dict.fromkeys(["flint", "sympy"]))
from dataclasses import replace
from pathlib import Path
from verify import check
from verify.formats.certificate import certificate_from_json
from verify.formats.documents import read_document

for path in Path(sys.argv[1]).iterdir():
    c = certificate_from_json(read_document(path))
    print(len(check(path).rejected), len(check(replace(c, blocks=c.blocks[:-1])).rejected))
print(*sorted({name.split(".")[1] for name in sys.modules if name.startswith("verify.")}))
"""


def test_every_kind_of_certificate_is_judged_without_flint_sympy_or_assertions():
    command = [sys.executable, "-O", "-c", SCRIPT, FROZEN]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert output.splitlines() == ["0 1"] * len(list(FROZEN.iterdir())) + ["checker formats"]
