"""The seal of kit.json, by which a rebuild tells whether that file was edited."""

import json
import re
from collections.abc import Mapping

from stammtisch.kit.folder.files import digest

SEAL_KEY = "seal"
# STEP files differ from run to run. Without their digests, the same recipe gives the same seal.
_UNSEALED = re.compile(rf'("(?:{SEAL_KEY}|step/[^"]*)": ")[0-9a-f]{{64}}'.encode())


def manifest_bytes(stored: Mapping[str, object]) -> bytes:
    return (json.dumps(stored, ensure_ascii=False, indent=1) + "\n").encode(errors="backslashreplace")


def seal_of(manifest: bytes) -> str:
    return digest(_UNSEALED.sub(rb"\1", manifest))


def sealed(stored: Mapping[str, object]) -> bytes:
    seal = seal_of(manifest_bytes({**stored, SEAL_KEY: ""}))
    return manifest_bytes({**stored, SEAL_KEY: seal})


def has_its_seal(manifest: bytes) -> bool:
    return f'"{SEAL_KEY}": "{seal_of(manifest)}"'.encode() in manifest
