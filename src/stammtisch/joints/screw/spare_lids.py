"""Spare lids: copies of the kit's lid with other clearances, told apart by a sunk number."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from stammtisch.artwork.faces import FlatFace
from stammtisch.artwork.inscription import Inscription, Mark
from stammtisch.base.names import MARKED_DECIMALS, format_clearance
from stammtisch.base.sizes import exact
from stammtisch.cad.inscribing import inscribed
from stammtisch.cad.workpiece import Workpiece
from stammtisch.joints.screw.sizes import holding_clearance, turning_clearance
from stammtisch.kit.assembly import Spare
from stammtisch.kit.plan import Part, Plan, Spec
from stammtisch.printing.process import Process

_LID = "lid"
_LEAST_NUMBER_HEIGHT = 6.0
_NUMBER_HEIGHT_PER_STROKE = 7
# The default lid suits most printers, so its spares are for those beyond either end of its window.
_TIGHTER_BY = 0.15
_LOOSER_BY = 0.1
_LEAST_DIFFERENCE = 0.04


def spare_clearances(own: float, pitch: float, layer_height: float) -> tuple[float | None, float | None]:
    """Return the usual clearances of a tighter and a looser spare, or None for one that would not work."""
    least, most = turning_clearance(layer_height), holding_clearance(pitch, layer_height)
    tighter, looser = (
        round(min(max(each, least), most), MARKED_DECIMALS) for each in (own - _TIGHTER_BY, own + _LOOSER_BY)
    )
    return (
        tighter if exact(own - tighter) >= _LEAST_DIFFERENCE else None,
        looser if exact(looser - own) >= _LEAST_DIFFERENCE else None,
    )


def number_height(process: Process) -> float:
    return max(_LEAST_NUMBER_HEIGHT, _NUMBER_HEIGHT_PER_STROKE * process.min_stroke)


def with_spare_lids(
    plan: Plan,
    clearances: Sequence[float],
    process: Process,
    lid_with: Callable[[float], Spec],
    hidden_face: FlatFace,
) -> Plan:
    """Return the plan with a spare lid for each clearance. `lid_with` gives the lid for any clearance."""
    if not clearances:
        return plan
    lid = next(part for part in plan.parts if part.name == _LID)
    parts, spares = [], []
    for clearance in clearances:
        number = format_clearance(clearance)
        spec = Spec(numbered_lid, lid_with(clearance), Inscription(hidden_face, process, number))
        # A spare declares no inscription, since the findings on the lid's inscription apply to it too.
        parts.append(Part(f"{_LID}-{number}", lid.role, spec, lid.bounds, mark=Mark(number, hidden_face)))
        spares.append(Spare(part=parts[-1].name, replaces=_LID, clearance=clearance, setting="spare_lids"))
    return replace(plan, parts=(*plan.parts, *parts), layout=plan.layout.changed(spares=spares))


def numbered_lid(lid: Workpiece, number: Inscription) -> Workpiece:
    """Sink a number into a lid. It stays out of the relief, or it would be inlaid in a second filament."""
    marked = inscribed(lid.solid, number)
    return replace(lid, solid=marked.solid, zones=(*lid.zones, *marked.relief.zones))
