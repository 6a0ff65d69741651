"""`smart-verify prove --file FILE`: a claim on each line, on all cores."""

import shlex
from argparse import Namespace
from concurrent.futures import as_completed
from typing import TYPE_CHECKING

from verify.cli.decisions import STATUS, record, save
from verify.cli.output import Output
from verify.cli.workers import pool_size, worker_pool
from verify.formats.errors import InputError
from verify.formats.saving import expect_writable

if TYPE_CHECKING:
    from verify.certified.claims import Decision
    from verify.formats.claim_lists import Entry


def prove_file(arguments: Namespace) -> Output:
    from verify.reports import claim_files
    from verify.reports.files import expect_report, write_report

    entries, folder, on = _entries(arguments), arguments.certificate, arguments.on or []
    if arguments.report is not None:
        expect_report(arguments.report)
    if folder is not None:
        folder.mkdir(parents=True, exist_ok=True)
        for entry in entries:
            expect_writable(folder / f"{entry.id}.json")
    decisions = _decisions(entries, on, arguments)

    explain, latex = arguments.explain or arguments.format, arguments.format == "latex"
    texts = [decision.explain(latex) if explain else str(decision) for decision in decisions]
    counts = claim_files.tally(decisions)
    notes = [", ".join(f"{count} {verdict}" for verdict, count in counts.items()) + "."]
    if arguments.report is not None:
        name = "./" * (not arguments.file.suffix) + arguments.file.name  # unlike any suite's
        results = [claim_files.result(name, *pair) for pair in zip(entries, decisions, strict=True)]
        command = shlex.join(["smart-verify", "prove", "--file", name, *["--on"] * bool(on), *on])
        write_report(arguments.report, results, command)
        notes.append(f"Wrote {arguments.report}.")
    body = "\n\n".join(texts) if latex else claim_files.listing(entries, texts)
    rows = [
        {"id": entry.id, "line": entry.line, **record(decision)}
        | ({"explanation": text} if explain else {})
        for entry, decision, text in zip(entries, decisions, texts, strict=True)
    ]
    verdict = next(word for word in ("refuted", "undecided", "proved") if counts[word])
    text = "\n".join([body, *("% " * latex + " ".join(note.splitlines()) for note in notes)])
    return Output(text, {"verdict": verdict, "claims": rows, "summary": counts}, STATUS[verdict])


def _entries(arguments: Namespace) -> list["Entry"]:
    """Every line is parsed before any is tried."""
    from verify.certified.claims import closed_range
    from verify.checker.language.parser import parse_claim
    from verify.formats.claim_lists import read_claims

    on = arguments.on and closed_range(*arguments.on)
    try:
        entries = read_claims(arguments.file)
    except InputError as error:
        raise InputError(f"{arguments.file}: {error}") from None
    for entry in entries:
        try:
            parse_claim(entry.claim, on)
        except InputError as error:
            hint = "" if set(entry.claim) & set("<=>≤≥") else " (a title or a note begins with #)"
            raise InputError(f"{arguments.file}: line {entry.line}, {error}{hint}") from None
    return entries


def _decisions(entries: list["Entry"], on: list[str], arguments: Namespace) -> list["Decision"]:
    """Each certificate is saved as it comes, so that an interruption loses little."""
    from tqdm import tqdm

    from verify.certified.claims import prove

    with worker_pool(min(pool_size(arguments.jobs), len(entries))) as pool:
        tasks = {pool.submit(prove, entry.claim, *on): entry for entry in entries}
        bar = tqdm(
            as_completed(tasks), total=len(tasks), unit="claim", delay=1, leave=False, disable=None
        )
        for task in bar:
            if arguments.certificate is not None:
                save(task.result(), arguments.certificate / f"{tasks[task].id}.json")
        return [task.result() for task in tasks]
