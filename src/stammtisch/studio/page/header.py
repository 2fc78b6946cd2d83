"""The bar at the top of the page, and the dialogue for sharing that it opens."""

from functools import partial

from nicegui import ui

from stammtisch.base.files import Attachment
from stammtisch.base.messages import Message
from stammtisch.formats.listing.licences import CREATIVE_COMMONS, Licence
from stammtisch.games import all_games
from stammtisch.studio.page.elements import ReactiveBox, box, button, message, set_prop, text
from stammtisch.studio.page.fields import OUTLINED
from stammtisch.studio.page.files import Uploader, save
from stammtisch.studio.state.downloads import KIT_ZIP, SHARED_ZIP
from stammtisch.studio.state.tab import Tab
from stammtisch.studio.words import LANGUAGES, Wording, as_text
from stammtisch.studio.work.jobs import Download


class HeaderBar:
    def __init__(self, tab: Tab, opener: Uploader) -> None:
        self._tab, say = tab, tab.say
        with box("bar", "header"):
            text("Stammtisch", "brand", "a", href="/", title=say("start.back"))
            text(say("motto"), "motto")
            for language in (each for each in LANGUAGES if each != say.language):
                switch = button(language.upper(), partial(tab.switch_language, language)).classes("language")
                name = Wording(language)("language")
                switch.props.update({"aria-label": name, "title": name, "lang": language})
            if tab.workspace.screen == "editor":
                opener.open_on_click(button(say("open"), None, "folder_open").classes("shrinks"))
                self._dialogue = ShareDialogue(tab)
                self._share = button(say("share.button"), self._dialogue.open, "ios_share")
                self._share.classes("shrinks")
                save_kit = partial(save, tab, KIT_ZIP)
                self._download = button(say("download"), save_kit, "download", "unelevated")
                self._download.classes("download").props("color=white text-color=primary")

    def refresh(self) -> None:
        """Update the buttons. One that cannot work still takes the click, and the page then says why."""
        tab, builder = self._tab, self._tab.builder
        if tab.workspace.screen != "editor":
            return
        has_passed = builder.current and builder.current.snapshot.manifest.passed
        is_refused = not (builder.is_busy or has_passed)
        for each in (self._share, self._download):
            set_prop(each, "aria-disabled", as_text(is_refused))
        self._share.visible = all_games()[tab.form.game].settings.can_be_shared
        self._download.text = tab.say("packing" if tab.pending_downloads else "download")
        self._dialogue.refresh()


class ShareDialogue:
    def __init__(self, tab: Tab) -> None:
        self._tab, say = tab, tab.say
        with ui.dialog() as self._dialogue, box("panel dialogue"):
            self._dialogue.props["aria-label"] = say("share.title")
            text(say("share.title"), tag="h2")
            text(say("share.about"))
            with box("field", data_setting="licence"):
                text(say("share.licence"), "title")
                licences = {"": say("share.no_licence")} | {each: each for each in CREATIVE_COMMONS}
                licence = ui.select(licences, value=tab.downloads.licence or "").props(
                    f"{OUTLINED} options-dense"
                )
                licence.props["aria-label"] = say("share.licence")
                licence.on_value_change(lambda event: self._choose(event.value or None))
                self._terms = text("", "quiet")
            self._with_font = ui.checkbox(say("share.with_font")).props("dense")
            self._with_font.on_value_change(lambda event: self._agree(bool(event.value)))
            self._outcome = ReactiveBox("outcome", role="status")
            with box("buttons"):
                button(say("close"), self._dialogue.close)
                button(say("share.download"), self._pack, "download", "unelevated")

    def open(self) -> None:
        self._dialogue.open()

    def refresh(self) -> None:
        say, downloads = self._tab.say, self._tab.downloads
        self._terms.text = (
            " ".join(map(say.of, Licence(downloads.licence).terms)) if downloads.licence else ""
        )
        self._with_font.visible = self._font is not None
        self._with_font.value = self._has_agreed
        is_packing, download = SHARED_ZIP in self._tab.pending_downloads, downloads.packed(SHARED_ZIP)
        self._outcome.show([is_packing, download], partial(self._draw_outcome, is_packing, download))

    @property
    def _font(self) -> Attachment | None:
        font = self._tab.form.given.get("font")
        return font if isinstance(font, Attachment) else None

    @property
    def _has_agreed(self) -> bool:
        return self._font is not None and self._font == self._tab.downloads.publishable_font

    def _choose(self, licence: str | None) -> None:
        self._tab.downloads.licence = licence
        self.refresh()

    def _agree(self, is_ticked: bool) -> None:
        if is_ticked != self._has_agreed:
            self._tab.downloads.publishable_font = self._font if is_ticked else None
            self.refresh()

    def _draw_outcome(self, is_packing: bool, download: Download | None) -> None:
        say = self._tab.say
        if is_packing:
            text(say("share.packing"), "message")
        elif download:
            text(say("share.done", name=download.name), "message good")
            for advice in (Message("share.next"), Message("share.photo")):
                text(say.of(advice))
            for notice in download.notices:
                message(say.render(notice), self._tab, "caution")

    async def _pack(self) -> None:
        if not await save(self._tab, SHARED_ZIP) and self._tab.complaints and not self._dialogue.is_deleted:
            self._dialogue.close()
