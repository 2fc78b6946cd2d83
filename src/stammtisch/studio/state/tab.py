"""One browser tab: its design, its newest kit, and all that the page can do with them."""

import secrets
import time
from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePath

from stammtisch.base import names
from stammtisch.base.errors import InputError, Problem, StammtischError
from stammtisch.base.files import MAX_ATTACHMENT_BYTES, Attachment
from stammtisch.base.message_arguments import SettingValue
from stammtisch.base.messages import Language, Message, Translatable
from stammtisch.games import all_games
from stammtisch.studio.state.addresses import first_game, read_address
from stammtisch.studio.state.builder import Builder, Downloads, Validation
from stammtisch.studio.state.calibrating import save_calibration
from stammtisch.studio.state.design import Design
from stammtisch.studio.state.loading import Loaded, load
from stammtisch.studio.words import Wording, printer_title, problems_of
from stammtisch.studio.work.jobs import Download
from stammtisch.studio.work.worker import Worker

TYPING_PAUSE_SECONDS = 0.2
_DOUBLE_CLICK_SECONDS = 1.0
# With those that are refused, so that the refusal says which kinds will do.
_SETTING_BY_SUFFIX = {
    **dict.fromkeys((".svg", ".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp"), "logo"),
    **dict.fromkeys((".ttf", ".otf", ".ttc", ".woff", ".woff2"), "font"),
}


class Tab:
    """`news` tell what the last step did besides the obvious, and `complaints` why it was not done.

    `on_change` is called whenever there may be something new to show.
    """

    def __init__(self, worker: Worker, language: Language) -> None:
        self.token = secrets.token_urlsafe(12)
        self.language = language
        self.design = Design(first_game())
        self.is_at_the_start = True
        self.news: Sequence[Translatable] = ()
        self.complaints: Sequence[Problem] = ()
        self.awaited: set[str] = set()
        self.on_change: Callable[[], None] = lambda: None
        self.builder = Builder(worker, lambda: self.on_change())
        self.downloads = Downloads(self.builder, worker)
        self._last_sent: tuple[Download | None, float] = (None, 0)

    @property
    def say(self) -> Wording:
        """Choosing a printer may drop a setting of another game, so it knows those too."""
        others = (game.settings.declarations() for game in all_games().values())
        return Wording(self.language, ChainMap(dict(self.design.declarations), *map(dict, others)))

    @property
    def validation(self) -> Validation | None:
        """The latest, unless it is of another game."""
        validation = self.builder.validation
        return validation if validation and validation.game == self.design.game else None

    def open_address(self, query: Mapping[str, str]) -> None:
        self.design, self.news = read_address(query)
        self._begin()

    def open_files(self, files: Sequence[Attachment]) -> None:
        """A recipe or a kit's ZIP, and then a logo and a font."""
        by_setting = {_SETTING_BY_SUFFIX.get(PurePath(file.name).suffix.lower()): file for file in files}
        if len(by_setting) < len(files):
            self.complain(InputError(Message("studio.one_of_each")))
            return
        if recipe := by_setting.pop(None, None):
            try:
                loaded = load(recipe)
            except InputError as error:
                self.complain(error)
                return
            self._put_in(loaded, recipe)
        self._begin()
        for setting, file in by_setting.items():
            self.upload(str(setting), file)

    def upload(self, setting: str, file: Attachment) -> None:
        if len(file.data) > MAX_ATTACHMENT_BYTES:
            self.complain(InputError(Message("studio.upload_too_large", mib=MAX_ATTACHMENT_BYTES >> 20)))
        else:
            self.change(setting, file)

    def change(self, setting: str, value: str | Attachment, pause: float = 0) -> None:
        if setting == "printer":
            self.news = self.design.choose_printer(str(value))
        else:
            self.design.change(setting, value)
        self._follow(pause)

    def would_change(self, texts: Mapping[str, str]) -> bool:
        """Are these for fields of this form, and not what applies already?"""
        declared, in_effect = self.design.declarations, self.validation.in_effect if self.validation else {}
        if not texts.keys() <= declared.keys():
            return False
        return any(
            text != self.say.value(declared[name], in_effect.get(name)) for name, text in texts.items()
        )

    def take_advice(self, texts: Mapping[str, str]) -> None:
        """News that named these very values are no longer true."""
        self.news = [
            each for each in self.news if texts not in dict(self.say.render(each).suggestions).values()
        ]
        for setting, text in texts.items():
            self.change(setting, text)

    def switch_game(self, game: str) -> None:
        self.design.switch_to(game)
        self.news = ()
        self._follow()

    def switch_language(self, language: Language) -> None:
        """The guide's goes along, unless the user has chosen another for it."""
        follows = self.design.given.get("language", "en") == self.language
        self.language = language
        if follows and not self.is_at_the_start:
            self.change("language", "" if language == "en" else language)
        self.on_change()

    def carry_on_from(self, earlier: Design) -> None:
        """After the same browser tab has been reloaded, or has come back."""
        if self.is_at_the_start:
            self.design = earlier
            return
        entries = self.design.entries
        self.design.carry_on_from(earlier)
        if self.design.entries != entries:
            self._follow()
        self.on_change()

    async def prepare(self, path: str) -> Download | None:
        """What a click is to save. A second click on the same gets nothing, and neither does a refusal."""
        if path in self.awaited:
            return None
        self.awaited.add(path)
        self.on_change()
        try:
            download = await self.downloads.fetch(path)
        except StammtischError as error:
            self.complain(error)
            return None
        finally:
            self.awaited.discard(path)
            self.on_change()
        last, when = self._last_sent
        if download is last and time.monotonic() - when < _DOUBLE_CLICK_SECONDS:
            return None
        self._last_sent = download, time.monotonic()
        return download

    async def save_printer(self, name: str) -> None:
        """It is then the chosen one. Raises StammtischError."""
        kit = await self.builder.settled()
        if kit is None:
            raise InputError(Message("studio.calibration.refused"))
        self.change("printer", save_calibration(name, kit.request.settings, self.design.answers.found))

    def complain(self, error: StammtischError) -> None:
        self.news = ()
        self.complaints = problems_of(error)
        self.on_change()

    def dismiss(self) -> None:
        self.news = self.complaints = ()
        self.on_change()

    def close(self) -> None:
        self.on_change = lambda: None
        self.builder.stop()

    def _begin(self) -> None:
        self.is_at_the_start = False
        if self.language != "en" and "language" not in self.design.given:
            self.design.change("language", self.language)
        self._follow()

    def _follow(self, pause: float = 0) -> None:
        self.complaints = ()
        self.builder.follow(self.design.entries, pause)

    def _put_in(self, loaded: Loaded, file: Attachment) -> None:
        design, name = self.design, names.quote(file.name)
        printer = design.given.get("printer") or design.stored_printer.get("printer")
        loaded.put_into(design)
        if loaded.printer is None:
            told = [Message("studio.loaded", file=name)]
        else:
            told = [Message("studio.loaded_with_printer", file=name, printer=printer_title(loaded.printer))]
            if printer and printer != loaded.printer:
                told.append(Message("studio.printer_before", printer=printer_title(str(printer))))
        if (language := design.given.get("language", self.language)) != self.language:
            told.append(Message("studio.loaded_with_language", entry=SettingValue("language", language)))
        self.news = (*told, *loaded.notices)
