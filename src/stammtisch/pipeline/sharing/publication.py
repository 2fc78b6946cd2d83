"""The ZIP of a public kit, made in memory."""

from dataclasses import dataclass

from stammtisch.base.messages import Message
from stammtisch.base.terms import PartName
from stammtisch.export.archive import zipped
from stammtisch.export.publication.licences import Licence
from stammtisch.kit.findings import Finding
from stammtisch.pipeline.making import BuiltKit, Progress, make, quietly
from stammtisch.pipeline.sharing.members import members_of
from stammtisch.pipeline.sharing.public import PublicKit
from stammtisch.pipeline.sharing.source import refuse_if_failed
from stammtisch.pipeline.sharing.thread_test import make_thread_test, weight_notices


@dataclass(frozen=True)
class Publication:
    """`findings` leave out the warnings on lids that the sharer did not ask for, which have a notice."""

    archive: bytes
    kit: BuiltKit
    findings: tuple[Finding, ...]
    notices: tuple[Message, ...]


def publish(
    public: PublicKit, name: str, licence: Licence | None, progress: Progress = quietly
) -> Publication:
    kit = make(public.request, progress)
    refuse_if_failed(kit.manifest.checks, name)
    thread_test = make_thread_test(kit)
    progress(Message("progress.writing", format="ZIP"))
    archive = zipped(members_of(kit, thread_test, public, licence))
    added = {spare.part for spare in kit.manifest.spares if public.has_added_spares}
    doubts = [each for each in kit.manifest.checks if each.subject in added and each.status != "pass"]
    notices = (
        *map(_doubt_of_a_spare, doubts),
        *weight_notices(thread_test),
        *([] if licence else [Message("share.no_licence")]),
    )
    return Publication(
        archive, kit, tuple(each for each in kit.manifest.checks if each not in doubts), notices
    )


def _doubt_of_a_spare(finding: Finding) -> Message:
    means = Message(f"checks.{finding.name}.{finding.aspect}.means")
    return Message("share.doubtful_spare", spare=PartName(finding.subject), means=means)
