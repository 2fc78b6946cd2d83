"""The names with which a game writes its plan, its solids and its guide."""

from stammtisch.artwork.faces import Face, FlatFace, RingFace, RoundFace, WallFace
from stammtisch.artwork.inscription import Inscription
from stammtisch.artwork.lettering import Lettering, Mark
from stammtisch.artwork.typesetting import set_line
from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.phrases import Phrases
from stammtisch.cad.cap import Cap
from stammtisch.cad.cup import cup_body
from stammtisch.cad.flap import flap_blank, flap_hinge, flap_standing, flap_stop, trough_front
from stammtisch.cad.hinge import Hinge
from stammtisch.cad.inscribing import inscribed, lettered
from stammtisch.cad.kernel import cq, func
from stammtisch.cad.pattern import patterned
from stammtisch.cad.plaque import plaque_proud, wrapped_face
from stammtisch.cad.samples import THIN_PLATE, Sample, sunk_mark, tag, tag_thickness
from stammtisch.cad.seam import SeamEdge, seam_joint
from stammtisch.cad.shapes import (
    OVERSHOOT,
    Waypoint,
    chamfer_ends,
    eased_side,
    fluted_circle,
    placed,
    polar,
    prism,
    quarter_arc,
    rectangle,
    revolved,
    rounded_corners,
    rounded_rectangle,
    subtract,
    unite,
)
from stammtisch.cad.slide import Slide
from stammtisch.cad.thread import Screw
from stammtisch.cad.trial_screw import TrialScrew
from stammtisch.cad.workpiece import Workpiece
from stammtisch.kit.assembly import APART, Assembly, Contents
from stammtisch.kit.beside import beside
from stammtisch.kit.colours import Role
from stammtisch.kit.guide import (
    AssemblyStep,
    Blank,
    Block,
    Guide,
    Page,
    Passage,
    Sheet,
    SheetRow,
    Template,
    Throws,
)
from stammtisch.kit.joints import HingeJoint, Joint, SeamJoint
from stammtisch.kit.placements import Bought, Placement, Volume, bought_die, die_id
from stammtisch.kit.plan import Dice, Part, Plan, Spec
from stammtisch.settings.inscriptions import inscription_on
from stammtisch.toolkit.spares import number_height, with_spare_lids
from stammtisch.toolkit.trials import Trial, trial_plan
