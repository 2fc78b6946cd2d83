"""Files that the user picks in the browser. The studio reads none from its own disk."""

from collections.abc import Callable

from nicegui import events, ui

from stammtisch.base.attachments import Attachment


def file_picker(
    title: str, most_bytes: int, on_file: Callable[[Attachment], None], on_too_large: Callable[[], object]
) -> ui.button:
    """A button that opens the browser's dialogue."""

    async def receive(event: events.UploadEventArguments) -> None:
        data = await event.file.read()
        upload.reset()
        if len(data) > most_bytes:
            on_too_large()
        else:
            on_file(Attachment(event.file.name, data))

    upload = ui.upload(
        auto_upload=True, max_file_size=most_bytes, on_upload=receive, on_rejected=on_too_large
    )
    upload.classes("hidden")
    pick = f"() => getHtmlElement({upload.id}).querySelector('input').click()"
    return (
        ui.button(title, icon="folder_open").props("no-caps flat dense no-wrap").on("click", js_handler=pick)
    )
