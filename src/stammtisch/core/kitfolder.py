"""The names of the files that make a folder a kit."""

from pathlib import Path

MANIFEST_FILE = "kit.json"
# Present only while a kit's files are being swapped, or after that was cut short.
JOURNAL_FILE = ".unfinished.json"
MAX_MANIFEST_BYTES = 4 * 1024 * 1024
FORMATS = ("stl", "step", "3mf", "png", "pdf")


def is_kit_folder(folder: Path) -> bool:
    return (folder / MANIFEST_FILE).is_file() or (folder / JOURNAL_FILE).is_file()
