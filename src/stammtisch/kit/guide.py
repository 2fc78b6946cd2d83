"""The content that a game adds to its guide. The exporter lays it out."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class AssemblyStep:
    """One step of assembly, pictured in `pose` with the ids `shown`, or with everything.

    `joining` lists the `joining_step` of each seam that it closes. The picture shows them still open.
    """

    text: str
    pose: str | None = None
    shown: tuple[str, ...] = ()
    from_above: bool = False
    joining: tuple[int, ...] = ()
    from_below: bool = False


@dataclass(frozen=True)
class Passage:
    heading: str
    paragraphs: tuple[str, ...]


@dataclass(frozen=True)
class Throws:
    """A table with a throw drawn as dice at the start of each row."""

    heading: str
    header: tuple[str, ...]
    rows: tuple[tuple[tuple[int, ...], tuple[str, ...]], ...]


@dataclass(frozen=True)
class SheetRow:
    """A row of a score sheet. With a `target`, each box is divided to note how far off it the entry is."""

    title: str
    hint: str = ""
    dice: tuple[int, ...] = ()
    target: str = ""
    is_total: bool = False


@dataclass(frozen=True)
class Sheet:
    """A form to fill in, with a box in each of its `columns` for each row."""

    heading: str
    target_heading: str
    columns: tuple[str, ...]
    rows: tuple[SheetRow, ...]


@dataclass(frozen=True)
class Blank:
    """A line to write on."""

    caption: str


Block = Passage | Throws | Sheet | Blank


@dataclass(frozen=True)
class Page:
    title: str
    blocks: tuple[Block, ...]


@dataclass(frozen=True)
class Template:
    """A rectangle or a disc to cut out, in millimetres, which is drawn at true size."""

    title: str
    width: float
    depth: float
    is_round: bool = False


@dataclass(frozen=True)
class Guide:
    """A game's text and pages for the guide.

    `part_names` is keyed by a part's series, or else by its name. Pieces of a board have both.
    `summary` tells a stranger what the kit is, and `short_summary` does so in at most 120 characters.
    `card` has the rules for card.pdf. Without it, the kit has no card.
    A guide that names commands has a version without them, `for_the_studio`.
    """

    title: str
    part_names: Mapping[str, str] = field(default_factory=dict)
    steps: tuple[AssemblyStep, ...] = ()
    pages: tuple[Page, ...] = ()
    templates: tuple[Template, ...] = ()
    steps_heading: str = ""
    summary: str = ""
    short_summary: str = ""
    card: Page | None = None
    for_the_studio: "Guide | None" = None
