"""One browser tab: its settings, its newest kit, and the page that shows them."""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import PureWindowsPath
from urllib.parse import urlencode

from nicegui import background_tasks, events, ui

from stammtisch.base import names
from stammtisch.base.attachments import Attachment
from stammtisch.base.errors import InputError, StammtischError
from stammtisch.games import all_games
from stammtisch.pipeline.request import Request, resolve
from stammtisch.pipeline.targets import standard_set
from stammtisch.settings.common import GameSettings
from stammtisch.settings.profiles import find_printer
from stammtisch.settings.recipes import Recipe, parse_recipe
from stammtisch.settings.tomlfile import MAX_TOML_BYTES
from stammtisch.studio import jobs, results
from stammtisch.studio.form import Form, as_text
from stammtisch.studio.guard import RECIPE_TOO_LARGE
from stammtisch.studio.uploads import file_picker
from stammtisch.studio.viewer import Viewer
from stammtisch.studio.words import SAY
from stammtisch.studio.worker import Worker

# The tabs that are open, by the secret in the addresses of their files.
open_tabs: dict[str, "Tab"] = {}


class Tab:
    _trouble: ui.label

    def __init__(self, worker: Worker, query: Mapping[str, str]) -> None:
        self._snapshot: jobs.Snapshot | None = None
        self._archive: bytes | None = None
        self._worker = worker
        self._client = ui.context.client
        self._token = secrets.token_urlsafe(12)
        self._wanted: Request | None = None
        self._shown: Request | None = None
        self._is_building = False
        self._in_effect: dict[str, object] = {}

        first_game, _ = next(iter(standard_set().values()))
        asked = query.get("game", first_game.name)
        self._game = names.find(asked, all_games()) or first_game.name
        self._typed: dict[str, str] = {}
        self._uploads: dict[str, Attachment] = {}
        self._lay_out()
        self._start(self._game, {key: value for key, value in query.items() if key != "game"})
        if not names.find(asked, all_games()):
            self._trouble.text = SAY(
                "unknown_game", game=names.quote(asked), suggestion=names.suggestion(asked, all_games())
            )
        open_tabs[self._token] = self
        self._client.on_delete(self._close)

    def file(self, path: str) -> bytes | None:
        """One of the files that the page links to."""
        folder, _, name = path.partition("/")
        if path == "kit.zip":
            return self._archive
        if self._snapshot is None:
            return None
        files = {"shapes": self._snapshot.shapes, "parts": self._snapshot.parts}
        return files.get(folder, {}).get(name.removesuffix(".stl"))

    def _lay_out(self) -> None:
        with ui.header().classes("items-center no-wrap px-4 py-2 gap-3"):
            ui.label("Stammtisch").classes("text-xl font-bold")
            ui.label(SAY("motto")).classes("opacity-80 gt-xs")
            ui.space()
            # Words, because without a graphics card a spinner takes the processor from the build.
            self._busy = ui.label(SAY("building")).classes("whitespace-nowrap").props("role=status")
            self._download = ui.button(SAY("download"), icon="download", on_click=self._send_archive)
            self._download.props("no-caps unelevated color=white text-color=primary").disable()
        with ui.element().classes("layout"):
            with ui.column().classes("panel settings"):
                self._games = ui.select(list(all_games()), label=SAY("game"), value=self._game)
                self._games.props("outlined dense").classes("w-full").on_value_change(self._switch_game)
                self._form_area = ui.column().classes("w-full gap-3")
                too_large = partial(self._complain, str(RECIPE_TOO_LARGE))
                file_picker(SAY("load_recipe"), MAX_TOML_BYTES, self._load_recipe, too_large)
            with ui.column().classes("panel stage"):
                self._viewer = Viewer(f"/tabs/{self._token}/shapes")
                self._trouble = ui.label().classes("problem banner").props("role=alert")
                self._notices = ui.label().classes("caution banner")
            self._section = ui.column().classes("panel joint")
            self._parts = ui.column().classes("panel parts")
            self._checks = ui.column().classes("panel checks")

    def _start(self, game: str, typed: Mapping[str, str]) -> None:
        declarations = all_games()[game].settings.declarations()
        self._game = self._games.value = game
        self._typed = {names.find(key, declarations) or key: value for key, value in typed.items()}
        self._in_effect = {name: declared.default for name, declared in declarations.items()}
        with self._form_area.clear():
            self._form = Form(declarations, self._change)
        self._refresh()
        # A key that no field shows could never be corrected, so it is reported once and then dropped.
        self._typed = {key: value for key, value in self._typed.items() if key in declarations}

    def _switch_game(self, event: events.ValueChangeEventArguments[str]) -> None:
        if event.value != self._game:
            common = GameSettings.declarations()
            self._start(event.value, {key: value for key, value in self._typed.items() if key in common})

    def _change(self, name: str, value: object) -> None:
        if isinstance(value, Attachment):
            self._uploads[name] = value
        self._typed[name] = as_text(value)
        self._refresh()

    def _complain(self, trouble: str) -> None:
        self._trouble.text = trouble

    def _refresh(self) -> None:
        typed = {key: value for key, value in self._typed.items() if value}
        ui.navigate.history.replace("/?" + urlencode({"game": self._game} | typed))
        chosen = typed | {key: file for key, file in self._uploads.items() if typed.get(key) == file.name}
        self._trouble.text = ""
        try:
            request = resolve(Recipe(self._game), chosen)
        except InputError as error:
            sound, _ = all_games()[self._game].settings.read(chosen)
            self._form.fill(self._typed, self._in_effect | sound, error.problems)
            self._wanted = None
            self._trouble.text = SAY("last_that_worked") if self._shown else ""
        else:
            self._in_effect = dict(request.settings) | request.settings.chosen_for_the_user()
            self._form.fill(self._typed, self._in_effect)
            self._wanted = request
            if not self._is_building:
                self._is_building = True
                background_tasks.create(self._build_newest())
        self._show_state()

    async def _build_newest(self) -> None:
        """Changes that come during a build replace each other, so that only the last is built next."""
        while (request := self._wanted) and request != self._shown:
            try:
                snapshot = await self._worker.run(partial(jobs.snapshot, request))
            except StammtischError as error:
                if request is self._wanted:
                    self._trouble.text, self._wanted = str(error), None
            else:
                if self._token in open_tabs and (self._wanted is None or request.game == self._wanted.game):
                    self._show(request, snapshot)
        self._is_building = False
        if self._token in open_tabs:
            self._show_state()

    def _show(self, request: Request, snapshot: jobs.Snapshot) -> None:
        self._shown, self._snapshot, self._archive = request, snapshot, None
        self._viewer.show(snapshot)
        self._notices.text = " ".join(map(str, (*request.notices, *snapshot.plate_notices)))
        with self._section.clear():
            results.show_section(snapshot)
        with self._parts.clear():
            results.show_parts(snapshot, f"/tabs/{self._token}/parts")
        with self._checks.clear():
            results.show_checks(snapshot)

    def _show_state(self) -> None:
        """A download is offered only of what the form says, and only if it passed."""
        self._busy.visible = self._is_building
        is_current = self._wanted is not None and self._wanted == self._shown
        self._download.set_enabled(
            is_current and self._snapshot is not None and self._snapshot.manifest.passed
        )

    async def _send_archive(self) -> None:
        if request := self._shown:
            self._download.props("loading")
            try:
                data = await self._worker.run(partial(jobs.archive, request))
            except StammtischError as error:
                self._trouble.text = str(error)
            else:
                self._archive = data
                ui.download.from_url(f"/tabs/{self._token}/kit.zip", f"{request.name}.zip")
            self._download.props(remove="loading")

    def _load_recipe(self, file: Attachment) -> None:
        try:
            recipe = parse_recipe(file.data, file.name)
            # The files that it names are not read. Their fields ask for them.
            files = {
                key: value
                for key, value in recipe.choices.items()
                if names.find(key, GameSettings.of_kind("file"))
            }
            others = {key: value for key, value in recipe.choices.items() if key not in files}
            request = resolve(replace(recipe, choices=others), {})
            typed = _as_typed(request) | {key: PureWindowsPath(str(path)).name for key, path in files.items()}
        except InputError as error:
            self._trouble.text = str(error)
            return
        self._start(request.game.name, typed)
        if "printer" not in typed and request.settings.printer != self._in_effect["printer"]:
            ui.notify(str(request.notices[0]))

    def _close(self) -> None:
        self._wanted = None
        open_tabs.pop(self._token, None)


def _as_typed(request: Request) -> dict[str, str]:
    """The fewest entries that give a recipe's settings on this machine."""
    settings = request.settings
    found = find_printer(settings.printer)
    implied = {name: each.default for name, each in settings.declarations().items()}
    implied["bed"] = GameSettings().machine.bed
    implied |= found[1].values() if found else {"printer": settings.printer}
    return {
        name: as_text(value, declared.kind)
        for name, declared in settings.declarations().items()
        if (value := getattr(settings, name)) != implied[name]
    }
