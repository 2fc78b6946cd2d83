"""Every way in which settings that are each in range may not go together."""

from collections.abc import Iterable, Sequence

from stammtisch.base.errors import Problem
from stammtisch.pipeline.refusals.draft import Draft
from stammtisch.pipeline.refusals.label import label_problems
from stammtisch.pipeline.refusals.logo import file_problems, logo_problems
from stammtisch.pipeline.refusals.printer import bed_problems, mark_problems


def clashes_in(draft: Draft, refused: Sequence[Problem]) -> list[Problem]:
    """A default that only stands in for a refused value is not blamed."""
    bad_files = list(file_problems(draft.settings))
    if bad_files:
        draft = draft.with_defaults(problem.key for problem in bad_files)
    conflicts = draft.conflicts
    in_conflict = {name for conflict in conflicts for name in conflict.depends_on}
    planned = draft.with_defaults(in_conflict) if conflicts else draft
    of_the_artwork = [*label_problems(planned), *logo_problems(planned)]
    of_the_parts = conflicts or list(bed_problems(draft)) or mark_problems(draft)
    clashes = [*of_the_parts, *_independent_of(in_conflict, of_the_artwork)]
    return [*bad_files, *_independent_of({problem.key for problem in (*refused, *bad_files)}, clashes)]


def _independent_of(settings: set[str], problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if settings.isdisjoint(problem.depends_on)]
