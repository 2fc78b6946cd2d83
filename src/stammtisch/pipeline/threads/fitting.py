"""Choose the pair among some files' threads and the threads to change, and change them."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from stammtisch.base.errors import GeometryError, InputError
from stammtisch.base.messages import Message
from stammtisch.base.sizes import rounded_down
from stammtisch.joints.screw.finding.thread import Thread
from stammtisch.joints.screw.finding.tracing import trace_thread
from stammtisch.joints.screw.pairs import Judgement, check_match, judge
from stammtisch.joints.screw.widening import widen
from stammtisch.measuring.meshes import Mesh, weld
from stammtisch.pipeline.threads.limits import MAX_WIDENING
from stammtisch.pipeline.threads.reading import ThreadedFile
from stammtisch.printing.process import REFERENCE_PROCESS
from stammtisch.printing.rules import CLEARANCE_STEP

# Slicers narrow their lines to fit a thin wall, so two widths of the nozzle still print as two lines.
MIN_WALL = 2 * REFERENCE_PROCESS.nozzle


class Listed(NamedTuple):
    """A thread with its file, and its number among the threads of all files."""

    number: int
    file: ThreadedFile
    thread: Thread


class Pair(NamedTuple):
    """Two threads that are meant to mate. They are a post and a nut, if the files have one of each."""

    post: Listed
    nut: Listed

    def judged(self, layer_height: float) -> Judgement:
        return judge(self.post.thread, self.nut.thread, self.nut.file.name, layer_height)


def list_threads(files: Sequence[ThreadedFile]) -> list[Listed]:
    threads = ((file, thread) for file in files for thread in file.threads)
    return [Listed(number, *each) for number, each in enumerate(threads, start=1)]


def find_pair(listed: Sequence[Listed]) -> Pair | None:
    """Return the most alike threads of two files, or else one file's only two if they are of a size."""
    first = [each for each in listed if each.file is listed[0].file]
    if others := listed[len(first) :]:
        return min((_post_first(*each) for each in product(first, others)), key=_unlikeness)
    pair = _post_first(*listed) if len(listed) == 2 else None
    return pair if pair and not _unlikeness(pair)[0] else None


def _post_first(*threads: Listed) -> Pair:
    return Pair(*sorted(threads, key=lambda each: each.thread.internal))


def _unlikeness(pair: Pair) -> tuple[float, float]:
    post, nut = pair.post.thread, pair.nut.thread
    faults = sum(each.status == "fail" for each in check_match(post, nut, ""))
    return faults if post.internal != nut.internal else float("inf"), abs(nut.major - post.major)


def threads_to_change(listed: Sequence[Listed], pair: Pair | None, number: int | None) -> list[Listed]:
    """Return the thread of this number, or else the pair's nut, all nuts, or all posts if there is no nut."""
    if number is None:
        return [pair.nut] if pair else [each for each in listed if each.thread.internal] or list(listed)
    if not 1 <= number <= len(listed):
        raise InputError(
            Message("threads.no_such_number", number=number, numbers=[each.number for each in listed])
        )
    return [listed[number - 1]]


def range_of_widening(threads: Sequence[Thread]) -> tuple[float, float]:
    """Return the least and the most clearance that can be added. The most leaves a wall that prints."""
    least = -rounded_down(min(MAX_WIDENING, *(each.depth for each in threads)), CLEARANCE_STEP)
    most = min(MAX_WIDENING, *(each.wall - MIN_WALL for each in threads))
    return least, max(rounded_down(most, CLEARANCE_STEP), 0)


def widened_file(targets: Sequence[Listed], amount: float) -> ThreadedFile:
    """Return the targets' file with them widened and measured again. Raises InputError for a thin wall."""
    file, threads = targets[0].file, [each.thread for each in targets]
    _check_amount(file.name, threads, amount)
    mesh, measured = file.mesh, {thread: thread for thread in file.threads}
    for thread in threads:
        # The triangles have new numbers after each change, so the thread is traced anew.
        mesh = widen(mesh, thread if mesh is file.mesh else _traced(mesh, thread), amount)
        measured[thread] = _traced(mesh, thread.widened(amount))
    if weld(file.mesh.triangles).is_closed and not weld(mesh.triangles).is_closed:
        raise GeometryError(f"widening the thread of {file.name} opened its mesh")
    return ThreadedFile(file.name, mesh, tuple(measured.values()))


def _check_amount(name: str, threads: Sequence[Thread], amount: float) -> None:
    (least, most), thinnest = range_of_widening(threads), min(threads, key=lambda each: each.wall)
    if amount > most and most < MAX_WIDENING:
        instead = Message("threads.change_the_post" if thinnest.internal else "threads.change_the_nut")
        about = {"file": name, "wall": thinnest.wall, "amount": amount, "least": MIN_WALL, "instead": instead}
        raise InputError(Message("threads.thin_wall" if most else "threads.no_wall", most=most, **about))
    if not least <= amount <= most:
        raise InputError(Message("threads.out_of_range", amount=amount, least=least, most=most))


def _traced(mesh: Mesh, expected: Thread) -> Thread:
    if (thread := trace_thread(mesh, expected.helix_from_its_middle)) is None:
        raise GeometryError("a thread was lost when it was widened")
    return thread
