"""Build the public version of a kit, and pack it into a ZIP."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from stammtisch.base.message_arguments import PartName
from stammtisch.base.messages import Message
from stammtisch.base.zip_files import zipped
from stammtisch.engine.cache import CACHE
from stammtisch.engine.workers import stopping_workers_on_ctrl_c
from stammtisch.formats.export import Export
from stammtisch.formats.listing import file_names
from stammtisch.formats.listing.licences import Licence, read_licence
from stammtisch.formats.listing.text import Listing
from stammtisch.formats.table import FORMATS, collect_files
from stammtisch.joints.screw.lid_advice import lid_choices
from stammtisch.kit.files import RECIPE_FILE, RECIPE_ZIP
from stammtisch.kit.findings import Finding
from stammtisch.pipeline.making import BuiltKit, Progress, make, quietly
from stammtisch.pipeline.parts import start_parts
from stammtisch.pipeline.sharing.public import PublicKit, make_public
from stammtisch.pipeline.sharing.source import read_source, refuse_if_failed
from stammtisch.pipeline.sharing.thread_test import make_thread_test, weight_notices


@dataclass(frozen=True)
class SharedArchive:
    path: Path
    replaced_one: bool
    lids: tuple[str, ...]
    findings: tuple[Finding, ...]
    notices: tuple[Message, ...]


@dataclass(frozen=True)
class Publication:
    """A public kit and its ZIP. Warnings on automatically added lids are in `notices`, not `findings`."""

    archive: bytes
    kit: BuiltKit
    findings: tuple[Finding, ...]
    notices: tuple[Message, ...]


@stopping_workers_on_ctrl_c()
def share_kit(
    target: str | Path,
    parent: Path | None,
    licence: str | None,
    with_font: bool,
    progress: Progress = quietly,
) -> SharedArchive:
    """Rebuild a kit and write its ZIP. No file of its folder is copied, except the font on request."""
    named = None if licence is None else read_licence(licence)
    source = read_source(target)
    archive = source.archive_in(parent)
    archive.refuse_if_unwritable()
    public = make_public(source.request, with_font)
    for request in (public.request, *public.thread_tests[:1]):
        start_parts(request.plan.parts, request.settings.inlay)
    source.check()
    left_out = list(source.edits_left_out())
    publication = publish(public, source.request.name, named, progress)
    kit, path = publication.kit, archive.path
    replaced_one = os.path.lexists(path)
    archive.write(publication.archive)
    notices = (
        *public.notices,
        *([] if public.is_recalibrated else source.improvements(kit)),
        *left_out,
        *public.request.notices,
        *kit.plate_notices,
        *publication.notices,
    )
    lids = tuple(lid.number for lid in lid_choices(kit.manifest))
    return SharedArchive(path, replaced_one, lids, publication.findings, notices)


def publish(
    public: PublicKit, name: str, licence: Licence | None, progress: Progress = quietly
) -> Publication:
    """Make and check a public kit, and pack its ZIP in memory."""
    kit = make(public.request, progress)
    refuse_if_failed(kit.manifest.checks, name)
    thread_test = make_thread_test(public.thread_tests)
    progress(Message("progress.writing", format="ZIP"))
    archive = zipped(members_of(kit, thread_test, public, licence))
    added = {spare.part for spare in kit.manifest.spares if public.has_added_spares}
    spare_warnings = [each for each in kit.manifest.checks if each.subject in added and each.status != "pass"]
    notices = (
        *map(_spare_notice, spare_warnings),
        *weight_notices(thread_test),
        *([] if licence else [Message("share.no_licence")]),
    )
    findings = tuple(each for each in kit.manifest.checks if each not in spare_warnings)
    return Publication(archive, kit, findings, notices)


def _spare_notice(finding: Finding) -> Message:
    means = Message(f"checks.{finding.name}.{finding.aspect}.means")
    return Message("share.doubtful_spare", spare=PartName(finding.subject), means=means)


@CACHE.pinned()
def members_of(
    kit: BuiltKit, thread_test: BuiltKit | None, public: PublicKit, licence: Licence | None
) -> dict[str, bytes]:
    """Return every file of the ZIP by its path."""
    test = _export_renamed(thread_test, f"{file_names.THREAD_TEST}_") if thread_test else None
    export = replace(_export_renamed(kit), thread_test=test)
    listing = Listing(export, licence, public.has_font)
    artwork = {file.path_in_kit: file.data for file in public.artwork}
    members = {
        file_names.MARKDOWN_LISTING_FILE: listing.markdown().encode(),
        file_names.HTML_LISTING_FILE: listing.web_page().encode(),
        file_names.SUMMARY_FILE: listing.short_summary().encode(),
        RECIPE_ZIP: zipped({RECIPE_FILE: public.recipe_text.encode(), **artwork}),
        **collect_files(writer.shared_files(export) for writer in FORMATS.values()),
    }
    if licence:
        statement = licence.statement(export.settings.language, public.has_font)
        members[file_names.LICENCE_FILE] = f"{statement}\n".encode()
    return dict(sorted(members.items()))


def _export_renamed(kit: BuiltKit, prefix: str = "") -> Export:
    return replace(kit, manifest=file_names.renamed(kit.manifest, prefix)).for_export()
