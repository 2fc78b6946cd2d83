"""One browser tab: its workspace, its newest kit, and all that the page can do with them."""

import math
import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePath

from stammtisch.base import names
from stammtisch.base.errors import InputError, Problem, StammtischError
from stammtisch.base.files import FONT_SUFFIXES, MAX_ATTACHMENT_BYTES, PICTURE_SUFFIXES, Attachment
from stammtisch.base.messages import Language, Message
from stammtisch.pipeline.threads.limits import MESH_SUFFIXES
from stammtisch.printing.models import DEFAULT_PRINTER
from stammtisch.settings.profiles import (
    delete_profile,
    printer_named,
    readable_profile,
    rename_profile,
    search_printers,
)
from stammtisch.studio.state.builder import Builder, Validation
from stammtisch.studio.state.calibrating import Calibration
from stammtisch.studio.state.design import Design, Value
from stammtisch.studio.state.downloads import Downloads
from stammtisch.studio.state.loading import load
from stammtisch.studio.state.threads import MOST_FILES, WIDENED_FILE, ThreadEditor
from stammtisch.studio.state.user import User
from stammtisch.studio.state.workspace import Workspace
from stammtisch.studio.words import Wording, printer_title, problems_of, titles_in_catalogues
from stammtisch.studio.work.jobs import Download
from stammtisch.studio.work.section import Section, estimated_section
from stammtisch.studio.work.worker import Worker

TYPING_PAUSE_SECONDS = 0.2
_DOUBLE_CLICK_SECONDS = 1.0
_MOST_PRINTERS_NAMED = 4
_SETTING_BY_SUFFIX = dict.fromkeys((*PICTURE_SUFFIXES, ".pdf"), "logo") | dict.fromkeys(FONT_SUFFIXES, "font")


class Tab:
    """The state and actions of one browser tab. `complaints` say why the last action was refused.

    `estimate` is the joint as the form has it, until its kit is built. `on_change` is called whenever there
    may be something new to show.
    """

    def __init__(self, worker: Worker, user: User, language: Language) -> None:
        self.token = secrets.token_urlsafe(12)
        self.workspace = Workspace(user, language)
        self.workspace.on_change = self._rebuild
        self.calibration = Calibration(self.workspace)
        self.complaints: Sequence[Problem] = ()
        self.pending_downloads: set[str] = set()
        self.on_change: Callable[[], None] = lambda: None
        self.builder = Builder(worker, lambda: self.on_change())
        self.downloads = Downloads(self.builder, worker)
        self.threads = ThreadEditor(worker, lambda: self.on_change(), self.show_error, user)
        self._last_sent: tuple[Download | None, float] = (None, 0)
        self._printer_refused_at = -math.inf

    @property
    def form(self) -> Design:
        return self.workspace.form

    @property
    def say(self) -> Wording:
        """The page's wording, which calls the parts as the guide of the kit in view does."""
        language, kit = self.workspace.language, self.builder.shown_of(self.form.game)
        titles = kit.snapshot.titles[language] if kit else titles_in_catalogues(self.form.game, language)
        return Wording(language, self.form.declarations, titles)

    @property
    def validation(self) -> Validation | None:
        """The latest validation of the form, unless it is of another game."""
        validation = self.builder.validation
        return validation if validation and validation.game == self.form.game else None

    @property
    def estimate(self) -> Section | None:
        """The joint with the form's clearance and layers, while the kit in view still has others."""
        kit, settings = self.builder.shown_of(self.form.game), self.workspace.effect.settings
        if not (self.builder.is_busy and settings and kit and (section := kit.snapshot.section)):
            return None
        clearance = self.workspace.effect.values.get(section.joint.clearance_setting)
        if not isinstance(clearance, float) or (clearance, settings.process) == (
            section.joint.clearance,
            section.process,
        ):
            return None
        return estimated_section(kit.snapshot.manifest, section, clearance, settings.process)

    def open_files(self, files: Sequence[Attachment]) -> None:
        """Open up to one recipe or kit's ZIP with up to one logo and one font, or else threaded meshes."""
        if any(PurePath(file.name).suffix.lower() in MESH_SUFFIXES for file in files):
            self._open_meshes(files)
            return
        by_setting = {_SETTING_BY_SUFFIX.get(PurePath(file.name).suffix.lower(), ""): file for file in files}
        try:
            if len(by_setting) < len(files):
                raise InputError(Message("studio.one_of_each"))
            recipe = by_setting.pop("", None)
            _refuse_large_files(by_setting)
            if recipe:
                self.workspace.open_recipe(load(recipe).with_files(by_setting))
            else:
                self.workspace.open_editor()
                self.workspace.change(by_setting)
        except InputError as error:
            self.show_error(error)

    def change(self, setting: str, value: Value, pause: float = 0) -> None:
        self.workspace.change({setting: value}, pause)

    def would_change(self, texts: Mapping[str, str]) -> bool:
        """Say whether these texts are all for fields of this form, and would change a value in effect."""
        declared, in_effect = self.form.declarations, self.workspace.effect.values
        if not texts.keys() <= declared.keys():
            return False
        return any(
            text != self.say.value(declared[name], in_effect.get(name)) if text else name in self.form.given
            for name, text in texts.items()
        )

    def switch_language(self, language: Language) -> None:
        self.workspace.switch_language(language)
        self.on_change()

    def type_printer(self, typed: str) -> None:
        """Choose the printer that a text names, or the only one that it may mean."""
        found = search_printers(typed)
        if printer_named(typed) or len(found) == 1:
            self._printer_refused_at = -math.inf
            self.workspace.choose_printer(found[0])
            return
        self._printer_refused_at = time.monotonic()
        titles = [printer_title(each) for each in found[:_MOST_PRINTERS_NAMED]]
        kind = "studio.printer.several" if found else "studio.printer.none"
        self.show_error(InputError(Message(kind, typed=names.quote(typed), printers=titles)))

    def rename_printer(self, name: str, new_name: str) -> None:
        """Rename a saved printer, or raise StammtischError."""
        self.workspace.replace_printer(name, rename_profile(name, new_name.strip()).stem)

    def delete_printer(self, name: str) -> None:
        """Delete a saved printer and use the model that it was like instead, or raise StammtischError."""
        profile = readable_profile(name)
        delete_profile(name)
        self.workspace.replace_printer(name, profile.like if profile else DEFAULT_PRINTER)

    def restore_from(self, earlier: "Tab") -> None:
        """Take over what the same browser tab had before it was reloaded or left, and no address holds."""
        self.workspace.restore_from(earlier.workspace)
        self.calibration.restore_from(earlier.calibration)
        if earlier.threads.files:
            self.threads.restore_from(earlier.threads)
        self.on_change()

    async def fetch(self, path: str) -> Download:
        """Return one of the tab's files once it is ready, or raise StammtischError."""
        return await (self.threads.fetch() if path == WIDENED_FILE else self.downloads.fetch(path))

    async def prepare(self, path: str) -> Download | None:
        """Return the file that a click asks for, once it is ready, or None on a double click or an error."""
        # The click that leaves the printer's field must not download for a printer that was not meant.
        if (
            path in self.pending_downloads
            or time.monotonic() - self._printer_refused_at < _DOUBLE_CLICK_SECONDS
        ):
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

    def show_error(self, error: StammtischError) -> None:
        self.complaints, self.workspace.changes = problems_of(error), ()
        self.on_change()

    def dismiss(self) -> None:
        self.complaints = ()
        self.workspace.dismiss()
        self.on_change()

    def close(self) -> None:
        """Stop all work, and let go of the kit. What `restore_from` needs stays."""
        self.on_change = lambda: None
        self.workspace.close()
        self.builder.close()
        self.downloads.close()
        self.threads.stop()

    def _open_meshes(self, files: Sequence[Attachment]) -> None:
        if len(files) > MOST_FILES:
            self.show_error(
                InputError(Message("threads.two_files", names=[names.quote(each.name) for each in files]))
            )
        else:
            self.complaints = ()
            self.workspace.open_threads()
            self.threads.add_files(files)

    def _rebuild(self, pause: float) -> None:
        self.complaints = ()
        if self.workspace.screen == "editor":
            self.builder.rebuild(self.form, pause)
        else:
            self.on_change()


def _refuse_large_files(files: Mapping[str, Attachment]) -> None:
    if any(len(file.data) > MAX_ATTACHMENT_BYTES for file in files.values()):
        raise InputError(Message("studio.upload_too_large", mib=MAX_ATTACHMENT_BYTES >> 20))
