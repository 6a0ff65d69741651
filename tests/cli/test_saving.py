"""Nothing that a user saved is lost or replaced by surprise, and status 1 keeps its meaning."""

import json
import os
import stat
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import verify
from verify.cli import main, workers
from verify.formats import documents

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")
SAVERS = pytest.mark.parametrize(
    "line",
    ["threshold 3 1/4 --certificate", "prove p<=1 --on 0 1 --certificate", "run eq-2 --report"],
)


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def raising(error):
    def fail(*arguments):
        raise error

    return fail


@posix
@SAVERS
def test_a_link_is_written_through_and_a_private_file_stays_private(line):
    Path("real.json").touch(mode=0o600)
    Path("link.json").symlink_to("real.json")
    assert main([*line.split(), "link.json"]) == 0
    assert Path("link.json").is_symlink()
    assert stat.S_IMODE(os.stat("real.json").st_mode) == 0o600
    assert "format" in json.loads(Path("real.json").read_text())


@posix
@SAVERS
def test_a_fifo_stays_one(line):
    os.mkfifo("pipe.json")
    with ThreadPoolExecutor(1) as pool:
        read = pool.submit(Path("pipe.json").read_text)
        assert main([*line.split(), "pipe.json"]) == 0
    assert "format" in json.loads(read.result())
    assert Path("pipe.json").is_fifo()


def test_a_file_that_cannot_be_written_is_refused_before_the_search(monkeypatch, capsys):
    monkeypatch.setattr("verify.certified.thresholds.threshold", raising(AssertionError()))
    assert main(["threshold", "3", "1/4", "--certificate", "missing/cell.json"]) == 2
    assert "cannot write" in capsys.readouterr().err


def test_an_earlier_certificate_does_not_pass_for_an_undecided_run(monkeypatch, capsys):
    line = ["threshold", "3", "1/4", "--certificate"]
    assert main([*line, "cell.json"]) == 0
    monkeypatch.setattr("verify.certified.thresholds.threshold", raising(verify.Undecided("no")))
    assert main([*line, "cell.json"]) == main([*line, "new.json"]) == 3
    assert "cell.json now records this verdict" in capsys.readouterr().err
    [rejection] = verify.check("cell.json").rejected
    assert "'undecided' of a run on 'Lemma 9: N(3, 1/4)'" in rejection.reason
    assert not Path("new.json").exists()
    assert verify.check("cell.json.old").rejected == ()
    Path("notes.txt").write_text("mine")
    assert main([*line, "notes.txt"]) == 3
    assert Path("notes.txt").read_text() == "mine"


def test_an_earlier_proof_does_not_pass_for_a_refuted_claim():
    options = ["--on", "0", "1", "--certificate", "claim.json"]
    assert main(["prove", "p <= 1", *options]) == 0
    assert main(["prove", "p <= 1/2", *options]) == 1
    assert json.loads(Path("claim.json").read_text())["verdict"] == "refuted"


def test_a_record_of_version_1_is_read():
    record = Path(__file__).parent / "no-proof-version1.json"
    assert "holds no proof, only the verdict 'undecided'" in verify.check(record).rejected[0].reason


def test_what_could_not_be_read_again_is_not_saved(monkeypatch):
    certificate = verify.threshold(5, "1/20")
    Path("cell.json").write_text("kept")
    monkeypatch.setattr(documents, "MAX_BYTES", 100)
    with pytest.raises(verify.InputError, match="larger than the limit"):
        certificate.save("cell.json")
    assert Path("cell.json").read_text() == "kept"


def test_a_second_table_in_the_same_directory_is_refused():
    started, finish = threading.Event(), threading.Event()

    class Held(ThreadPoolExecutor):
        def submit(self, *arguments):
            started.set()
            finish.wait()
            return super().submit(*arguments)

    with Held(1) as held, ThreadPoolExecutor(1) as pool:
        first = pool.submit(verify.build_table, "d", 3, "1/4", executor=held)
        started.wait()
        try:
            with pytest.raises(verify.InputError, match="another run"):
                verify.build_table("d", 5, "1/4")
        finally:
            finish.set()
        assert [cell.n for cell in first.result().cells] == [3]
    assert len(verify.build_table("d", [3, 5], "1/4").cells) == 2


def test_windows_gets_no_more_workers_than_it_takes(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert (workers.pool_size(64), workers.pool_size(2)) == (61, 2)


@pytest.mark.parametrize(("error", "status"), [(KeyError("x"), 2), (MemoryError(), 3)])
def test_a_fault_of_the_program_is_no_refutation(monkeypatch, capsys, error, status):
    monkeypatch.setattr("verify.certified.thresholds.threshold", raising(error))
    assert main(["threshold", "3", "1/4"]) == status
    assert len(capsys.readouterr().err.splitlines()) == 1
