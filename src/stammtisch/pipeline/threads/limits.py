"""The limits on the files whose threads are measured, and on a change to a thread."""

MAX_MESH_BYTES = 80 * 1024 * 1024
MAX_TRIANGLES = 1_000_000
MAX_THREADS = 40
MAX_WIDENING = 2.0
MESH_SUFFIXES = (".stl", ".3mf")
