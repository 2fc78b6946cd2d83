"""resvg, in a process of its own: a small SVG can ask for endless work, or crash it."""

import faulthandler
import os
import pickle
import subprocess
import sys
from pathlib import Path

from stammtisch.artwork.logo.limits import MAX_DRAWING_SECONDS
from stammtisch.base.children import can_start_python, start_python
from stammtisch.base.errors import BadValueError
from stammtisch.base.messages import Message

_FONT_FOLDER = str(Path(__file__).parents[1] / "fonts")
_FAMILIES = ("font", "serif", "sans_serif", "cursive", "fantasy", "monospace")
_CSS_DPI = 96


def rendered(svg: str, side: int) -> bytes:
    """A PNG whose longer side has so many pixels."""
    result = _in_a_process(svg, side) if can_start_python() else _png_or_cause(svg, side)
    if isinstance(result, str):
        raise BadValueError(Message("logo.bad_svg", cause=result))
    return result


def _in_a_process(svg: str, side: int) -> bytes | str:
    with start_python(serve) as process:
        try:
            answer, _ = process.communicate(pickle.dumps((svg, side)), MAX_DRAWING_SECONDS)
        except subprocess.TimeoutExpired:
            answer = b""
        finally:
            process.kill()
    if not answer:
        raise BadValueError(Message("logo.endless", seconds=MAX_DRAWING_SECONDS))
    result: bytes | str = pickle.loads(answer)
    return result


def serve() -> None:
    # It ends even if its caller is killed.
    faulthandler.dump_traceback_later(2 * MAX_DRAWING_SECONDS, exit=True)
    with os.fdopen(os.dup(sys.stdout.fileno()), "wb") as answer:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        pickle.dump(_png_or_cause(*pickle.load(sys.stdin.buffer)), answer)


def _png_or_cause(svg: str, side: int) -> bytes | str:
    """The computer's own fonts stay out, so that any other draws the same."""
    import resvg_py

    families = {f"{kind}_family": "DejaVu Sans" for kind in _FAMILIES}
    try:
        return resvg_py.svg_to_bytes(
            svg,
            width=side,
            height=side,
            dpi=_CSS_DPI,
            skip_system_fonts=True,
            font_dirs=[_FONT_FOLDER],
            resources_dir=_FONT_FOLDER,
            **families,  # type: ignore[arg-type]
        )
    except ValueError as error:
        return str(error)
