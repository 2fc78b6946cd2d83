"""Render each script of models/ twice in the real CQ-editor. `make test-editor` runs this."""

import os
import sys
from pathlib import Path

from cq_editor.__main__ import MainWindow

MODELS = Path(__file__).parent.parent / "models"


def main() -> int:
    window = MainWindow()
    editor, debugger = window.components["editor"], window.components["debugger"]
    errors, shown = [], []
    debugger.sigTraceback.connect(lambda error, _: errors.extend([error[1]] if error else []))
    debugger.sigRendered.connect(shown.extend)
    scripts = sorted(MODELS.glob("*.py"))
    for script in scripts * 2:
        editor.load_from_file(str(script))
        debugger.render()
    # CQ-editor has taken sys.stdout for its own log.
    print(f"Shown: {', '.join(shown)}. Errors: {errors}", file=sys.__stdout__, flush=True)
    return int(bool(errors) or len(shown) != 2 * len(scripts))


if __name__ == "__main__":
    os._exit(main())  # Qt would wait for its console's threads.
