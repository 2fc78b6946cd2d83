"""Exact solids as STEP, with names and colours."""

import contextlib
import io
from collections.abc import Iterator

import cadquery as cq
from OCP.IFSelect import IFSelect_RetDone
from OCP.Interface import Interface_Static
from OCP.Message import Message_Gravity
from OCP.STEPCAFControl import STEPCAFControl_Writer
from OCP.STEPControl import STEPControl_AsIs
from OCP.TCollection import TCollection_ExtendedString
from OCP.TDataStd import TDataStd_Name
from OCP.TDF import TDF_Label
from OCP.TDocStd import TDocStd_Document
from OCP.XCAFDoc import XCAFDoc_ColorSurf, XCAFDoc_DocumentTool

from stammtisch.base.errors import GeometryError
from stammtisch.cad.kernel import messenger_restored
from stammtisch.cad.shapes import location
from stammtisch.kit.plan import Kit, Part

_SURFACE_CURVES = "write.surfacecurve.mode"


def _colour(code: str) -> cq.Color:
    red, green, blue = (channel / 255 for channel in bytes.fromhex(code.removeprefix("#")))
    return cq.Color(red, green, blue)


def cadquery_assembly(kit: Kit, name: str) -> cq.Assembly:
    parts = {part.name: (part.solid.copy(), _colour(part.colour)) for part in kit.parts}
    # CadQuery wants every name once, and a kit may be called like one of its parts.
    assembly = cq.Assembly(name=f"{name} kit")
    for copy in kit.layout.assembly:
        solid, colour = parts[copy.part]
        assembly.add(solid, name=copy.id, loc=location(copy.matrix), color=colour)
    return assembly


def part_step(part: Part) -> bytes:
    document = _Document()
    document.add(part)
    return document.to_step()


def assembly_step(kit: Kit, title: str) -> bytes:
    """Each part is stored once and placed as often as the kit has it."""
    document = _Document()
    labels = {part.name: document.add(part) for part in kit.parts}
    root = _named(document.shapes.NewShape(), title)
    for copy in kit.layout.assembly:
        _named(document.shapes.AddComponent(root, labels[copy.part], location(copy.matrix).wrapped), copy.id)
    document.shapes.UpdateAssemblies()
    return document.to_step()


def _named(label: TDF_Label, name: str) -> TDF_Label:
    TDataStd_Name.Set_s(label, TCollection_ExtendedString(name, True))
    return label


class _Document:
    """CadQuery writes STEP only to a path and reports no failure, so its kernel is used directly."""

    def __init__(self) -> None:
        self._document = TDocStd_Document(TCollection_ExtendedString("XmlOcaf"))
        self.shapes = XCAFDoc_DocumentTool.ShapeTool_s(self._document.Main())
        self._colours = XCAFDoc_DocumentTool.ColorTool_s(self._document.Main())

    def add(self, part: Part) -> TDF_Label:
        label = _named(self.shapes.AddShape(part.solid.wrapped, False), part.name)
        self._colours.SetColor(label, _colour(part.colour).wrapped, XCAFDoc_ColorSurf)
        return label

    def to_step(self) -> bytes:
        writer, stream = STEPCAFControl_Writer(), io.BytesIO()
        with _quiet_and_compact():
            if (
                not writer.Transfer(self._document, STEPControl_AsIs)
                or writer.WriteStream(stream) != IFSelect_RetDone
            ):
                raise GeometryError("the solids could not be written as STEP")
        return stream.getvalue()


@contextlib.contextmanager
def _quiet_and_compact() -> Iterator[None]:
    """These are settings of the whole process, so they are put back for the host program."""
    with messenger_restored() as printers, contextlib.ExitStack() as undo:
        for printer in printers:
            printer.SetTraceLevel(Message_Gravity.Message_Fail)
        # Curves in the faces' own parameters would double the file, and every reader makes its own.
        undo.callback(Interface_Static.SetIVal_s, _SURFACE_CURVES, Interface_Static.IVal_s(_SURFACE_CURVES))
        Interface_Static.SetIVal_s(_SURFACE_CURVES, 0)
        yield
