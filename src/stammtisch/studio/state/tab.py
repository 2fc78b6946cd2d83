"""One browser tab: its design, its newest kit, and all that the page can do with them."""

import secrets
import time
from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePath
from typing import Literal

from stammtisch.base import names
from stammtisch.base.errors import InputError, Problem, StammtischError
from stammtisch.base.files import FONT_SUFFIXES, MAX_ATTACHMENT_BYTES, PICTURE_SUFFIXES, Attachment
from stammtisch.base.message_arguments import SettingValue
from stammtisch.base.messages import Language, Message, Translatable
from stammtisch.games import all_games
from stammtisch.pipeline.threads.limits import MESH_SUFFIXES
from stammtisch.studio.state.addresses import first_game, read_address
from stammtisch.studio.state.builder import Builder, Downloads, Validation
from stammtisch.studio.state.calibrating import save_calibration
from stammtisch.studio.state.design import Design
from stammtisch.studio.state.loading import LoadedRecipe, load
from stammtisch.studio.state.threads import MOST_FILES, WIDENED_FILE, ThreadEditor
from stammtisch.studio.words import Wording, printer_title, problems_of
from stammtisch.studio.work.jobs import Download
from stammtisch.studio.work.worker import Worker

Screen = Literal["start", "editor", "threads"]

TYPING_PAUSE_SECONDS = 0.2
_DOUBLE_CLICK_SECONDS = 1.0
_SETTING_BY_SUFFIX = dict.fromkeys((*PICTURE_SUFFIXES, ".pdf"), "logo") | dict.fromkeys(FONT_SUFFIXES, "font")


class Tab:
    """The state and actions of one browser tab.

    `news` are notices on the side effects of the last action, and `complaints` say why it was refused.
    `on_change` is called whenever there may be something new to show.
    """

    def __init__(self, worker: Worker, language: Language) -> None:
        self.token = secrets.token_urlsafe(12)
        self.language = language
        self.design = Design(first_game())
        self.screen: Screen = "start"
        self.news: Sequence[Translatable] = ()
        self.complaints: Sequence[Problem] = ()
        self.pending_downloads: set[str] = set()
        self.on_change: Callable[[], None] = lambda: None
        self.builder = Builder(worker, lambda: self.on_change())
        self.downloads = Downloads(self.builder, worker)
        self.threads = ThreadEditor(worker, lambda: self.on_change(), self.show_error)
        self._last_sent: tuple[Download | None, float] = (None, 0)

    @property
    def say(self) -> Wording:
        """The page's wording. It knows all games' settings, since choosing a printer may drop any of them."""
        others = (game.settings.declarations() for game in all_games().values())
        return Wording(self.language, ChainMap(dict(self.design.declarations), *map(dict, others)))

    @property
    def validation(self) -> Validation | None:
        """The latest validation of the form, unless it is of another game."""
        validation = self.builder.validation
        return validation if validation and validation.game == self.design.game else None

    def open_address(self, query: Mapping[str, str]) -> None:
        self.design, self.news = read_address(query)
        self._open_editor()

    def open_files(self, files: Sequence[Attachment]) -> None:
        """Open up to one recipe or kit's ZIP with up to one logo and one font, or else threaded meshes."""
        if any(PurePath(file.name).suffix.lower() in MESH_SUFFIXES for file in files):
            self._open_meshes(files)
            return
        by_setting = {_SETTING_BY_SUFFIX.get(PurePath(file.name).suffix.lower()): file for file in files}
        if len(by_setting) < len(files):
            self.show_error(InputError(Message("studio.one_of_each")))
            return
        if recipe := by_setting.pop(None, None):
            try:
                loaded = load(recipe)
            except InputError as error:
                self.show_error(error)
                return
            self._apply_recipe(loaded, recipe)
        self._open_editor()
        for setting, file in by_setting.items():
            self.upload(str(setting), file)

    def upload(self, setting: str, file: Attachment) -> None:
        if len(file.data) > MAX_ATTACHMENT_BYTES:
            self.show_error(InputError(Message("studio.upload_too_large", mib=MAX_ATTACHMENT_BYTES >> 20)))
        else:
            self.change(setting, file)

    def change(self, setting: str, value: str | Attachment, pause: float = 0) -> None:
        if setting == "printer":
            self.news = self.design.choose_printer(str(value))
        else:
            self.design.change(setting, value)
        self._rebuild(pause)

    def would_change(self, texts: Mapping[str, str]) -> bool:
        """Say whether these texts are all for fields of this form, and would change a value in effect."""
        declared, in_effect = self.design.declarations, self.validation.in_effect if self.validation else {}
        if not texts.keys() <= declared.keys():
            return False
        return any(
            text != self.say.value(declared[name], in_effect.get(name)) for name, text in texts.items()
        )

    def take_advice(self, texts: Mapping[str, str]) -> None:
        """Apply a suggestion, and drop the notices that suggested exactly these values."""
        self.news = [
            each for each in self.news if texts not in dict(self.say.render(each).suggestions).values()
        ]
        for setting, text in texts.items():
            self.change(setting, text)

    def switch_game(self, game: str) -> None:
        self.design.switch_to(game)
        self.news = ()
        self._rebuild()

    def switch_language(self, language: Language) -> None:
        """Switch the page's language, and the guide's too unless the user has chosen another for it."""
        follows = self.design.given.get("language", "en") == self.language
        self.language = language
        if follows and self.screen == "editor":
            self.change("language", "" if language == "en" else language)
        self.on_change()

    def restore_from(self, earlier: Design) -> None:
        """Restore the design that the same browser tab had before it was reloaded or left."""
        if self.screen != "editor":
            self.design = earlier
            return
        entries = self.design.entries
        self.design.restore_from(earlier)
        if self.design.entries != entries:
            self._rebuild()
        self.on_change()

    async def fetch(self, path: str) -> Download:
        """Return one of the tab's files once it is ready, or raise StammtischError."""
        return await (self.threads.fetch() if path == WIDENED_FILE else self.downloads.fetch(path))

    async def prepare(self, path: str) -> Download | None:
        """Return the file that a click asks for, once it is ready, or None on a double click or an error."""
        if path in self.pending_downloads:
            return None
        self.pending_downloads.add(path)
        self.on_change()
        try:
            download = await self.fetch(path)
        except StammtischError as error:
            self.show_error(error)
            return None
        finally:
            self.pending_downloads.discard(path)
            self.on_change()
        last, when = self._last_sent
        if download is last and time.monotonic() - when < _DOUBLE_CLICK_SECONDS:
            return None
        self._last_sent = download, time.monotonic()
        return download

    async def save_printer(self, name: str) -> None:
        """Save the calibration's results as a printer profile and choose it, or raise StammtischError."""
        kit = await self.builder.settled()
        if kit is None:
            raise InputError(Message("studio.calibration.refused"))
        self.change("printer", save_calibration(name, kit.request.settings, self.design.answers.found))

    def show_error(self, error: StammtischError) -> None:
        self.news = ()
        self.complaints = problems_of(error)
        self.on_change()

    def dismiss(self) -> None:
        self.news = self.complaints = ()
        self.on_change()

    def close(self) -> None:
        self.on_change = lambda: None
        self.builder.stop()
        self.threads.stop()

    def _open_meshes(self, files: Sequence[Attachment]) -> None:
        if len(files) > MOST_FILES:
            self.show_error(
                InputError(Message("threads.two_files", names=[names.quote(each.name) for each in files]))
            )
        else:
            self.screen, self.news, self.complaints = "threads", (), ()
            self.threads.add_files(files)

    def _open_editor(self) -> None:
        self.screen = "editor"
        if self.language != "en" and "language" not in self.design.given:
            self.design.change("language", self.language)
        self._rebuild()

    def _rebuild(self, pause: float = 0) -> None:
        self.complaints = ()
        self.builder.rebuild(self.design.entries, pause)

    def _apply_recipe(self, loaded: LoadedRecipe, file: Attachment) -> None:
        design, name = self.design, names.quote(file.name)
        printer = design.given.get("printer") or design.stored_printer.get("printer")
        loaded.put_into(design)
        if loaded.printer is None:
            notices = [Message("studio.loaded", file=name)]
        else:
            notices = [
                Message("studio.loaded_with_printer", file=name, printer=printer_title(loaded.printer))
            ]
            if printer and printer != loaded.printer:
                notices.append(Message("studio.printer_before", printer=printer_title(str(printer))))
        if (language := design.given.get("language", self.language)) != self.language:
            notices.append(Message("studio.loaded_with_language", entry=SettingValue("language", language)))
        self.news = (*notices, *loaded.notices)
