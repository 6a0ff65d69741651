"""Figures as bytes and as files, from Python and from the command line."""

import inspect
import json
import subprocess
import sys

import matplotlib
import pytest
from flint import ctx

from verify import InputError, plots
from verify.cli import main
from verify.cli.plot import OPTIONS

STARTS = {"pdf": b"%PDF", "svg": b"<?xml", "png": b"\x89PNG"}


def python(code, *arguments):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def test_another_process_writes_the_same_bytes_without_pyplot(tmp_path):
    done = python(
        "import sys\nfrom verify import plots\nfigure = plots.margin()\n"
        "for path in sys.argv[1:]: plots.save(figure, path)\n"
        "print('matplotlib.pyplot' in sys.modules)",
        *(tmp_path / f"figure.{format}" for format in STARTS),
    )
    assert (done.stdout, done.stderr) == ("False\n", "")
    figure = plots.margin()
    for format in reversed(STARTS):
        content = plots.render(figure, format)
        assert content.startswith(STARTS[format])
        assert content == (tmp_path / f"figure.{format}").read_bytes()


def test_global_settings_are_neither_used_nor_changed():
    plain = plots.render(plots.error(), "svg")
    with matplotlib.rc_context({"font.size": 30, "savefig.bbox": "tight"}):
        before = matplotlib.rcParams.copy(), ctx.prec
        assert plots.render(plots.error(), "svg") == plain
        assert dict.items(matplotlib.rcParams) == dict.items(before[0])
        assert ctx.prec == before[1]


def test_an_unknown_format_is_refused():
    with pytest.raises(InputError, match="pdf, svg or png"):
        plots.render(plots.Figure(), "jpg")


def test_the_command_knows_every_figure_and_its_parameters():
    figures = plots.FIGURES.items()
    assert {name: tuple(inspect.signature(f).parameters) for name, f in figures} == OPTIONS


@pytest.mark.parametrize("name", plots.FIGURES)
def test_the_command_writes_each_figure_with_no_option(name, tmp_path, capsys):
    out = tmp_path / "figure.SVG"
    assert main(["plot", name, "--out", str(out), "--json"]) == 0
    caption = plots.FIGURES[name].__doc__.splitlines()[0]
    expected = {"figure": name, "out": str(out), "format": "svg", "caption": caption}
    assert json.loads(capsys.readouterr().out) == expected
    assert out.read_bytes().startswith(STARTS["svg"])


def test_the_command_passes_its_options_on(tmp_path):
    out = tmp_path / "figure.svg"
    assert main(["plot", "margin", "--n", "5", "--t", "0.05", "--N", "79", "--out", str(out)]) == 0
    assert out.read_bytes() == plots.render(plots.margin(5, "1/20", 79), "svg")


@pytest.mark.parametrize(
    ("words", "file", "cause"),
    [
        (["eror"], "old.pdf", "choose from"),
        (["error", "--t", "1/4"], "old.pdf", "has no --t"),
        (["margin", "--n", "six"], "old.pdf", "must be an integer"),
        (["error"], "new.jpg", ".pdf, .svg or .png"),
        (["error"], "absent/new.svg", "cannot write"),
    ],
)
def test_bad_input_is_one_line_and_loses_nothing(words, file, cause, tmp_path, capsys):
    (old := tmp_path / "old.pdf").write_text("old")
    assert main(["plot", *words, "--out", str(tmp_path / file)]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert list(tmp_path.iterdir()) == [old] and old.read_text() == "old"


def test_without_matplotlib_help_works_and_drawing_says_how_to_install(tmp_path):
    code = (
        "import sys\nsys.modules['matplotlib'] = None\n"
        "from verify.cli import main\nsys.exit(main())"
    )
    assert python(code, "plot", "--help").returncode == 0
    done = python(code, "plot", "error", "--out", tmp_path / "figure.pdf")
    (line,) = done.stderr.splitlines()
    assert done.returncode == 2
    assert 'pip install ".[plot]"' in line


@pytest.mark.parametrize(
    ("line", "work", "cause"),
    [
        ("sawtooth --t 1e-6 --out a.svg", "Margin", "more than 2500 values"),
        ("sawtooth --t 1/2400 --out a.svg", "Margin", "more than 2500 values"),
        ("margin --t 1e-6 --N 100 --out a.svg", "threshold", "N must be odd"),
        ("sawtooth --out absent/a.svg", "Margin", "cannot write"),
    ],
)
def test_a_refusal_comes_before_the_work(line, work, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr(f"verify.plots.margins.{work}")
    assert main(["plot", *line.split()]) == 2
    assert cause in capsys.readouterr().err


def test_a_sawtooth_that_was_started_is_cut_short_and_not_refused(monkeypatch):
    monkeypatch.setattr("verify.plots.margins.MAX_SIZES", 225)
    labels = [text.get_text() for text in plots.sawtooth(5, "1/20").legends[0].get_texts()]
    assert any(label.startswith("first $N$ drawn") for label in labels)
