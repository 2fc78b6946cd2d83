"""A studio of its own and a headless Chromium, for the screenshot and the tests."""

import contextlib
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping

from playwright.sync_api import Browser, sync_playwright

_FLAGS = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
]


@contextlib.contextmanager
def running_studio(env: Mapping[str, str] | None = None) -> Iterator[tuple[int, int]]:
    """Its port and its process id."""
    port = free_port()
    command = [sys.executable, "-m", "stammtisch", "studio", "--port", str(port), "--no-browser"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=env) as process:
        try:
            assert process.stderr
            if "The studio is at" not in (said := process.stderr.readline()):
                raise RuntimeError(said + process.stderr.read())
            wait_for_port(port)
            yield port, process.pid
        finally:
            process.terminate()
            print(process.communicate()[1], file=sys.stderr, end="")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_for_port(port: int, seconds: int = 10) -> None:
    for _ in range(10 * seconds):
        with contextlib.suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)


@contextlib.contextmanager
def chromium(executable: str) -> Iterator[Browser]:
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=executable, args=_FLAGS) as browser,
    ):
        yield browser
