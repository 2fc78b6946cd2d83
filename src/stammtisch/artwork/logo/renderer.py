"""resvg, in a process of its own: a small SVG can ask for endless work, or crash it."""

import faulthandler
import os
import pickle
import subprocess
import sys
from pathlib import Path

from stammtisch.artwork.logo.limits import MAX_DRAWING_SECONDS
from stammtisch.base.children import can_start_python, start_python, was_killed
from stammtisch.base.errors import BadValueError, KilledError, SetupError
from stammtisch.base.messages import Message

_FONT_FOLDER = str(Path(__file__).parents[1] / "fonts")
_FAMILIES = ("font", "serif", "sans_serif", "cursive", "fantasy", "monospace")
_CSS_DPI = 96


def rendered(svg: str, side: int) -> bytes:
    """A PNG whose longer side has so many pixels."""
    result = _in_a_process(svg, side) if can_start_python() else _png_or_error(svg, side)
    if isinstance(result, Exception):
        raise result
    return result


def _in_a_process(svg: str, side: int) -> bytes | Exception:
    with start_python(serve) as process:
        try:
            answer, _ = process.communicate(pickle.dumps((svg, side)), MAX_DRAWING_SECONDS)
        except subprocess.TimeoutExpired:
            raise BadValueError(Message("logo.endless", seconds=MAX_DRAWING_SECONDS)) from None
        finally:
            process.kill()
    if was_killed(process.returncode):
        raise KilledError
    if process.returncode:
        raise BadValueError(Message("logo.crashed", status=process.returncode))
    result: bytes | Exception = pickle.loads(answer)
    return result


def serve() -> None:
    # It ends even if its caller is killed.
    faulthandler.dump_traceback_later(2 * MAX_DRAWING_SECONDS, exit=True)
    with os.fdopen(os.dup(sys.stdout.fileno()), "wb") as answer:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        pickle.dump(_png_or_error(*pickle.load(sys.stdin.buffer)), answer)


def _png_or_error(svg: str, side: int) -> bytes | Exception:
    """The computer's own fonts stay out, so that any other draws the same."""
    try:
        import resvg_py
    except ImportError as error:
        return SetupError(Message("errors.no_renderer", cause=str(error)))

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
        return BadValueError(Message("logo.bad_svg", cause=str(error)))
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # A panic of Rust code is no Exception.
        return BadValueError(Message("logo.not_drawn", cause=str(error) or type(error).__name__))
