"""What the worker process is asked for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from stammtisch.base.messages import Language, Message, Phrasebook, Translatable
from stammtisch.base.safe_writing import zipped
from stammtisch.drawing.stage import Stage
from stammtisch.formats.listing.licences import read_licence
from stammtisch.formats.part_lists import part_title, shopping_list, title_of_kind
from stammtisch.formats.table import FORMATS
from stammtisch.kit.manifest import Manifest
from stammtisch.measuring.mesh_files import stl_bytes
from stammtisch.measuring.meshes import without_inlays
from stammtisch.pipeline.exporting import files_of
from stammtisch.pipeline.making import BuiltKit, make
from stammtisch.pipeline.request import Request
from stammtisch.pipeline.sharing.public import make_public
from stammtisch.pipeline.sharing.share import publish
from stammtisch.pipeline.sharing.source import shareable
from stammtisch.studio.words import LANGUAGES
from stammtisch.studio.work.section import Section, section_of
from stammtisch.studio.work.views import Views, views_of


@dataclass(frozen=True)
class Download:
    name: str
    data: bytes
    notices: tuple[Translatable, ...] = ()


@dataclass(frozen=True)
class Snapshot:
    """What the page shows. `parts` go by their addresses, and `titles` by the name of a part or a series."""

    manifest: Manifest
    views: Views
    parts: Mapping[str, Download]
    titles: Mapping[Language, Mapping[str, str]]
    section: Section | None
    shopping: tuple[Message, ...]
    plate_notices: tuple[Message, ...]


def part_address(part: str, is_inlay: bool = False) -> str:
    return f"{'inlays' if is_inlay else 'parts'}/{part}.stl"


def file_name(part: str, is_inlay: bool = False) -> str:
    return f"{part}-inlay.stl" if is_inlay else f"{part}.stl"


def snapshot(request: Request) -> Snapshot:
    built = make(request)
    manifest = built.manifest
    return Snapshot(
        manifest,
        views_of(Stage(manifest, built.meshes)),
        dict(_parts(built)),
        {language: _titles(built, language) for language in LANGUAGES},
        section_of(manifest, without_inlays(built.meshes)),
        tuple(shopping_list(manifest, request.plan.dice)),
        built.plate_notices,
    )


def archive(request: Request) -> Download:
    """The files that `build` would write, in a folder of the kit's name."""
    files = files_of(make(request), set(FORMATS))
    members = {f"{request.name}/{path}": data for path, data in files.items()}
    return Download(f"{request.name}.zip", zipped(members))


def shared_archive(request: Request, licence: str | None, with_font: bool) -> Download:
    """What `share` would write."""
    public = make_public(shareable(request), with_font)
    publication = publish(public, request.name, read_licence(licence) if licence else None)
    notices = (*public.notices, *publication.notices)
    return Download(f"{request.name}-shared.zip", publication.archive, notices)


def _parts(built: BuiltKit) -> Iterator[tuple[str, Download]]:
    for name, (body, *inlays) in built.meshes.items():
        yield part_address(name), Download(file_name(name), stl_bytes(body))
        for inlay in inlays:
            yield (
                part_address(name, is_inlay=True),
                Download(file_name(name, is_inlay=True), stl_bytes(inlay)),
            )


def _titles(built: BuiltKit, language: Language) -> dict[str, str]:
    """As the guide has them."""
    request = replace(built.request, settings=built.request.settings.changed(language=language))
    guide, phrases = replace(built, request=request).guide, Phrasebook("guide", language)
    parts = built.manifest.parts
    titles = {part.kind: title_of_kind(part.kind, guide, phrases) for part in parts}
    titles |= {part.name: part_title(part, guide, phrases) for part in parts}
    replaced = {copy.id: copy.part for copy in built.manifest.assembly}
    for spare in built.manifest.spares:
        title = titles[replaced[spare.replaces]]
        titles[spare.part] = Message("studio.spare_title", part=title, clearance=spare.clearance).translate(
            language
        )
    return titles
