"""`share`: from a kit's folder or a recipe to one ZIP for a model site."""

import os
from dataclasses import dataclass
from pathlib import Path

from stammtisch.base.atomic import write_atomically
from stammtisch.base.errors import WriteError
from stammtisch.base.messages import Message
from stammtisch.export.archive import zipped
from stammtisch.export.lids import lid_choices
from stammtisch.export.publication.licences import Licence, read_licence
from stammtisch.kit.findings import Finding
from stammtisch.pipeline.making import Progress, make, quietly, start_parts
from stammtisch.pipeline.sharing.members import members_of
from stammtisch.pipeline.sharing.public import for_everybody
from stammtisch.pipeline.sharing.source import read_source, refuse_if_failed
from stammtisch.pipeline.sharing.thread_test import make_thread_test, weight_notices
from stammtisch.pipeline.store.parts import STORE


@dataclass(frozen=True)
class Shared:
    """`findings` leave out the warnings on lids that the sharer did not ask for, which have a notice."""

    path: Path
    replaced_one: bool
    lids: tuple[str, ...]
    findings: tuple[Finding, ...]
    notices: tuple[Message, ...]


@STORE.pool.stopped_by_ctrl_c()
def share(
    target: str | Path,
    parent: Path | None,
    licence: str | None,
    with_font: bool,
    progress: Progress = quietly,
) -> Shared:
    """The kit is made anew, so nothing of its folder gets into the ZIP but its artwork."""
    named = None if licence is None else read_licence(licence)
    source = read_source(target)
    public = for_everybody(source.request, with_font)
    start_parts(public.request)
    source.check()
    left_out = list(source.edits_left_out())
    kit = make(public.request, progress)
    refuse_if_failed(kit.manifest.checks, source.name)
    thread_test = make_thread_test(kit)
    progress(Message("progress.writing", format="ZIP"))
    members = members_of(kit, thread_test, public, named)
    path = source.archive_in(parent)
    replaced_one = os.path.lexists(path)
    _write(path, zipped(members))
    added = {spare.part for spare in kit.manifest.spares if public.has_added_spares}
    doubts = [each for each in kit.manifest.checks if each.subject in added and each.status != "pass"]
    notices = (
        *public.notices,
        *([] if public.is_recalibrated else source.improvements(kit)),
        *left_out,
        *public.request.notices,
        *kit.plate_notices,
        *map(_doubt_of_a_spare, doubts),
        *weight_notices(thread_test),
        *_licence_notices(named),
    )
    findings = tuple(each for each in kit.manifest.checks if each not in doubts)
    return Shared(
        path, replaced_one, tuple(lid.number for lid in lid_choices(kit.manifest)), findings, notices
    )


def _doubt_of_a_spare(finding: Finding) -> Message:
    means = Message(f"checks.{finding.name}.{finding.aspect}.means")
    return Message("share.doubtful_spare", spare=finding.subject, means=means)


def _licence_notices(licence: Licence | None) -> list[Message]:
    return [] if licence else [Message("share.no_licence")]


def _write(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, data, keeps_hard_links=False)
    except OSError as error:
        kind = "share.not_replaced" if os.path.isfile(path) else "share.not_written"  # noqa: PTH113
        raise WriteError(Message(kind, path=path, cause=error.strerror or str(error))) from None
