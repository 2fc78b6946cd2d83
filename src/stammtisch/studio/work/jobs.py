"""The jobs that the worker process runs: build a kit for the page, or pack it as a ZIP."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from stammtisch.base.messages import Language, Message, Translatable
from stammtisch.base.zip_files import zipped
from stammtisch.drawing.stage import Stage
from stammtisch.formats.listing.licences import read_licence
from stammtisch.formats.part_lists import shopping_list
from stammtisch.formats.table import FORMATS
from stammtisch.kit.colours import Role
from stammtisch.kit.manifest import Manifest
from stammtisch.measuring.mesh_files import stl_bytes
from stammtisch.measuring.meshes import without_inlays
from stammtisch.pipeline.exporting import files_of
from stammtisch.pipeline.making import BuiltKit, make
from stammtisch.pipeline.request import Request
from stammtisch.pipeline.sharing.public import make_public
from stammtisch.pipeline.sharing.share import publish
from stammtisch.pipeline.sharing.source import shareable
from stammtisch.studio.words import LANGUAGES, Wording, titles_in_catalogues
from stammtisch.studio.work.section import Section, section_of
from stammtisch.studio.work.views import Views, views_of


@dataclass(frozen=True)
class Download:
    name: str
    data: bytes
    notices: tuple[Translatable, ...] = ()


@dataclass(frozen=True)
class Snapshot:
    """What the page shows of a kit. `parts` are keyed by URL path, `titles` as `Wording` takes them."""

    manifest: Manifest
    views: Views
    parts: Mapping[str, Download]
    titles: Mapping[Language, Mapping[str, str]]
    section: Section | None
    shopping: tuple[Message, ...]
    plate_notices: tuple[Message, ...]
    offers: tuple[Message, ...]


def part_address(part: str, is_inlay: bool = False) -> str:
    return f"{'inlays' if is_inlay else 'parts'}/{part}.stl"


def file_name(part: str, is_inlay: bool = False) -> str:
    return f"{part}-inlay.stl" if is_inlay else f"{part}.stl"


def snapshot(request: Request) -> Snapshot:
    """Build a kit, and return what the page shows of it."""
    built = make(request)
    manifest = built.manifest
    return Snapshot(
        manifest,
        views_of(Stage(manifest, built.meshes)),
        dict(_part_downloads(built)),
        {language: titles_of(built, language) for language in LANGUAGES},
        section_of(manifest, without_inlays(built.meshes)),
        tuple(shopping_list(manifest, request.plan.dice)),
        built.plate_notices,
        (*request.settings.offers(), *built.offers),
    )


def archive(request: Request) -> Download:
    """Return a ZIP of the files that `build` would write, but with a guide that names no command."""
    files = files_of(make(request), set(FORMATS), in_studio=True)
    members = {f"{request.name}/{path}": data for path, data in files.items()}
    return Download(f"{request.name}.zip", zipped(members))


def shared_archive(request: Request, licence: str | None, with_font: bool) -> Download:
    """Return the ZIP that `share` would write."""
    public = make_public(shareable(request), with_font)
    publication = publish(public, request.name, read_licence(licence) if licence else None)
    notices = (*public.notices, *publication.notices)
    return Download(f"{request.name}-shared.zip", publication.archive, notices)


def _part_downloads(built: BuiltKit) -> Iterator[tuple[str, Download]]:
    for name, meshes in built.meshes.items():
        for index, mesh in enumerate(meshes):
            is_inlay = index > 0
            yield part_address(name, is_inlay), Download(file_name(name, is_inlay), stl_bytes(mesh))


def titles_of(built: BuiltKit, language: Language) -> dict[str, str]:
    """Return the titles of the parts, series and roles, as the guide has them in a language."""
    request = replace(built.request, settings=built.request.settings.changed(language=language))
    own, manifest = replace(built, request=request).guide.part_names, built.manifest
    titles = titles_in_catalogues(request.game.name, language) | dict(own)
    for role in {part.role for part in manifest.parts} - {part.kind for part in manifest.parts} - {Role.CUP}:
        kinds = dict.fromkeys(part.kind for part in manifest.parts if part.role == role)
        titles[str(role)] = ", ".join(titles.get(kind, kind) for kind in kinds)
    say = Wording(language, titles=titles)
    # Copies of one part look alike, so they need no names of their own.
    titles |= {copy.id: say.part(copy.part) for copy in manifest.assembly if say.part(copy.id) == copy.id}
    for spare in manifest.spares:
        titles[spare.part] = say("spare_title", part=say.part(spare.replaces), clearance=spare.clearance)
    return titles
