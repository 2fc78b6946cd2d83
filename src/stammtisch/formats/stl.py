"""Write one STL file for each part, and one for each inlay."""

from stammtisch.formats.export import Export
from stammtisch.measuring.mesh_files import stl_bytes


def kit_files(export: Export) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for part in export.manifest.parts:
        files |= dict(zip(part.mesh_files, map(stl_bytes, export.stage.meshes[part.name]), strict=True))
    return files


def shared_files(export: Export) -> dict[str, bytes]:
    return kit_files(export) | (kit_files(export.thread_test) if export.thread_test else {})
