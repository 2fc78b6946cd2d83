"""The bar at the top: the way back, the language, and the files that come and go."""

from functools import partial

from stammtisch.games import all_games
from stammtisch.studio.page.elements import box, button, set_prop, text
from stammtisch.studio.page.files import Uploader, save
from stammtisch.studio.page.share import ShareDialogue
from stammtisch.studio.state.downloads import KIT_ZIP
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
            if not tab.is_at_the_start:
                opener.opens_from(button(say("open"), None, "folder_open").classes("shrinks"))
                self._share = button(say("share.button"), ShareDialogue(tab).open, "ios_share").classes(
                    "shrinks"
                )
                self._download = button(
                    say("download"), partial(save, tab, KIT_ZIP), "download", "unelevated"
                )
                self._download.classes("download").props("color=white text-color=primary")

    def fill(self) -> None:
        """A button that cannot work still takes the click, and the page then says why."""
        tab, builder = self._tab, self._tab.builder
        if tab.is_at_the_start:
            return
        is_refused = not builder.is_busy and not (
            builder.current and builder.current.snapshot.manifest.passed
        )
        for each in (self._share, self._download):
            set_prop(each, "aria-disabled", as_text(is_refused))
        self._share.visible = all_games()[tab.design.game].settings.can_be_shared
        self._download.text = tab.say("packing" if tab.awaited else "download")
