"""Files that the browser saves, and files that the user picks or drops on the page."""

from collections.abc import Callable
from functools import partial

from nicegui import events, ui

from stammtisch.base.errors import InputError
from stammtisch.base.files import Attachment
from stammtisch.base.messages import Message
from stammtisch.studio.page.elements import text
from stammtisch.studio.state.tab import Tab
from stammtisch.studio.work.jobs import Download


def address_in(tab: Tab, path: str) -> str:
    """Return the URL of one of a tab's files."""
    return f"/tabs/{tab.token}/{path}"


async def save(tab: Tab, path: str) -> Download | None:
    """Prepare a file, and have the browser download it."""
    client = ui.context.client  # The clicked element may be gone by the time that the file is ready.
    if download := await tab.prepare(path):
        client.download(address_in(tab, path), download.name)
    return download


def file_link(tab: Tab, title: str, path: str, name: str) -> None:
    """Draw a download link. A click is queued behind the last keystrokes; the URL serves a right click."""
    link = text(title, "file", "a", href=address_in(tab, path), download=name, aria_label=name, title=name)
    link.on("click.prevent", partial(save, tab, path), [])


class Uploader:
    """A hidden upload control, to which other elements pass clicks and dropped files; see page.js."""

    def __init__(
        self, tab: Tab, on_files: Callable[[list[Attachment]], None], most_bytes: int, most_files: int = 1
    ) -> None:
        async def receive(event: events.MultiUploadEventArguments) -> None:
            files = [Attachment(file.name, await file.read()) for file in event.files]
            self._upload.reset()
            on_files(files)

        def refuse() -> None:
            kind = "studio.uploads_refused" if most_files > 1 else "studio.upload_too_large"
            tab.show_error(InputError(Message(kind, mib=most_bytes >> 20, count=most_files)))

        self._upload = ui.upload(
            multiple=most_files > 1,
            auto_upload=True,
            max_files=most_files,
            max_file_size=most_bytes,
            max_total_size=most_bytes,
            on_multi_upload=receive,
            on_rejected=refuse,
        ).classes("hidden")

    def open_on_click(self, element: ui.element) -> None:
        """Open the file dialogue when an element is clicked. Browsers allow it only within the click."""
        element.on(
            "click", js_handler=f"() => getHtmlElement({self._upload.id}).querySelector('input').click()"
        )

    def accept_drops_on(self, element: ui.element) -> None:
        element.props["data-drop"] = self._upload.html_id
