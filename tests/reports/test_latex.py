import re
import shutil
import string
import subprocess
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from pylatexenc.latexencode import get_builtin_uni2latex_dict

from verify.formats.table import json_file
from verify.reports import tex
from verify.reports.appendix import appendix
from verify.reports.citations import bibtex, cite_check
from verify.reports.templating import LATEX
from verify.suite import run

needs_latex = pytest.mark.skipif(shutil.which("pdflatex") is None, reason="pdflatex is absent")
AWKWARD = (
    r"100% of } and {{ \undefined $x & #1 ~ ^ _ @misc{ \\ [a] -- ^^M "
    '"q" `a_b\\` x^(}) L̂ η̂ 中 Ж 🙂 𝟙 \x00 \ud800\n\nend\\'
)
CODES = {*range(0x2300), *range(0x1D400, 0x1D800), *get_builtin_uni2latex_dict()}
SPELLINGS = sorted({tex.literal(chr(code)) for code in CODES})
# Hyphens and page numbers would come between the glyphs of a text.
UNBROKEN = r"\pagestyle{empty}\lefthyphenmin=60 "
# For each program, what goes in the preamble and what prints the references.
BIBLIOGRAPHIES = {
    None: ("", ""),
    "bibtex": ("", r"\bibliographystyle{plain}\bibliography{refs}"),
    "biber": (r"\usepackage{biblatex}\addbibresource{refs.bib}", r"\printbibliography"),
}


@pytest.fixture(params=["bibtex", "biber"])
def program(request):
    if shutil.which(request.param) is None:
        pytest.skip(f"{request.param} is absent")
    return request.param


def compiled(body, program=None):
    """Compile a document beside refs.bib, and return the log, which lists every glyph."""
    preamble, references = BIBLIOGRAPHIES[program]
    Path("paper.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{amssymb,booktabs}}{preamble}\begin{{document}}"
        r"\tracingoutput=1 \showboxbreadth=\maxdimen \showboxdepth=\maxdimen"
        # A complaint about a line would list its glyphs a second time.
        r"\hbadness=10000 \vbadness=10000 \def\sloppy{}\hfuzz=\maxdimen"
        f"\n{body}\n{references}\n"
        r"\end{document}"
    )
    latex = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "paper"]
    for command in [latex, [program, "paper"], latex, latex] if program else [latex]:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=90)
        assert done.returncode == 0, done.stdout[-2000:]
        assert not re.findall(r".*(?:Warning--|WARN -|ERROR -).*", done.stdout)
    log = Path("paper.log").read_text("latin-1")
    assert not re.findall(r".*(?:Missing character|Citation .* undefined|invalid in math).*", log)
    return log


def glyphs(log):
    """Each glyph on the pages, with its font's family, or the encoding of a font of symbols."""
    found = re.findall(r"^\.+\\(\w+)/(\w+)/\w+/\w+/[\d.]+ (\S+)", log, re.MULTILINE)
    return [(family if code == "OT1" else code, glyph) for code, family, glyph in found]


def marked(log):
    """The glyphs between each QQ and the next ZZ."""
    text = " ".join(f"{family}:{glyph}" for family, glyph in glyphs(log))
    return re.findall(r"\w+:Q \w+:Q (.*?)\w+:Z \w+:Z", text)


def typewritten(log):
    return "".join(glyph for family, glyph in glyphs(log) if family == "cmtt")


@needs_latex
def test_a_paper_compiles_with_citations_the_table_and_the_appendix(cli, real, program):
    entries = [bibtex(cite_check(result)) for result in real]
    Path("refs.bib").write_text("\n".join([*entries, cli("cite", "N(101,1/20)")[1]]))
    Path("appendix.tex").write_text(appendix(real))
    shutil.copy(json_file(None).with_suffix(".tex"), "table.tex")
    log = compiled(
        r"See \cite{smart-verify:pestov:lemma-2}, \cite{smart-verify:pestov:lemma-9} and "
        r"\cite{smart-verify:lemma9-n101-t1_20}.\nocite{*}"
        f"\n\n{cli('cite', 'lemma-4', '--format', 'latex')[1]}"
        f"\n{cli('cite', 'N(5,1/20)', '--format', 'latex')[1]}\n"
        r"\appendix\input{appendix}\input{table}",
        program,
    )
    assert len(re.findall(r"\\(?:bibitem|entry)\{", Path("paper.bbl").read_text("utf-8"))) == (
        len(real) + 1
    )
    assert typewritten(log).count("lemma9-n101-t1_20") == 2


@needs_latex
def test_the_report_compiles_by_itself_with_nothing_in_the_margin(cli, real):
    Path("note.tex").write_text(appendix(real))
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "note"]
    assert subprocess.run(command, capture_output=True, timeout=90).returncode == 0
    log = Path("note.log").read_text("latin-1")
    assert "Output written" in log and not re.findall(r"Overfull .hbox \(\d\d.*|Missing ch.*", log)


@needs_latex
def test_a_document_goes_on_after_the_reports_that_it_reads(cli, row):
    Path("r.tex").write_text(appendix(run(suites={"toy": [row()]})))
    log = compiled(r"\appendix\input{r}\input{r}\typeout{after \thesection}")
    assert "after B" in log


@needs_latex
def test_any_jumble_of_signs_compiles(cli):
    parts = [*string.punctuation, *"  pNε2∈≤′̂(())^^__", "sqrt(", "log", "alpha", "gap", "<="]
    random = Random(0)
    compiled("\n\n".join(tex.prose("".join(random.choices(parts, k=14))) for _ in range(1500)))


def test_every_character_of_the_real_suite_has_a_latex_spelling(real):
    assert not re.findall(r"\[U\+\w+\]", appendix(real))


@needs_latex
def test_a_suites_text_stays_text_in_latex_and_in_references(cli, install, row, program):
    texts = dict.fromkeys(("statement", "scope", "method", "detail"), AWKWARD)
    install(**{"my_suite {%": [row(verdict="refuted", **texts)]})
    Path("refs.bib").write_text(cli("cite", "a")[1])
    assert cli("run", "--report", "appendix.tex", "--json")[0] == 0
    body = r"\cite{smart-verify:my_suite---:a}\input{appendix}"
    compiled(cli("cite", "a", "--format", "latex")[1] + body, program)
    assert "[U+4E2D]" in Path("paper.bbl").read_text("utf-8")


@needs_latex
def test_every_field_of_an_entry_prints_every_sign(cli, row, program):
    fields = ("id", "claim", "scope", "detail", "corrects", "software", "command")
    formula = "sqrt(ε_n) <= 2*p*q^k, L''"
    text = f"QQ{' '.join(string.punctuation)} naïve Martínez a--b \\char95 ^^41 {formula} and ZZ"
    citation = cite_check(run(suites={"toy": [row(verdict="refuted")]})[0])
    Path("refs.bib").write_text(bibtex(replace(citation, **dict.fromkeys(fields, text))))
    # The fields in the order of the entry.
    forms = [tex.code, tex.literal, tex.prose, tex.prose, tex.code, tex.prose, tex.code]
    wanted = marked(compiled(UNBROKEN + "\n\n".join(form(text) for form in forms)))
    assert len(wanted) == len(fields)
    assert marked(compiled(UNBROKEN + r"\nocite{*}", program)) == wanted


@needs_latex
def test_every_character_is_the_same_in_a_reference_as_in_the_text(cli, program):
    assert all(s.isascii() and s.count("{") == s.count("}") for s in SPELLINGS)
    texts = [f"QQ {s} ZZ" for s in SPELLINGS if "[U+" not in s]
    Path("refs.bib").write_text(
        "".join(
            f"@misc{{k{n}, key = {{{n:05}}}, note = {{{' '.join(texts[n : n + 50])}}}}}\n"
            for n in range(0, len(texts), 50)
        )
    )
    wanted = marked(compiled(UNBROKEN + "\n\n".join(texts)))
    found = marked(compiled(UNBROKEN + r"\nocite{*}", program))
    assert [text for text, a, b in zip(texts, wanted, found, strict=True) if a != b] == []


@pytest.mark.parametrize(
    "template",
    [
        "<< text >>",
        "<< text | safe >>",
        "<< [text] | join >>",
        "<< ('' | prose) ~ text >>",
        "<< ('' | prose) + text >>",
        "<< ('{}' | key).replace('--', text) >>",
        r"<< '5% & \\x' >>",
    ],
)
def test_a_latex_template_escapes_what_its_writer_forgot(template):
    source = LATEX.from_string(template).render(text=r"5% & \x")
    assert source == r"5{\%} {\&} {\textbackslash}x"
