"""The names that a simple game needs, in one import. docs/reference/adding-a-game.md has an example."""

from stammtisch.artwork.faces import Face, FlatFace, RingFace, RoundFace, WallFace
from stammtisch.artwork.inscription import Inscription
from stammtisch.base import frames
from stammtisch.base.errors import Problem
from stammtisch.base.message_arguments import Change
from stammtisch.base.messages import Message
from stammtisch.base.sizes import Box, Point, Size, exact
from stammtisch.cad.inscribing import inscribed
from stammtisch.cad.kernel import cq, func
from stammtisch.cad.shapes import (
    OVERSHOOT,
    chamfer_ends,
    placed,
    prism,
    rectangle,
    revolved,
    rounded_rectangle,
    subtract,
    unite,
)
from stammtisch.cad.workpiece import Workpiece
from stammtisch.kit.assembly import Assembly, Contents
from stammtisch.kit.colours import Role
from stammtisch.kit.guide import AssemblyStep, Guide, Page, Passage
from stammtisch.kit.plan import Dice, Part, Plan, Spec
from stammtisch.kit.records import Placement
from stammtisch.printing.process import Process
from stammtisch.printing.rules import BED_CHAMFER
from stammtisch.settings.common import GameSettings, ScrewLidSettings
from stammtisch.settings.declarations import setting
from stammtisch.settings.inscriptions import inscription_on
