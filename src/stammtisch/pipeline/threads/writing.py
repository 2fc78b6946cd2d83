"""Write a mesh with a widened thread, and never over a file that somebody else made."""

from collections.abc import Iterable
from pathlib import Path, PurePath

from stammtisch.base.errors import InputError, WriteError
from stammtisch.base.messages import Message
from stammtisch.base.safe_writing import write_atomically
from stammtisch.formats.threemf import plain_model
from stammtisch.measuring.mesh_files import stl_bytes
from stammtisch.measuring.meshes import Mesh
from stammtisch.pipeline.threads.limits import MAX_MESH_BYTES, MESH_SUFFIXES

# This starts an STL and ends a 3MF that was written here. Such a file is replaced by the next try.
_MARK = b"Stammtisch, thread widened"


def default_output(source: Path) -> Path:
    suffix = source.suffix.lower()
    return source.with_name(f"{source.stem}-widened{suffix if suffix in MESH_SUFFIXES else '.stl'}")


def mesh_bytes(mesh: Mesh, name: str) -> bytes:
    """Return the mesh as a 3MF if the name asks for one, and else as an STL."""
    path = PurePath(name)
    return plain_model(mesh, path.stem, _MARK) if path.suffix.lower() == ".3mf" else stl_bytes(mesh, _MARK)


def check_output(output: Path, inputs: Iterable[Path], force: bool) -> None:
    """Raise InputError if the output has an unknown format, is an input, or would replace another file."""
    try:
        if output.suffix.lower() not in MESH_SUFFIXES or output.is_dir():
            raise InputError(Message("threads.output_format", file=output))
        if output.exists() and any(output.samefile(each) for each in inputs if each.exists()):
            raise InputError(Message("threads.output_is_input", file=output))
        if output.exists() and not (force or _may_be_replaced(output)):
            raise InputError(Message("threads.output_exists", file=output))
    except OSError as error:
        raise WriteError(Message("threads.unwritable", file=output, cause=error.strerror)) from None


def _may_be_replaced(path: Path) -> bool:
    if not path.is_file() or path.stat().st_size > MAX_MESH_BYTES:
        return False
    data = path.read_bytes()
    return not data or data.startswith(_MARK) or data.endswith(_MARK)


def write_mesh(mesh: Mesh, output: Path) -> None:
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(output, mesh_bytes(mesh, output.name), keeps_hard_links=False)
    except OSError as error:
        raise WriteError(Message("threads.unwritable", file=output, cause=error.strerror)) from None
