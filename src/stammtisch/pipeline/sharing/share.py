"""`share`: from a kit's folder or a recipe to one ZIP for a model site."""

import os
from dataclasses import dataclass
from pathlib import Path

from stammtisch.base.messages import Message
from stammtisch.formats.listing.licences import read_licence
from stammtisch.joints.screw.spare_lids import lid_choices
from stammtisch.kit.findings import Finding
from stammtisch.pipeline.making import Progress, quietly, start_parts
from stammtisch.pipeline.sharing.public import for_everybody
from stammtisch.pipeline.sharing.publication import publish
from stammtisch.pipeline.sharing.source import read_source
from stammtisch.pipeline.store.pool import POOL


@dataclass(frozen=True)
class Shared:
    path: Path
    replaced_one: bool
    lids: tuple[str, ...]
    findings: tuple[Finding, ...]
    notices: tuple[Message, ...]


@POOL.stopped_by_ctrl_c()
def share(
    target: str | Path,
    parent: Path | None,
    licence: str | None,
    with_font: bool,
    progress: Progress = quietly,
) -> Shared:
    """The kit is made anew, so no file of its folder gets into the ZIP, except the font on request."""
    named = None if licence is None else read_licence(licence)
    source = read_source(target)
    archive = source.archive_in(parent)
    archive.refuse_if_unwritable()
    public = for_everybody(source.request, with_font)
    start_parts(public.request)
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
    return Shared(path, replaced_one, lids, publication.findings, notices)
