"""What shows only in a real process: workers, signals, pipes and imports."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

from verify import load_table

PROGRAM = [sys.executable, "-m", "verify"]


def test_a_table_is_the_same_bytes_for_any_number_of_jobs(tmp_path):
    tables = []
    for jobs in "12":
        out = tmp_path / jobs
        options = ["--n", "2:6,9", "--t", "1/4,0.1", "--jobs", jobs, "--out", out, "--json"]
        done = subprocess.run([*PROGRAM, "table", *options], capture_output=True, check=True)
        assert json.loads(done.stdout)["certified"] == 6
        assert b"6/6" in done.stderr
        assert {cell.n for cell in load_table(out).cells} == {3, 5, 9}
        tables.append({path.name: path.read_bytes() for path in out.rglob("*.*")})
    assert tables[0] == tables[1]


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize("stop", ["ctrl-c", "kill"])
def test_a_stopped_table_keeps_its_cells_and_leaves_no_workers(tmp_path, stop):
    with subprocess.Popen(
        [*PROGRAM, "table", "--n", "1:1001", "--jobs", "2", "--out", tmp_path],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A shell starts background jobs with Ctrl-C ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not any(tmp_path.glob("certificates/*.json")):
            time.sleep(0.02)
        if stop == "kill":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGINT)
        errors = process.communicate()[1]  # Returns once every worker has closed the pipe.
    assert "Traceback" not in errors
    assert any(tmp_path.glob("certificates/*.json"))
    assert not (tmp_path / "table.json").exists()
    if stop == "ctrl-c":
        assert process.returncode == 130
        assert errors.splitlines()[-1].startswith("smart-verify: interrupted")


def test_ctrl_c_while_the_workers_start_does_not_hang():
    script = """
import multiprocessing, sys
from verify.cli import main
start = multiprocessing.process.BaseProcess.start
def interrupted(self):
    start(self)
    raise KeyboardInterrupt
multiprocessing.process.BaseProcess.start = interrupted
sys.exit(main(["check", "--jobs", "2"]))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (done.returncode, len(done.stderr.splitlines())) == (130, 1)


@pytest.mark.parametrize("line", ["--help", "threshold 3 1/4"])
def test_a_closed_pipe_is_quiet(line):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PROGRAM, *line.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("line", ["--help", "table --help", "run --help", "lookup 5 1/20"])
def test_quick_commands_import_nothing_heavy(line):
    script = (
        "import sys; sys.modules.update(dict.fromkeys(['flint', 'sympy', 'mpmath', 'tqdm']));"
        "from verify.cli import main; sys.exit(main())"
    )
    subprocess.run([sys.executable, "-c", script, *line.split()], check=True)


def shell(line, cwd):
    command = f"'{sys.executable}' -m verify {line}"
    return subprocess.run(command, shell=True, cwd=cwd, capture_output=True, text=True)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("lost", ["2>/dev/full", "2>&-"])
def test_losing_standard_error_changes_no_result(tmp_path, lost):
    assert shell(f"table --n 3,5 --t 1/4 --out d {lost}", tmp_path).returncode == 0
    assert len(load_table(tmp_path / "d").cells) == 2
    done = shell(f"threshold 4 1/4 {lost}", tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert shell(f"threshold 3 1/4 >/dev/full {lost}", tmp_path).returncode == 2


@pytest.mark.skipif(not os.path.exists("/dev/stdout"), reason="needs /dev/stdout")
def test_a_certificate_sent_to_standard_output_is_added_to_a_log(tmp_path):
    (tmp_path / "log").write_text("earlier\n")
    assert shell("threshold 3 1/4 --certificate /dev/stdout >>log", tmp_path).returncode == 0
    text = (tmp_path / "log").read_text()
    assert text.startswith("earlier\n{") and "}\nLemma 9: N(3, 1/4)" in text
