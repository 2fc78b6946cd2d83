"""Run the `thread` command: measure the threads of some files, judge a pair, and write a widened one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from stammtisch.base.errors import InputError
from stammtisch.base.messages import Message
from stammtisch.cli.outcome import Outcome
from stammtisch.cli.terminal import say, tell
from stammtisch.joints.screw.finding.standards import iso_size
from stammtisch.joints.screw.pairs import Fit, Judgement, centring_amount
from stammtisch.pipeline.threads import descriptions, writing
from stammtisch.pipeline.threads.fitting import (
    Listed,
    Pair,
    find_pair,
    list_threads,
    range_of_widening,
    threads_to_change,
    widened_file,
)
from stammtisch.pipeline.threads.reading import ThreadedFile, open_file, read_threads

_DECIMALS, _AXIS_DECIMALS = 3, 5


@dataclass(frozen=True)
class Widening:
    """What to change and where to write it. Without an `amount`, the pair's fit decides that."""

    amount: float | None
    number: int | None
    output: Path | None
    force: bool


def run(paths: Sequence[Path], layer_height: float, widening: Widening | None, outcome: Outcome) -> None:
    """Do the command's work, and add what it finds to the outcome. Raises InputError if it is refused."""
    if widening and widening.output:
        writing.check_output(widening.output, paths, widening.force)
    files = [read_threads(each) for each in [open_file(path) for path in paths]]
    listed = list_threads(files)
    pair = find_pair(listed)
    judgement = pair.judged(layer_height) if pair else None
    if widening and judgement and not judgement.fit:
        tell("note", Message("threads.not_written"))
    elif widening:
        _show_threads(listed, outcome)
        targets = threads_to_change(listed, pair, widening.number)
        amount = widening.amount
        if amount is None:
            fit = judgement.fit if pair and judgement and targets[0] in pair else None
            amount = _fitting_amount(fit, layer_height)
        widened = _write(targets, amount, paths, widening, outcome)
        listed = list_threads([widened if each is targets[0].file else each for each in files])
        if pair:
            pair = Pair(*(listed[each.number - 1] for each in pair))
            judgement = pair.judged(layer_height)
    _show_threads(listed, outcome)
    if pair and judgement:
        _show_pair(pair, judgement, layer_height, outcome, advises=not widening)


def _fitting_amount(fit: Fit | None, layer_height: float) -> float:
    if fit is None:
        raise InputError(Message("threads.fit_needs_a_pair"))
    if (amount := centring_amount(fit, layer_height)) is None:
        raise InputError(Message("threads.no_amount_fits"))
    return amount


def _write(
    targets: Sequence[Listed], amount: float, paths: Sequence[Path], widening: Widening, outcome: Outcome
) -> ThreadedFile:
    """Widen the targets, write their file anew, and return it."""
    output = widening.output or writing.default_output(Path(targets[0].file.name))
    writing.check_output(output, paths, widening.force)
    widened = replace(widened_file(targets, amount), name=str(output))
    writing.write_mesh(widened.mesh, output)
    outcome.report |= {"widened": amount, "output": str(output)}
    if not outcome.as_json:
        key = "threads.written" if amount >= 0 else "threads.narrowed"
        say(Message(key, file=output, amount=abs(amount), numbers=[each.number for each in targets]))
        say("")
    return widened


def _show_threads(listed: Sequence[Listed], outcome: Outcome) -> None:
    outcome.report["threads"] = list(map(_as_json, listed))
    if outcome.as_json:
        return
    for number, file, thread in listed:
        title = descriptions.title_of(thread)
        say(Message("threads.heading", number=number, file=file.name, title=title), "bold")
        say(f"  {descriptions.sizes_of(thread)}")
        say(f"  {descriptions.place_of(thread)}")
    say("")


def _as_json(listed: Listed) -> dict[str, object]:
    thread, size = listed.thread, iso_size(listed.thread)
    return {
        "file": listed.file.name,
        "internal": thread.internal,
        **{name: round(getattr(thread, name), _DECIMALS) for name in ("major", "minor", "pitch")},
        "starts": thread.starts,
        "hand": thread.hand,
        "length": round(thread.length, _DECIMALS),
        "origin": [round(each, _DECIMALS) + 0.0 for each in thread.origin],
        "axis": [round(each, _AXIS_DECIMALS) + 0.0 for each in thread.axis],
        "iso": size and str(size),
        "wall": round(thread.wall, _DECIMALS),
    }


def _show_pair(
    pair: Pair, judgement: Judgement, layer_height: float, outcome: Outcome, advises: bool
) -> None:
    fit = judgement.fit
    if fit:
        outcome.report["clearance"] = round(fit.clearance, _DECIMALS)
    if not outcome.as_json:
        say(descriptions.verdict_on(pair, judgement), "bold")
    if fit and judgement.passed and not outcome.as_json:
        figures = descriptions.figures_of(fit), descriptions.describe_window(fit)
        for line in (*figures, *descriptions.assumptions(pair, layer_height)):
            say(f"  {line}")
    outcome.add_findings(pair.nut.file.name, judgement.findings)
    outcome.report["passed"] = judgement.passed
    if fit and advises and judgement.verdict != "good" and not outcome.as_json:
        say(_advice(pair, centring_amount(fit, layer_height)), "bold")


def _advice(pair: Pair, amount: float | None) -> Message:
    """Advise the flags that fix the pair, on a part whose wall allows it."""
    if not amount:
        return Message("threads.no_amount_fits" if amount is None else "threads.is_centred")
    for each, key in ((pair.nut, "threads.fit_the_nut"), (pair.post, "threads.fit_the_post")):
        least, most = range_of_widening([each.thread])
        if least <= amount <= most:
            return Message(key, amount=amount, number=each.number)
    return Message("threads.no_room", amount=amount)
