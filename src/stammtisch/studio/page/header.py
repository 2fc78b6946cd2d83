"""The bar at the top of the page, and the dialogue for sharing that it opens."""

from functools import partial

from nicegui import ui

from stammtisch.base.messages import Message
from stammtisch.formats.listing.licences import CREATIVE_COMMONS, Licence
from stammtisch.games import all_games
from stammtisch.studio.page.elements import box, button, set_prop, text
from stammtisch.studio.page.fields import OUTLINED
from stammtisch.studio.page.files import Uploader, save
from stammtisch.studio.state.builder import KIT_ZIP, SHARED_ZIP
from stammtisch.studio.state.tab import Tab
from stammtisch.studio.words import LANGUAGES, Wording, as_text


class HeaderBar:
    def __init__(self, tab: Tab, opener: Uploader) -> None:
        self._tab, say = tab, tab.say
        with box("bar", "header"):
            text("Stammtisch", "brand", "a", href="/", title=say("start.back"))
            text(say("motto"), "motto")
            for language in (each for each in LANGUAGES if each != tab.language):
                switch = button(language.upper(), partial(tab.switch_language, language)).classes("language")
                name = Wording(language)("language")
                switch.props.update({"aria-label": name, "title": name, "lang": language})
            if tab.screen == "editor":
                opener.open_on_click(button(say("open"), None, "folder_open").classes("shrinks"))
                self._share = button(say("share.button"), ShareDialogue(tab).open, "ios_share")
                self._share.classes("shrinks")
                save_kit = partial(save, tab, KIT_ZIP)
                self._download = button(say("download"), save_kit, "download", "unelevated")
                self._download.classes("download").props("color=white text-color=primary")

    def refresh(self) -> None:
        """Update the buttons. One that cannot work still takes the click, and the page then says why."""
        tab, builder = self._tab, self._tab.builder
        if tab.screen != "editor":
            return
        has_passed = builder.current and builder.current.snapshot.manifest.passed
        is_refused = not (builder.is_busy or has_passed)
        for each in (self._share, self._download):
            set_prop(each, "aria-disabled", as_text(is_refused))
        self._share.visible = all_games()[tab.design.game].settings.can_be_shared
        self._download.text = tab.say("packing" if tab.pending_downloads else "download")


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
            self._with_font = ui.checkbox(say("share.with_font")).props("dense")
            self._with_font.bind_value(options, "with_font")
            self._outcome = box("outcome", role="status")
            with box("buttons"):
                button(say("close"), self._dialogue.close)
                button(say("share.download"), self._pack, "download", "unelevated")
        self._choose(options.licence)

    def open(self) -> None:
        self._with_font.visible = "font" in self._tab.design.given
        if SHARED_ZIP not in self._tab.pending_downloads:
            self._outcome.clear()
        self._dialogue.open()

    def _choose(self, licence: str | None) -> None:
        self._tab.downloads.share_options.licence = licence
        self._terms.text = " ".join(map(self._tab.say.of, Licence(licence).terms)) if licence else ""

    async def _pack(self) -> None:
        tab, say = self._tab, self._tab.say
        if SHARED_ZIP in tab.pending_downloads:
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
