"""Word a kit's faults for the studio, where no file is edited and every piece of advice is a button."""

from collections.abc import Iterator

from stammtisch.base.message_arguments import Change
from stammtisch.base.messages import Message, Translatable
from stammtisch.checks.summary import Fault
from stammtisch.kit.manifest import Manifest
from stammtisch.pipeline.request import Request
from stammtisch.printing.process import Process
from stammtisch.settings.values import AUTO
from stammtisch.studio.words import Statement


def advised(fault: Fault, manifest: Manifest, request: Request) -> Translatable:
    """Return a fault's message. Advice that the form cannot follow gives way to changes that it can."""
    finding, detail = fault.finding, fault.finding.detail
    if isinstance(detail, str) or _suggests_a_change(detail):
        return fault.described_as(detail)
    statement = fault.described_as(Message("studio.stated", statement=Statement(detail)))
    joints = [each for each in manifest.joints if finding.subject in (each.moving, each.fixed)]
    if any(joint.sample for joint in joints):
        return Message("studio.sample_fault", statement=statement)
    settings = dict.fromkeys(joint.clearance_setting for joint in joints if not joint.automatic)
    ways = list(_without_the_spares(fault, manifest))
    ways = ways or [change for setting in settings for change in _usual_clearance(setting, request)]
    if not ways and request.settings.layer_height > (usual := Process().layer_height):
        ways = [Change("layer_height", usual)]
    return Message("studio.advised", statement=statement, ways=ways) if ways else statement


def _suggests_a_change(message: Message) -> bool:
    return any(
        isinstance(value, Change) or (isinstance(value, Message) and _suggests_a_change(value))
        for _, value in message.arguments
    )


def _without_the_spares(fault: Fault, manifest: Manifest) -> Iterator[Change]:
    sound = [each for each in manifest.spares if each.part not in (fault.finding.subject, *fault.others)]
    if len(sound) < len(manifest.spares):
        yield Change(manifest.spares[0].setting, tuple(each.clearance for each in sound))


def _usual_clearance(setting: str, request: Request) -> Iterator[Change]:
    """Yield the way back to the printer's clearance, or to the default if the printer's is the cause."""
    declared = request.settings.declarations()[setting]
    if setting in request.flagged:
        yield Change(setting, AUTO if declared.is_automatic else declared.default)
    elif declared.is_automatic:
        yield Change(setting, request.settings.changed(**{setting: None}).automatic_values()[setting])
