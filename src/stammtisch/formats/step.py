"""Exact solids as STEP, with names and colours."""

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
from stammtisch.kit.files import step_file
from stammtisch.kit.records import Placement

_SURFACE_CURVES = "write.surfacecurve.mode"
# STEP doubles a backslash, but the kernel leaves those that look like an escape, as in "A\S\B".
# This control character, which no label can have, stands in for them.
_BACKSLASH = "\x7f"


def _colour(code: str) -> cq.Color:
    red, green, blue = (channel / 255 for channel in bytes.fromhex(code.removeprefix("#")))
    return cq.Color(red, green, blue)


def cadquery_assembly(solids: Sequence[ColouredSolid], copies: Sequence[Placement], name: str) -> cq.Assembly:
    parts = {part.name: (part.shape(), part.colour) for part in solids}
    # CadQuery wants every name once, and a kit may be called like one of its parts.
    assembly = cq.Assembly(name=f"{name} kit")
    for copy in copies:
        solid, colour = parts[copy.part]
        assembly.add(solid, name=copy.id, loc=location(copy.matrix), color=_colour(copy.colour or colour))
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
    files = {}
    for path, part in parts.items():
        document = _Document()
        document.add(part)
        files[path] = document.to_step()
    return files | {assembly_path: write_assembly()}


def _assembly_step(solids: Sequence[ColouredSolid], copies: Sequence[Placement], title: str) -> bytes:
    """Each part is stored once in each of its colours, and placed as often as the kit has it."""
    document, parts = _Document(), {part.name: part for part in solids}
    variants = dict.fromkeys((copy.part, copy.colour) for copy in copies)
    labels = {
        (name, colour): document.add(replace(parts[name], colour=colour or parts[name].colour))
        for name, colour in variants
    }
    root = _named(document.shapes.NewShape(), title.replace("\\", _BACKSLASH))
    for copy in copies:
        label = labels[copy.part, copy.colour]
        _named(document.shapes.AddComponent(root, label, location(copy.matrix).wrapped), copy.id)
    document.shapes.UpdateAssemblies()
    return document.to_step().replace(_BACKSLASH.encode(), rb"\\")


def _named(label: OCP.TDF.TDF_Label, name: str) -> OCP.TDF.TDF_Label:
    OCP.TDataStd.TDataStd_Name.Set_s(label, OCP.TCollection.TCollection_ExtendedString(name, True))
    return label


class _Document:
    """CadQuery writes STEP only to a path and reports no failure, so its kernel is used directly."""

    def __init__(self) -> None:
        self._document = OCP.TDocStd.TDocStd_Document(OCP.TCollection.TCollection_ExtendedString("XmlOcaf"))
        self.shapes = OCP.XCAFDoc.XCAFDoc_DocumentTool.ShapeTool_s(self._document.Main())
        self._colours = OCP.XCAFDoc.XCAFDoc_DocumentTool.ColorTool_s(self._document.Main())

    def add(self, part: ColouredSolid) -> OCP.TDF.TDF_Label:
        label = _named(self.shapes.AddShape(part.shape().wrapped, False), part.name)
        self._colours.SetColor(label, _colour(part.colour).wrapped, OCP.XCAFDoc.XCAFDoc_ColorSurf)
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
    """These are settings of the whole process, so they are put back for the host program."""
    with messenger_restored() as printers, contextlib.ExitStack() as undo:
        for printer in printers:
            printer.SetTraceLevel(OCP.Message.Message_Gravity.Message_Fail)
        # Curves in the faces' own parameters would double the file, and every reader makes its own.
        undo.callback(
            OCP.Interface.Interface_Static.SetIVal_s,
            _SURFACE_CURVES,
            OCP.Interface.Interface_Static.IVal_s(_SURFACE_CURVES),
        )
        OCP.Interface.Interface_Static.SetIVal_s(_SURFACE_CURVES, 0)
        yield
