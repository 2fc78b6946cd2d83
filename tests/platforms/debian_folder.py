"""Run a program of the Debian 13 that tools/set_up_platforms.sh has put into .platforms/."""

import subprocess
import tempfile

import pytest

from support import PROJECT

PLATFORMS = PROJECT / ".platforms"
DEBIAN = PLATFORMS / "debian"
# With these, uv under Wine reaches the same package index as this computer.
NETWORK = ("/etc/hosts", "/etc/resolv.conf", "/etc/ssl/certs")


def in_debian(*command, cwd="/", env=(), **options):
    """Start it. It sees .platforms/ and the temporary folder, and ends with the test run."""
    if not DEBIAN.is_dir():
        pytest.fail("Run make test-platforms, which sets .platforms/ up.")
    shared = [word for path in (PLATFORMS, tempfile.gettempdir()) for word in ("--bind", path, path)]
    shared += [word for path in NETWORK for word in ("--ro-bind", path, path)]
    variables = {"LANG": "C.UTF-8", "HOME": tempfile.gettempdir(), **dict(env)}
    sandbox = [
        *("bwrap", "--die-with-parent", "--bind", DEBIAN, "/"),
        *("--dev-bind", "/dev", "/dev", "--proc", "/proc", "--ro-bind", "/sys", "/sys", *shared),
        *(word for name, value in variables.items() for word in ("--setenv", name, value)),
        # These belong to the run on Linux.
        *(
            "--unsetenv",
            "VIRTUAL_ENV",
            "--unsetenv",
            "PYTEST_XDIST_WORKER",
            "--unsetenv",
            "PYTEST_ADDOPTS",
            "--chdir",
            cwd,
        ),
    ]
    return subprocess.Popen([*map(str, sandbox), *map(str, command)], stdin=subprocess.DEVNULL, **options)


def output_in_debian(*command, timeout=600, **options):
    """Run it to a good end, and return all that it has printed."""
    # Wine's services would hold a pipe open long after the command has ended.
    with tempfile.TemporaryFile() as output:
        process = in_debian(*command, stdout=output, stderr=output, **options)
        try:
            status = process.wait(timeout)
        finally:
            process.kill()
        output.seek(0)
        text = output.read().decode(errors="replace")
    assert status == 0, text[-6000:]
    return text
