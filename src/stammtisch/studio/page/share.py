"""The dialogue that gives the ZIP for a model site."""

from nicegui import ui

from stammtisch.base.messages import Message
from stammtisch.formats.listing.licences import CREATIVE_COMMONS, Licence
from stammtisch.studio.page.elements import box, button, text
from stammtisch.studio.page.fields import OUTLINED
from stammtisch.studio.page.files import save
from stammtisch.studio.state.downloads import SHARED_ZIP
from stammtisch.studio.state.tab import Tab


class ShareDialogue:
    def __init__(self, tab: Tab) -> None:
        self._tab, say, options = tab, tab.say, tab.downloads.share_options
        with ui.dialog() as self._dialogue, box("panel dialogue"):
            self._dialogue.props["aria-label"] = say("share.title")
            text(say("share.title"), tag="h2")
            text(say("share.about"))
            with box("field", data_setting="licence"):
                text(say("share.licence"), "title")
                licences = {"": say("share.no_licence")} | {each: each for each in CREATIVE_COMMONS}
                licence = ui.select(licences, value=options.licence or "").props(f"{OUTLINED} options-dense")
                licence.props["aria-label"] = say("share.licence")
                licence.on_value_change(lambda event: self._choose(event.value or None))
                self._terms = text("", "quiet")
            self._with_font = (
                ui.checkbox(say("share.with_font")).props("dense").bind_value(options, "with_font")
            )
            self._outcome = box("outcome", role="status")
            with box("buttons"):
                button(say("close"), self._dialogue.close)
                button(say("share.download"), self._pack, "download", "unelevated")
        self._choose(options.licence)

    def open(self) -> None:
        self._with_font.visible = "font" in self._tab.design.given
        if SHARED_ZIP not in self._tab.awaited:
            self._outcome.clear()
        self._dialogue.open()

    def _choose(self, licence: str | None) -> None:
        self._tab.downloads.share_options.licence = licence
        self._terms.text = " ".join(map(self._tab.say.of, Licence(licence).terms)) if licence else ""

    async def _pack(self) -> None:
        tab, say = self._tab, self._tab.say
        if SHARED_ZIP in tab.awaited:
            return
        with self._outcome.clear():
            text(say("share.packing"), "message")
        download = await save(tab, SHARED_ZIP)
        if self._outcome.is_deleted:
            return
        with self._outcome.clear():
            if download:
                text(say("share.done", name=download.name), "message good")
                for advice in (Message("share.next"), Message("share.photo")):
                    text(say.of(advice))
                for notice in download.notices:
                    text(say.of(notice), "message caution")
        if not download and tab.complaints:
            self._dialogue.close()
