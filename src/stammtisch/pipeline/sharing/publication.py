"""The ZIP of a public kit, made in memory."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from stammtisch.base import frames
from stammtisch.base.message_arguments import PartName
from stammtisch.base.messages import Message
from stammtisch.base.safe_writing import zipped
from stammtisch.drawing.stage import Stage
from stammtisch.formats.guide.document import guide_pdf
from stammtisch.formats.guide.edition import Edition
from stammtisch.formats.listing import file_names
from stammtisch.formats.listing.licences import Licence
from stammtisch.formats.listing.text import Listing
from stammtisch.formats.png import published_pictures
from stammtisch.formats.step import part_steps
from stammtisch.formats.threemf import PLATE_LAYOUTS
from stammtisch.kit.files import GUIDE_FILE, RECIPE_FILE, RECIPE_ZIP, step_file
from stammtisch.kit.findings import Finding
from stammtisch.kit.plates import Plate
from stammtisch.kit.records import Placement
from stammtisch.pipeline.exporting import guide_of, stl_files
from stammtisch.pipeline.making import BuiltKit, Progress, make, quietly
from stammtisch.pipeline.sharing.public import PublicKit
from stammtisch.pipeline.sharing.source import refuse_if_failed
from stammtisch.pipeline.sharing.thread_test import make_thread_test, weight_notices
from stammtisch.pipeline.store.pool import POOL
from stammtisch.plates.arranging import arrange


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


def members_of(
    kit: BuiltKit, thread_test: BuiltKit | None, public: PublicKit, licence: Licence | None
) -> dict[str, bytes]:
    settings, dice, guide, title = kit.request.settings, kit.request.plan.dice, guide_of(kit), kit.title
    stage, test = Stage(file_names.renamed(kit.manifest), kit.meshes), None
    step_jobs = [(stage, kit.start_step())]
    if thread_test:
        test = Stage(
            file_names.renamed(thread_test.manifest, f"{file_names.THREAD_TEST}_"), thread_test.meshes
        )
        step_jobs.append((test, POOL.submit(partial(part_steps, thread_test.solids), urgent=True)))

    listing = Listing(stage, settings, dice, guide, test, licence, public.has_font)
    artwork = {file.path_in_kit: file.data for file in public.artwork}
    members = {
        file_names.MARKDOWN_LISTING_FILE: listing.markdown().encode(),
        file_names.HTML_LISTING_FILE: listing.web_page().encode(),
        file_names.SUMMARY_FILE: listing.short_summary().encode(),
        GUIDE_FILE: guide_pdf(stage, settings, dice, guide, Edition(is_shared=True, thread_test=test)),
        RECIPE_ZIP: zipped({RECIPE_FILE: public.recipe_text.encode(), **artwork}),
        **published_pictures(stage),
        **stl_files(stage.manifest, stage.meshes),
    }
    if licence:
        members[file_names.LICENCE_FILE] = (
            f"{licence.statement(settings.language, public.has_font)}\n".encode()
        )
    for stem, plate in _plates(kit):
        members |= _in_each_layout(stem, plate, stage, title)
    if test:
        members |= stl_files(test.manifest, test.meshes)
        for stem, plate in _test_plates(test):
            members |= _in_each_layout(stem, plate, test, title)
    for owner, job in step_jobs:
        published = {step_file(part.name): part.step for part in owner.manifest.parts}
        for path, data in POOL.wait_for(job).items():
            members[published.get(path) or file_names.ASSEMBLY_FILE] = data
    return dict(sorted(members.items()))


def _plates(kit: BuiltKit) -> Iterator[tuple[str, Plate]]:
    """A spare gets one of its own, which keeps it together with its inlay."""
    manifest = kit.manifest
    for number, plate in enumerate(manifest.plates, start=1):
        yield file_names.plate_stem(number, plate, manifest), plate
    for part in (manifest.part(spare.part) for spare in manifest.spares):
        copy = Placement(id=part.name, part=part.name, matrix=frames.move())
        (plate,) = arrange([copy], [part], kit.request.settings)
        yield file_names.stem_of(part, manifest), plate


def _test_plates(test: Stage) -> Iterator[tuple[str, Plate]]:
    """Only the smallest beds need several."""
    plates = test.manifest.plates
    for number, plate in enumerate(plates, start=1):
        yield file_names.THREAD_TEST + (f"-{number}-of-{len(plates)}" if plates[1:] else ""), plate


def _in_each_layout(stem: str, plate: Plate, stage: Stage, title: str) -> dict[str, bytes]:
    return {
        file_names.published_plate_file(family, stem): layout(stage.manifest, plate, stage.meshes, title)
        for family, layout in PLATE_LAYOUTS.items()
    }
