"""Draw vector pages in a worker: a small file can ask for endless work, or crash the renderer."""

import importlib
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import ClassVar, NamedTuple

from stammtisch.artwork.logo.limits import MAX_DRAWING_SECONDS
from stammtisch.base.errors import BadValueError, CrashError, HangError, SetupError
from stammtisch.base.messages import Message
from stammtisch.engine.workers import Result, WorkerPool

RENDERER = WorkerPool(MAX_DRAWING_SECONDS)


class Window(NamedTuple):
    """A rectangle on a page, in the page's units and from its top left corner."""

    left: float
    top: float
    width: float
    height: float

    def size_in_pixels(self, longer_side: int) -> tuple[int, int]:
        scale = longer_side / max(self.width, self.height)
        return max(1, round(self.width * scale)), max(1, round(self.height * scale))

    def part(self, box: tuple[int, int, int, int], size: tuple[int, int]) -> "Window":
        """Return what a box of pixels covers, in a picture of this window that has the given size."""
        (left, top, right, bottom), across, down = box, self.width / size[0], self.height / size[1]
        width, height = (right - left) * across, (bottom - top) * down
        return Window(self.left + left * across, self.top + top * down, width, height)


@dataclass(frozen=True, kw_only=True)
class VectorPage:
    """A vector drawing, of which any part can be drawn at any scale.

    `embedded_pixels` counts those of its bitmaps. `notices` say how it differs from the original.
    """

    width: float
    height: float
    embedded_pixels: int
    notices: tuple[Message, ...]

    # Whether a window that is larger than the page shows what lies beyond its edge.
    can_overflow: ClassVar[bool] = False

    def draw(self, window: Window, size: tuple[int, int]) -> bytes:
        """Return a PNG of the window. Call it through `in_renderer`."""
        raise NotImplementedError


def in_renderer(work: Callable[[], Result]) -> Result:
    """Run picklable work in the renderer's process. Raises BadValueError if it hangs or crashes."""
    try:
        return RENDERER.submit(work).result()
    except HangError:
        raise BadValueError(Message("logo.endless", seconds=RENDERER.seconds)) from None
    except CrashError as error:
        raise BadValueError(Message("logo.crashed", status=error.status)) from None


def load_library(name: str) -> ModuleType:
    """Import a renderer's native library, which only the worker needs. Raises SetupError."""
    try:
        return importlib.import_module(name)
    except ImportError as error:
        raise SetupError(Message("errors.no_renderer", cause=str(error))) from None
