"""The base class of all joints. The kinds are in `joints/`, and other code uses only this interface."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import BeforeValidator, SerializeAsAny, ValidationInfo

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.messages import Message, Phrasebook
from stammtisch.base.sizes import Point, Size
from stammtisch.kit.records import Direction, Play, Position, Record
from stammtisch.printing.fit_window import FitWindow, describe_range
from stammtisch.printing.process import Process
from stammtisch.printing.rules import MAX_CLEARANCE

if TYPE_CHECKING:
    from stammtisch.kit.findings import Finding
    from stammtisch.kit.locator import Locator
    from stammtisch.kit.manifest import Manifest
    from stammtisch.kit.scene import Scene

Trouble = Literal["tight", "loose"]


class Remedy(NamedTuple):
    """The guide's advice on a joint that is tight or loose.

    `rebuild` says how to get another clearance. `by_hand` is for a reader who has only the files.
    """

    symptom: str
    cure: str
    rebuild: str
    by_hand: str


class Cutaway(NamedTuple):
    """A view of a kit cut open. `to_plane` puts the cut into y = 0, and the close-up's middle at the origin.

    `window` is the size of the close-up, and `reach` how far the whole view extends from the joint.
    """

    to_plane: Array
    window: Size
    reach: float


class SectionView(NamedTuple):
    """A cut through a joint that shows its layers.

    `to_window` takes each copy into a `window` that is centred on the origin of z = 0. `axle` is the
    diameter of a bought axle there. The guide shows the section if it has a `caption` in the catalogues.
    """

    name: str
    to_window: Mapping[str, Array]
    window: Point
    cutaway: Cutaway
    axle: float = 0
    caption: str = ""


class FitEstimate(NamedTuple):
    """A joint's fit with another clearance, worked out without making a part.

    `outlines` are those of the halves in the joint's `SectionView`. The window's tight end is the play.
    """

    outlines: tuple[Array, ...]
    window: FitWindow
    may_skip: bool


class Joint(Record):
    """Two placed parts that move against each other, along or round `axis` through `origin`.

    The setting `clearance_setting` changes its `clearance`. An `automatic` one was neither set nor
    calibrated, so it has to suit every printer. A `sample` is one of a row of clearances.

    A kind of joint must define `kind`, `motion` and `check`. All else has a default.
    """

    kind: str
    moving: str
    fixed: str
    pose: str | None = None
    origin: Position = frames.ORIGIN
    axis: Direction
    clearance: Play
    clearance_setting: str
    sample: bool = False
    automatic: bool = False

    # The aspect of the joint's "printed play" finding, and the name and aspect of the one on its ideal gap.
    play_aspect: ClassVar[str] = ""
    gap_finding: ClassVar[tuple[str, str]] = ("", "")
    # The name of the findings that say whether the joint holds.
    holding_check: ClassVar[str] = ""
    # Whether a spare with another clearance may replace the moving half.
    takes_spares: ClassVar[bool] = False
    # Whether the moving half rotates, and whether it can be taken off at the end of its motion.
    turns_round: ClassVar[bool] = False
    comes_off: ClassVar[bool] = True
    # The fractions of its motion at which the moving half stays during a game, and may hide the dice.
    resting_places: ClassVar[tuple[float, ...]] = ()

    @classmethod
    def reads(cls, entry: Mapping[str, Any]) -> bool:
        """Say whether an entry of kit.json is of this kind."""
        return bool(entry.get("kind") == cls.model_fields["kind"].default)

    @property
    def name(self) -> str:
        """The name of the joint's tables in the catalogues."""
        return self.kind

    # Geometry

    @property
    def frame(self) -> Array:
        """The coordinates in which the joint is checked, with z along its axis."""
        return frames.frame(self.origin, self.axis)

    def moved(self, matrix: Array) -> Self:
        origin, axis = frames.apply(matrix, self.origin), matrix[:3, :3] @ self.axis
        return self.changed(origin=frames.triple(origin), axis=frames.triple(axis))

    def motion(self, fraction: float) -> Array:
        """Return the matrix that takes the moving half from its place (0) towards the end of its way (1)."""
        raise NotImplementedError

    @property
    def motion_steps(self) -> int:
        """The number of straight steps that an animation needs to follow the motion."""
        return 1

    @property
    def joining_step(self) -> int | None:
        """The step of assembly in which the joint makes one rigid body of its halves, if it does."""
        return None

    def bought_items(self, manifest: Manifest) -> list[str]:
        """Return the ids of the bought items that are shown with the joint."""
        return []

    # Checks

    def check(self, scene: Scene) -> Iterator[Finding]:
        raise NotImplementedError

    @classmethod
    def check_all(cls, scene: Scene, joints: Sequence[Self]) -> Iterator[Finding]:
        """Check all of a kit's joints of this kind. A kind whose joints affect each other overrides this."""
        for joint in joints:
            yield from joint.check(scene)

    def locator(self, scene: Scene, copy_id: str) -> Locator | None:
        """Return a locator of the joint's features in an edited half, or None if it has no such features."""
        return None

    def realignment(self, scene: Scene) -> Array | None:
        """Return the motion that brings the moving half back into line after an edit, if it may need one."""
        return None

    # Advice and pictures

    def clearance_range(self, process: Process) -> tuple[float, float]:
        """Return the least and the most clearance that the guide may advise."""
        return 0, MAX_CLEARANCE

    def remedy(
        self, trouble: Trouble, manifest: Manifest, phrases: Phrasebook, setting: str, change: str
    ) -> Remedy:
        """Return the guide's advice, in the language of `phrases`.

        `setting` is what the reader calls the clearance. `change` starts a sentence that sets the next one.
        """
        figures = {"setting": setting, "clearance": self.clearance, **self.figures(manifest)}
        symptom, *cure = phrases.each(f"fit.{self.name}.{trouble}", **figures)
        rebuild = phrases(f"fit.{self.name}.rebuild", change=change)
        return Remedy(symptom, " ".join(cure), rebuild, phrases(f"shared.{self.name}.{trouble}", **figures))

    def figures(self, manifest: Manifest) -> Mapping[str, object]:
        """Return the message arguments that the remedies need besides the clearance and its setting."""
        return {}

    @property
    def calibration_flags(self) -> str:
        """The command-line flags for a calibration print that suits the joint."""
        return ""

    def window_name(self, manifest: Manifest) -> str:
        """Return the name under which the joint's fit window is listed, with those of joints like it."""
        return self.name

    def describe_window(self, window: FitWindow, manifest: Manifest) -> Message:
        """Return a message that says on which printers the joint works."""
        return Message(f"windows.{self.window_name(manifest)}.works", range=describe_range(window, "gaps"))

    def section_view(self, manifest: Manifest) -> SectionView | None:
        """Return where to cut through the joint for a picture, or None if a cut shows nothing."""
        return None

    def estimate(self, clearance: float, process: Process) -> FitEstimate | None:
        """Return the fit that another clearance or process would give, if that can be told at once."""
        return None


class UnknownJoint(Record):
    """An entry of kit.json whose kind this release does not have."""

    kind: str
    moving: str = ""


def group_joints_by_kind(joints: Sequence[Joint]) -> dict[type[Joint], list[Joint]]:
    kinds: dict[type[Joint], list[Joint]] = {}
    for joint in joints:
        kinds.setdefault(type(joint), []).append(joint)
    return kinds


def _parse_joint(entry: object, info: ValidationInfo) -> object:
    """Parse an entry of kit.json as one of the kinds of joint that the validation's context lists."""
    if isinstance(entry, Joint):
        return entry
    for kind in info.context or ():
        if isinstance(entry, Mapping) and kind.reads(entry):
            return kind.model_validate(entry)
    raise ValueError("must be a joint")


AnyJoint = Annotated[SerializeAsAny[Joint], BeforeValidator(_parse_joint)]
