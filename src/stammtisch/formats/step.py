"""Exact solids as STEP, with names and colours."""

from __future__ import annotations

import contextlib
import io
import pickle
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from stammtisch.base.errors import GeometryError
from stammtisch.cad.kernel import OCP, cq, load_kernel, messenger_restored
from stammtisch.cad.shapes import location
from stammtisch.kit.files import step_file
from stammtisch.kit.records import Placement

_SURFACE_CURVES = "write.surfacecurve.mode"
# STEP doubles a backslash, but the kernel leaves those that look like an escape, as in "A\S\B".
# This control character, which no label can have, stands in for them.
_BACKSLASH = "\x7f"


@dataclass(frozen=True)
class ColouredSolid:
    """A part as the store keeps it, which any process can read."""

    name: str
    colour: str
    pickled: bytes

    def shape(self) -> cq.Shape:
        """A new copy."""
        load_kernel()
        shape: cq.Shape = pickle.loads(self.pickled)
        return shape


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


def kit_steps(solids: Sequence[ColouredSolid], copies: Sequence[Placement], title: str) -> dict[str, bytes]:
    return part_steps(solids) | {step_file("assembly"): _assembly_step(solids, copies, title)}


def part_steps(solids: Sequence[ColouredSolid]) -> dict[str, bytes]:
    files = {}
    for part in solids:
        document = _Document()
        document.add(part)
        files[step_file(part.name)] = document.to_step()
    return files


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
