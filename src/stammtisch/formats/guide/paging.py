"""Share the guide's sections out over pages, so that none of them is nearly empty."""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise

from reportlab.platypus import Flowable, Spacer

# A block stays on one page. A section is some blocks under one title.
Block = list[Flowable]
Section = list[Block]

_SECTION_GAP = 14.0
# A page may hold this much more than its height, and is then shrunk.
_MOST_OVERFULL = 1.12
# These are weighed against the square of the share of a page that stays empty.
_COST_OF_SHRINKING, _COST_OF_PARTING = 12.0, 0.12


def paged(sections: Sequence[Section], width: float, height: float) -> list[list[Flowable]]:
    """Return pages that are filled as evenly as can be. A section is parted only if that helps much."""
    blocks = [block for section in sections for block in section]
    starts = set(accumulate(map(len, sections), initial=0))
    gaps = [_SECTION_GAP * (index in starts) for index in range(len(blocks))]
    tops = list(
        accumulate((_height(each, width) + gap for each, gap in zip(blocks, gaps, strict=True)), initial=0)
    )

    # For each number of blocks: the least cost of their pages, and where those start.
    best: list[tuple[float, list[int]]] = [(0, [])]
    for end in range(1, len(blocks) + 1):
        ways = []
        for start, (cost, breaks) in enumerate(best):
            fill = (tops[end] - tops[start] - gaps[start]) / height
            if fill <= _MOST_OVERFULL or start == end - 1:
                own = (1 - fill) ** 2 * (_COST_OF_SHRINKING if fill > 1 else 1)
                ways.append((cost + own + _COST_OF_PARTING * (start not in starts), [*breaks, start]))
        best.append(min(ways))
    spaced = [[Spacer(0, gap), *block] for block, gap in zip(blocks, gaps, strict=True)]
    return [list(chain(*spaced[start:end]))[1:] for start, end in pairwise([*best[-1][1], len(blocks)])]


def _height(block: Block, width: float) -> float:
    endless = 1e6
    return sum(each.getSpaceBefore() + each.wrap(width, endless)[1] + each.getSpaceAfter() for each in block)
