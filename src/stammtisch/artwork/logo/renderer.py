"""Draw an SVG with resvg, in a worker: a small file can ask for endless work, or crash the renderer."""

import importlib
from functools import partial
from pathlib import Path

from stammtisch.artwork.logo.limits import MAX_DRAWING_SECONDS
from stammtisch.base.errors import BadValueError, CrashError, HangError, SetupError
from stammtisch.base.messages import Message
from stammtisch.engine.workers import WorkerPool

_FONT_FOLDER = str(Path(__file__).parents[1] / "fonts")
_FAMILIES = ("font", "serif", "sans_serif", "cursive", "fantasy", "monospace")
_CSS_DPI = 96

RENDERER = WorkerPool(MAX_DRAWING_SECONDS)


def render_svg(svg: str, side: int) -> bytes:
    """Return a PNG whose longer side has `side` pixels."""
    try:
        return RENDERER.submit(partial(_draw, svg, side)).result()
    except HangError:
        raise BadValueError(Message("logo.endless", seconds=RENDERER.seconds)) from None
    except CrashError as error:
        raise BadValueError(Message("logo.crashed", status=error.status)) from None


def _draw(svg: str, side: int) -> bytes:
    """Draw with the shipped fonts alone, so that every computer gives the same picture."""
    try:
        resvg_py = importlib.import_module("resvg_py")
    except ImportError as error:
        raise SetupError(Message("errors.no_renderer", cause=str(error))) from None

    families = {f"{kind}_family": "DejaVu Sans" for kind in _FAMILIES}
    try:
        png: bytes = resvg_py.svg_to_bytes(
            svg,
            width=side,
            height=side,
            dpi=_CSS_DPI,
            skip_system_fonts=True,
            font_dirs=[_FONT_FOLDER],
            resources_dir=_FONT_FOLDER,
            **families,
        )
    except ValueError as error:
        raise BadValueError(Message("logo.bad_svg", cause=str(error))) from None
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # A panic in Rust code is not an Exception.
        raise BadValueError(Message("logo.not_drawn", cause=str(error) or type(error).__name__)) from None
    return png
