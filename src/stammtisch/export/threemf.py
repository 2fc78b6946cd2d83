"""Plates as 3MF, in the two layouts that slicers understand. docs/formats.md says why there are two."""

from collections.abc import Mapping, Sequence
from xml.sax.saxutils import escape, quoteattr

import numpy as np

from stammtisch.base.measurements import kept_with_mesh
from stammtisch.base.mesh import Bodies, Mesh
from stammtisch.base.version import GENERATOR
from stammtisch.export.archive import zipped
from stammtisch.kit.manifest import Manifest, Plate, Spot

_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
_CONTENT_TYPES = (
    '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>'
    '<Default Extension="config" ContentType="application/xml"/></Types>'
)
_RELATIONSHIPS = (
    '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
    '<Relationship Id="rel0" Target="/3D/3dmodel.model" '
    'Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>'
)
_CORE = "http://schemas.microsoft.com/3dmanufacturing/core/2015/02"
_SLIC3R = 'xmlns:slic3rpe="http://schemas.slic3r.org/3mf/2017/06"'
_CURA = 'xmlns:cura="http://software.ultimaker.com/xml/cura/3mf/2015/10"'


def prusa_plate(manifest: Manifest, plate: Plate, bodies: Bodies, title: str) -> bytes:
    """One object a part, holding body and inlay as triangle ranges, with an item for each copy."""
    ids = {name: index + 1 for index, name in enumerate(dict.fromkeys(spot.part for spot in plate.spots))}
    objects, config = [], []
    for name, object_id in ids.items():
        objects.append(_object(object_id, name, _mesh_xml(*bodies[name])))
        volumes, first = [], 0
        for extruder, mesh in enumerate(bodies[name], start=1):
            last = first + len(mesh.faces) - 1
            settings = _settings(_body_settings(name, extruder, len(bodies[name])), 'type="volume" ')
            volumes.append(f'<volume firstid="{first}" lastid="{last}">{settings}</volume>')
            first = last + 1
        solid = (
            {"fill_density": "100%", "fill_pattern": "rectilinear"} if manifest.part(name).balanced else {}
        )
        settings = _settings({"name": name} | solid, 'type="object" ')
        config.append(f'<object id="{object_id}">{settings}{"".join(volumes)}</object>')
    items = [_item(ids[spot.part], spot, manifest) for spot in plate.spots]
    model = _model(_SLIC3R, {"slic3rpe:Version3mf": "1", "Title": title}, objects, items)
    return _package(model, "Metadata/Slic3r_PE_model.config", config)


def bambu_plate(manifest: Manifest, plate: Plate, bodies: Bodies, title: str) -> bytes:
    """One mesh a body, and for each copy a wrapper whose components they are."""
    objects: list[str] = []
    mesh_ids: dict[str, list[int]] = {}
    for name in dict.fromkeys(spot.part for spot in plate.spots):
        for extruder, mesh in enumerate(bodies[name], start=1):
            mesh_ids.setdefault(name, []).append(len(objects) + 1)
            cura = (
                f'<metadatagroup><metadata name="cura:extruder_nr">{extruder - 1}</metadata></metadatagroup>'
            )
            objects.append(_object(len(objects) + 1, _body_name(name, extruder), cura + _mesh_xml(mesh)))
    items, config = [], []
    for spot in plate.spots:
        wrapper, ids = len(objects) + 1, mesh_ids[spot.part]
        components = "".join(f'<component objectid="{mesh_id}"/>' for mesh_id in ids)
        objects.append(_object(wrapper, spot.id, f"<components>{components}</components>"))
        items.append(_item(wrapper, spot, manifest))
        parts = "".join(
            f'<part id="{mesh_id}" subtype="normal_part">'
            f"{_settings(_body_settings(spot.part, extruder, len(ids)))}</part>"
            for extruder, mesh_id in enumerate(ids, start=1)
        )
        solid = {"sparse_infill_density": "100%"} if manifest.part(spot.part).balanced else {}
        config.append(
            f'<object id="{wrapper}">{_settings({"name": spot.id, "extruder": "1"} | solid)}{parts}</object>'
        )
    return _package(_model(_CURA, {"Title": title}, objects, items), "Metadata/model_settings.config", config)


def _body_name(part: str, extruder: int) -> str:
    return part if extruder == 1 else f"{part} inlay"


def _body_settings(part: str, extruder: int, bodies: int) -> dict[str, str]:
    """A lone body names no extruder, so that it follows the colour that the user gives its object."""
    return {"name": _body_name(part, extruder)} | ({"extruder": str(extruder)} if bodies > 1 else {})


def _settings(values: Mapping[str, str], attributes: str = "") -> str:
    return "".join(
        f'<metadata {attributes}key="{key}" value={quoteattr(value)}/>' for key, value in values.items()
    )


@kept_with_mesh
def _mesh_xml(*meshes: Mesh) -> str:
    """Several meshes as one, not welded to each other."""
    offsets = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes[:-1])])
    vertices = np.concatenate([mesh.vertices for mesh in meshes])
    faces = np.concatenate([mesh.faces + offset for mesh, offset in zip(meshes, offsets, strict=True)])
    vertex_xml = '<vertex x="%.9g" y="%.9g" z="%.9g"/>' * len(vertices) % tuple(vertices.ravel().tolist())
    face_xml = '<triangle v1="%d" v2="%d" v3="%d"/>' * len(faces) % tuple(faces.ravel().tolist())
    return f"<mesh><vertices>{vertex_xml}</vertices><triangles>{face_xml}</triangles></mesh>"


def _object(object_id: int, name: str, content: str) -> str:
    return f'<object id="{object_id}" name={quoteattr(name)} type="model">{content}</object>'


def _item(object_id: int, spot: Spot, manifest: Manifest) -> str:
    columns = spot.matrix(manifest.part(spot.part))[:3].T.ravel()
    transform = " ".join(f"{round(value, 4) + 0.0:.9g}" for value in columns)
    return f'<item objectid="{object_id}" transform="{transform}"/>'


def _model(namespace: str, metadata: Mapping[str, str], objects: Sequence[str], items: Sequence[str]) -> str:
    entries = {**metadata, "Application": GENERATOR}
    head = "".join(f'<metadata name="{name}">{escape(text)}</metadata>' for name, text in entries.items())
    return (
        f'<model unit="millimeter" xml:lang="en-US" xmlns="{_CORE}" {namespace}>{head}'
        f"<resources>{''.join(objects)}</resources><build>{''.join(items)}</build></model>"
    )


def _package(model: str, config_name: str, config: Sequence[str]) -> bytes:
    members = {
        "[Content_Types].xml": _CONTENT_TYPES,
        "_rels/.rels": _RELATIONSHIPS,
        "3D/3dmodel.model": model,
        config_name: f"<config>{''.join(config)}</config>",
    }
    return zipped({name: (_XML + text).encode() for name, text in members.items()})
