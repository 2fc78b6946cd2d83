"""F, the unit of every figure: the time that a new Python takes to import CadQuery."""

import subprocess
import sys
import time


def seconds_of_f() -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import cadquery"], check=True)
    return time.perf_counter() - start
