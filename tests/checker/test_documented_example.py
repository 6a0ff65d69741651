import re
from pathlib import Path

from verify import CheckReport, check

PAGE = Path(__file__).parents[2] / "docs/reference/certificates.md"


def test_the_example_in_the_manual_is_a_valid_certificate(tmp_path):
    (example,) = re.findall(r"```json\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    (tmp_path / "cell.json").write_text(example)
    assert check(tmp_path / "cell.json") == CheckReport(1, ())
