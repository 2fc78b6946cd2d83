"""Write exact solids as STEP, with names and colours."""

from __future__ import annotations

import contextlib
import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from stammtisch.base.errors import GeometryError
from stammtisch.cad.jobs import start_cad_job
from stammtisch.cad.kernel import OCP, cq, messenger_restored
from stammtisch.cad.shapes import location
from stammtisch.engine.workers import Job
from stammtisch.formats.export import ColouredSolid, Export
from stammtisch.formats.listing import file_names
from stammtisch.formats.table import Files
from stammtisch.kit.colours import channels
from stammtisch.kit.files import step_file
from stammtisch.kit.records import Placement

_SURFACE_CURVES = "write.surfacecurve.mode"
# STEP needs a backslash doubled, but the kernel skips those that look like an escape, as in "A\S\B".
# This control character, which no label can have, stands in for them.
_BACKSLASH = "\x7f"


def _cadquery_colour(code: str) -> cq.Color:
    red, green, blue = (channel / 255 for channel in channels(code))
    return cq.Color(red, green, blue)


def cadquery_assembly(solids: Sequence[ColouredSolid], copies: Sequence[Placement], name: str) -> cq.Assembly:
    parts = {part.name: (part.shape(), part.colour) for part in solids}
    # CadQuery needs unique names, and a kit may have the name of one of its parts.
    assembly = cq.Assembly(name=f"{name} kit")
    for copy in copies:
        solid, colour = parts[copy.part]
        assembly.add(
            solid, name=copy.id, loc=location(copy.matrix), color=_cadquery_colour(copy.colour or colour)
        )
    return assembly


def kit_files(export: Export) -> Files:
    return (export.step_job or start_step_files(export.solids, export.manifest.assembly, export.title)).result


def shared_files(export: Export) -> Files:
    parts = {
        str(each.manifest.part(solid.name).step): solid
        for each in filter(None, (export, export.thread_test))
        for solid in each.solids
    }
    assembly = partial(_assembly_step, export.solids, export.manifest.assembly, export.title)
    return start_cad_job(partial(_step_files, parts, file_names.ASSEMBLY_FILE, assembly)).result


def start_step_files(
    solids: Sequence[ColouredSolid], copies: Sequence[Placement], title: str
) -> Job[dict[str, bytes]]:
    """Have a worker write the STEP files of a kit's folder, since that needs the CAD kernel."""
    parts = {step_file(solid.name): solid for solid in solids}
    assembly = partial(_assembly_step, solids, copies, title)
    return start_cad_job(partial(_step_files, parts, step_file("assembly"), assembly))


def _step_files(
    parts: Mapping[str, ColouredSolid], assembly_path: str, write_assembly: Callable[[], bytes]
) -> dict[str, bytes]:
    """Write one STEP file for each part, and one for the assembly. This runs in a worker."""
    files = {}
    for path, part in parts.items():
        document = _Document()
        document.add(part)
        files[path] = document.to_step()
    return files | {assembly_path: write_assembly()}


def _assembly_step(solids: Sequence[ColouredSolid], copies: Sequence[Placement], title: str) -> bytes:
    """Return the assembly as STEP. A part is stored once per colour, and placed once per copy."""
    document, parts = _Document(), {part.name: part for part in solids}
    variants = dict.fromkeys((copy.part, copy.colour) for copy in copies)
    labels = {
        (name, colour): document.add(replace(parts[name], colour=colour or parts[name].colour))
        for name, colour in variants
    }
    root = _set_name(document.shapes.NewShape(), title.replace("\\", _BACKSLASH))
    for copy in copies:
        label = labels[copy.part, copy.colour]
        _set_name(document.shapes.AddComponent(root, label, location(copy.matrix).wrapped), copy.id)
    document.shapes.UpdateAssemblies()
    return document.to_step().replace(_BACKSLASH.encode(), rb"\\")


def _set_name(label: OCP.TDF.TDF_Label, name: str) -> OCP.TDF.TDF_Label:
    OCP.TDataStd.TDataStd_Name.Set_s(label, OCP.TCollection.TCollection_ExtendedString(name, True))
    return label


class _Document:
    """A STEP document. It uses the kernel directly: CadQuery writes only to a path, and hides failures."""

    def __init__(self) -> None:
        self._document = OCP.TDocStd.TDocStd_Document(OCP.TCollection.TCollection_ExtendedString("XmlOcaf"))
        self.shapes = OCP.XCAFDoc.XCAFDoc_DocumentTool.ShapeTool_s(self._document.Main())
        self._colours = OCP.XCAFDoc.XCAFDoc_DocumentTool.ColorTool_s(self._document.Main())

    def add(self, part: ColouredSolid) -> OCP.TDF.TDF_Label:
        label = _set_name(self.shapes.AddShape(part.shape().wrapped, False), part.name)
        self._colours.SetColor(label, _cadquery_colour(part.colour).wrapped, OCP.XCAFDoc.XCAFDoc_ColorSurf)
        return label

    def to_step(self) -> bytes:
        writer, stream = OCP.STEPCAFControl.STEPCAFControl_Writer(), io.BytesIO()
        with _quiet_and_compact():
            if (
                not writer.Transfer(self._document, OCP.STEPControl.STEPControl_AsIs)
                or writer.WriteStream(stream) != OCP.IFSelect.IFSelect_RetDone
            ):
                raise GeometryError("the solids could not be written as STEP")
        return stream.getvalue()


@contextlib.contextmanager
def _quiet_and_compact() -> Iterator[None]:
    """Silence the kernel and omit surface curves. Both settings are process-wide, so they are restored."""
    with messenger_restored() as printers, contextlib.ExitStack() as undo:
        for printer in printers:
            printer.SetTraceLevel(OCP.Message.Message_Gravity.Message_Fail)
        # Curves in the faces' own parameters would double the file, and every reader makes its own.
        options = OCP.Interface.Interface_Static
        undo.callback(options.SetIVal_s, _SURFACE_CURVES, options.IVal_s(_SURFACE_CURVES))
        options.SetIVal_s(_SURFACE_CURVES, 0)
        yield
