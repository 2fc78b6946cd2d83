"""From a click to a file that the browser saves."""

from functools import partial

from nicegui import ui

from stammtisch.studio.page.elements import text
from stammtisch.studio.state.tab import Tab
from stammtisch.studio.work.jobs import Download


def address_in(tab: Tab, path: str) -> str:
    return f"/tabs/{tab.token}/{path}"


async def save(tab: Tab, path: str) -> Download | None:
    client = ui.context.client  # What was clicked may be gone by the time that the file is ready.
    if download := await tab.prepare(path):
        client.download(address_in(tab, path), download.name)
    return download


def file_link(tab: Tab, title: str, path: str, name: str) -> None:
    """A plain click travels behind the form's last keys. The address serves a right click."""
    link = text(title, "file", "a", href=address_in(tab, path), download=name, aria_label=name, title=name)
    link.on("click.prevent", partial(save, tab, path), [])
