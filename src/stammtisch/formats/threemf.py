"""Write plates as 3MF, in the two layouts that slicers understand. docs/reference/files.md says why."""

from collections.abc import Iterator, Mapping, Sequence
from xml.sax.saxutils import escape, quoteattr

import numpy as np

from stammtisch.base import frames
from stammtisch.base.names import printable
from stammtisch.base.sizes import Point
from stammtisch.base.version import GENERATOR
from stammtisch.base.zip_files import zipped
from stammtisch.drawing.stage import Stage
from stammtisch.formats.export import Export
from stammtisch.formats.listing import file_names
from stammtisch.kit.files import PLATE_FAMILIES, plate_file
from stammtisch.kit.manifest import Manifest
from stammtisch.kit.records import Placement, Plate, Spot
from stammtisch.measuring.meshes import Bodies, Mesh
from stammtisch.plates.arranging import arrange
from stammtisch.plates.prime_tower import tower_corner
from stammtisch.printing.beds import Area

_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
_CONTENT_TYPES = (
    '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>'
    '<Default Extension="config" ContentType="application/xml"/>'
    '<Default Extension="xml" ContentType="application/xml"/></Types>'
)
_RELATIONSHIPS = (
    '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
    '<Relationship Id="rel0" Target="/3D/3dmodel.model" '
    'Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>'
)
_CORE = "http://schemas.microsoft.com/3dmanufacturing/core/2015/02"
_SLIC3R = 'xmlns:slic3rpe="http://schemas.slic3r.org/3mf/2017/06"'
_CURA = 'xmlns:cura="http://software.ultimaker.com/xml/cura/3mf/2015/10"'
# Bambu Studio and OrcaSlicer look for this very prefix.
_MATERIALS = 'xmlns:m="http://schemas.microsoft.com/3dmanufacturing/material/2015/02"'

# A part's name, and the extruders of its body and its inlay.
_Variant = tuple[str, tuple[int, ...]]


def kit_files(export: Export) -> dict[str, bytes]:
    return {
        plate_file(family, number): layout(export.manifest, plate, export.stage.meshes, export.title)
        for family, layout in PLATE_LAYOUTS.items()
        for number, plate in enumerate(export.manifest.plates, start=1)
    }


def shared_files(export: Export) -> dict[str, bytes]:
    plates = list(_shared_plates(export))
    return {
        file_names.published_plate_file(family, stem): layout(kit.manifest, plate, kit.meshes, export.title)
        for family, layout in PLATE_LAYOUTS.items()
        for kit, stem, plate in plates
    }


def _shared_plates(export: Export) -> Iterator[tuple[Stage, str, Plate]]:
    """Yield each plate to publish, with the kit that it belongs to and the stem of its file name."""
    manifest = export.manifest
    for number, plate in enumerate(manifest.plates, start=1):
        yield export.stage, file_names.plate_stem(number, plate, manifest), plate
    # A spare gets its own plate, which keeps it together with its inlay.
    for part in (manifest.part(spare.part) for spare in manifest.spares):
        copy = Placement(id=part.name, part=part.name, matrix=frames.move())
        (plate,) = arrange([copy], [part], export.settings)
        yield export.stage, file_names.stem_of(part, manifest), plate
    if test := export.thread_test:
        count = len(test.manifest.plates)  # Only the smallest beds need several.
        for number, plate in enumerate(test.manifest.plates, start=1):
            yield test.stage, file_names.THREAD_TEST + (f"-{number}-of-{count}" if count > 1 else ""), plate


def prusa_plate(manifest: Manifest, plate: Plate, bodies: Bodies, title: str) -> bytes:
    """Return a PrusaSlicer 3MF: one object per part and colouring, with body and inlay as triangle ranges."""
    ids = {variant: number for number, variant in enumerate(_variants(plate), start=1)}
    objects, config = [], []
    for (name, extruders), object_id in ids.items():
        objects.append(_object_xml(object_id, name, _mesh_xml(bodies[name], manifest.part(name).middle)))
        volumes, first = [], 0
        for mesh, values in zip(bodies[name], _body_settings(name, extruders), strict=True):
            last = first + len(mesh.faces) - 1
            settings = _settings_xml(values, 'type="volume" ')
            volumes.append(f'<volume firstid="{first}" lastid="{last}">{settings}</volume>')
            first = last + 1
        settings = _settings_xml({"name": name, "extruder": str(extruders[0])}, 'type="object" ')
        config.append(f'<object id="{object_id}">{settings}{"".join(volumes)}</object>')
    items = [_item_xml(ids[spot.part, spot.extruders], spot, manifest.printer.zero) for spot in plate.spots]
    model = _model_xml(_SLIC3R, {"slic3rpe:Version3mf": "1", "Title": title}, objects, items)
    metadata = {"Slic3r_PE_model.config": f"<config>{''.join(config)}</config>"}
    if plate.filament_changes:
        changes = _filament_changes_xml(plate, manifest.process.layer_height)
        metadata["Prusa_Slicer_custom_gcode_per_print_z.xml"] = changes
    if plate.tower:
        metadata["Prusa_Slicer_wipe_tower_information.xml"] = _tower_xml(Area(*plate.tower), plate, manifest)
    return _package(model, metadata)


def _tower_xml(patch: Area, plate: Plate, manifest: Manifest) -> str:
    x, y = np.subtract(tower_corner(patch, len(plate.filaments), manifest.process), manifest.printer.zero)
    return f'<wipe_tower_information bed_idx="0" position_x="{x:g}" position_y="{y:g}" rotation_deg="0"/>'


def _filament_changes_xml(plate: Plate, layer_height: float) -> str:
    (extruder,) = plate.filaments
    # The slicer changes filament before the layer whose top is at print_z.
    codes = "".join(
        f'<code print_z="{each.height + layer_height:g}" type="0" extruder="{extruder}" '
        f'color="{each.colour}" extra="" gcode="M600"/>'
        for each in plate.filament_changes
    )
    return f'<custom_gcodes_per_print_z>{codes}<mode value="SingleExtruder"/></custom_gcodes_per_print_z>'


def bambu_plate(manifest: Manifest, plate: Plate, bodies: Bodies, title: str) -> bytes:
    """Return a Bambu Studio 3MF: one mesh per body and colour, and for each copy a wrapper of components."""
    # A plate that any one spool can print names no colours, so that Bambu Studio asks no question.
    colours = plate.filaments if manifest.has_chosen_colours or len(plate.filaments) > 1 else {}
    # OrcaSlicer reads one colour from each group.
    group_ids = {extruder: number for number, extruder in enumerate(colours, start=1)}
    resources = [
        f'<m:colorgroup id="{group_ids[extruder]}"><m:color color="{colour.upper()}"/></m:colorgroup>'
        for extruder, colour in colours.items()
    ]
    mesh_ids: dict[_Variant, list[int]] = {}
    for name, extruders in _variants(plate):
        part = manifest.part(name)
        for mesh, body_name, extruder in zip(bodies[name], _body_names(name), extruders, strict=False):
            mesh_ids.setdefault((name, extruders), []).append(len(resources) + 1)
            # Cura reads the settings of a mesh, and drops those of its wrapper.
            for_cura = f'<metadata name="cura:extruder_nr">{extruder - 1}</metadata>'
            content = f"<metadatagroup>{for_cura}</metadatagroup>{_mesh_xml([mesh], part.middle)}"
            colour = f' pid="{group_ids[extruder]}" pindex="0"' if colours else ""
            resources.append(_object_xml(len(resources) + 1, body_name, content, colour))
    items, config = [], []
    for spot in plate.spots:
        wrapper, ids = len(resources) + 1, mesh_ids[spot.part, spot.extruders]
        components = "".join(f'<component objectid="{mesh_id}"/>' for mesh_id in ids)
        resources.append(_object_xml(wrapper, spot.id, f"<components>{components}</components>"))
        # Cura measures from the bed's corner on every printer, and the other slicers centre the plate.
        items.append(_item_xml(wrapper, spot, zero=(0, 0)))
        parts = "".join(
            f'<part id="{mesh_id}" subtype="normal_part">{_settings_xml(values)}</part>'
            for mesh_id, values in zip(ids, _body_settings(spot.part, spot.extruders), strict=True)
        )
        settings = _settings_xml({"name": spot.id, "extruder": str(spot.extruders[0])})
        config.append(f'<object id="{wrapper}">{settings}{parts}</object>')
    model = _model_xml(f"{_CURA} {_MATERIALS}", {"Title": title}, resources, items)
    return _package(model, {"model_settings.config": f"<config>{''.join(config)}</config>"})


PLATE_LAYOUTS = dict(zip(PLATE_FAMILIES, (prusa_plate, bambu_plate), strict=True))


def plain_model(mesh: Mesh, name: str, comment: bytes) -> bytes:
    """Return a 3MF with one object where the mesh lies, and no slicer's settings. `comment` ends the file."""
    resources = [_object_xml(1, printable(name), _mesh_xml([mesh], (0, 0)))]
    return _package(_model_xml("", {}, resources, ['<item objectid="1"/>']), {}, comment)


def _variants(plate: Plate) -> list[_Variant]:
    """Return the distinct colourings of parts. Each needs its own mesh, where slicers store the extruder."""
    return list(dict.fromkeys((spot.part, spot.extruders) for spot in plate.spots))


def _body_names(part: str) -> tuple[str, str]:
    return part, f"{part} inlay"


def _body_settings(part: str, extruders: Sequence[int]) -> list[dict[str, str]]:
    """Return each body's slicer settings. A lone body names no extruder, so that it follows its object's."""
    if len(extruders) == 1:
        return [{"name": part}]
    return [
        {"name": name, "extruder": str(each)} for name, each in zip(_body_names(part), extruders, strict=True)
    ]


def _settings_xml(values: Mapping[str, str], attributes: str = "") -> str:
    return "".join(
        f'<metadata {attributes}key="{key}" value={quoteattr(value)}/>' for key, value in values.items()
    )


def _mesh_xml(meshes: Sequence[Mesh], middle: Point) -> str:
    """Return the meshes as one, unwelded, with `middle` at the origin, or Cura misplaces a turned part."""
    offsets = np.cumsum([0, *(len(each.vertices) for each in meshes[:-1])])
    vertices = np.concatenate([each.vertices for each in meshes]) - (*middle, 0)
    faces = np.concatenate([each.faces + offset for each, offset in zip(meshes, offsets, strict=True)])
    vertex_xml = '<vertex x="%.9g" y="%.9g" z="%.9g"/>' * len(vertices) % tuple(vertices.ravel().tolist())
    face_xml = '<triangle v1="%d" v2="%d" v3="%d"/>' * len(faces) % tuple(faces.ravel().tolist())
    return f"<mesh><vertices>{vertex_xml}</vertices><triangles>{face_xml}</triangles></mesh>"


def _object_xml(object_id: int, name: str, content: str, attributes: str = "") -> str:
    return f'<object id="{object_id}" name={quoteattr(name)} type="model"{attributes}>{content}</object>'


def _item_xml(object_id: int, spot: Spot, zero: Point) -> str:
    columns = (frames.move(-zero[0], -zero[1]) @ spot.matrix())[:3].T.ravel()
    transform = " ".join(f"{round(value, 4) + 0.0:.9g}" for value in columns)
    return f'<item objectid="{object_id}" transform="{transform}"/>'


def _model_xml(
    namespace: str, metadata: Mapping[str, str], resources: Sequence[str], items: Sequence[str]
) -> str:
    entries = {**metadata, "Application": GENERATOR}
    head = "".join(f'<metadata name="{name}">{escape(text)}</metadata>' for name, text in entries.items())
    return (
        f'<model unit="millimeter" xml:lang="en-US" xmlns="{_CORE}" {namespace}>{head}'
        f"<resources>{''.join(resources)}</resources><build>{''.join(items)}</build></model>"
    )


def _package(model: str, metadata: Mapping[str, str], comment: bytes = b"") -> bytes:
    """Zip a model and its metadata files as a 3MF package."""
    members = {
        "[Content_Types].xml": _CONTENT_TYPES,
        "_rels/.rels": _RELATIONSHIPS,
        "3D/3dmodel.model": model,
        **{f"Metadata/{name}": text for name, text in metadata.items()},
    }
    return zipped({name: (_XML + text).encode() for name, text in members.items()}, comment)
