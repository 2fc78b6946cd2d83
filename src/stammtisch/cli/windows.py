"""On which printers a kit's joints work."""

from stammtisch.cli.terminal import say
from stammtisch.export.windows import joint_windows
from stammtisch.kit.manifest import Manifest


def show_windows(manifest: Manifest) -> None:
    for window in joint_windows(manifest):
        say(window.said)
