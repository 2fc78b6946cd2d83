"""The designs of one browser tab, and every rule for what carries over from one to the next.

- The printer is the user's. Opening something never changes it, though a design may borrow another.
- Each entry of the browser's history is a whole design.
- Every action ends in `_show`, whose one comparison finds what has changed without being typed.
"""

import contextlib
import secrets
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from cachetools import LRUCache

from stammtisch.base.errors import InputError
from stammtisch.base.messages import Language, Message
from stammtisch.games import all_games
from stammtisch.settings.profiles import find_printer
from stammtisch.studio.state.addresses import THREAD_ADDRESS, address_of, first_game, read_address
from stammtisch.studio.state.borrowing import Offer, Opening, adapted_address, adapted_recipe
from stammtisch.studio.state.design import CALIBRATION, OF_THE_GUIDE, SETUP, Design, Value
from stammtisch.studio.state.differences import Effect, differences, effect_of
from stammtisch.studio.state.loading import LoadedRecipe
from stammtisch.studio.state.user import User
from stammtisch.studio.words import Difference

Screen = Literal["start", "editor", "threads"]

# Browsers keep no more entries for a tab.
_MOST_ENTRIES = 50
# The tab in which the user is working builds first.
_PAUSE_IN_OTHER_TABS = 1.0
# Unless they are set, these differ from game to game, which is no change.
_FOLLOW_THE_KIT = ("print_dice", "plates", "filaments")


class Workspace:
    """The state of one tab, without its builds. `on_change` is called with a pause after each action.

    `form` is the `design` on the user's printer, and `entry` its id in the browser's history. `changes` are
    the side effects of the last action. `notes` and `offer` came with what was opened last.
    """

    def __init__(self, user: User, language: Language) -> None:
        self.user, self.language = user, language
        self.screen: Screen = "start"
        self.entry = _new_entry_id()
        self.design = self.form = Design(first_game())
        self.effect = Effect({}, None)
        self.changes: Sequence[Difference] = ()
        self.notes: Sequence[Message] = ()
        self.offer: Offer | None = None
        self.on_change: Callable[[float], None] = lambda pause: None
        self._by_entry: LRUCache[str, Design] = LRUCache(_MOST_ENTRIES)
        # The game that was shown last comes last.
        self._by_game: dict[str, Design] = {}
        # What the user has typed of the settings that games share, since they last opened something.
        self._typed: dict[str, Value] = {}
        # The values that the page last showed, by game and setting. Shared settings have no game.
        self._seen: dict[tuple[str, str], object] = {}
        self._before: Mapping[str, object] = {}
        self._cause: object = None
        user.listeners.append(self._follow_the_user)

    @property
    def address(self) -> str:
        if self.screen == "editor":
            return address_of(self.design, self.user)
        return THREAD_ADDRESS if self.screen == "threads" else "/"

    @property
    def last_kit(self) -> str:
        return next((game for game in reversed(self._by_game) if game != CALIBRATION), first_game())

    def close(self) -> None:
        self.user.listeners.remove(self._follow_the_user)

    # Moving between designs

    def go_to(self, entry: str, path: str, query: Mapping[str, str]) -> None:
        """Show an entry of the browser's history. The address is read only if the entry is not known."""
        self.entry = entry
        if design := self._by_entry.get(entry):
            self._open(Opening(self._with_typed_words(design)))
        elif query and path != THREAD_ADDRESS:
            self._open(adapted_address(read_address(query, self.user.uploads), self.user))
        else:
            self._leave_the_editor("threads" if path == THREAD_ADDRESS else "start")

    def switch_game(self, game: str) -> None:
        self.entry = _new_entry_id()
        self._open(Opening(self._with_typed_words(self._by_game.get(game) or self._first_design_of(game))))

    def open_recipe(self, loaded: LoadedRecipe) -> None:
        self.entry = _new_entry_id()
        self._typed = {name: each for name, each in self._typed.items() if name in OF_THE_GUIDE}
        self._seen.setdefault(("", "language"), self.language)
        self._open(adapted_recipe(loaded, self.user))

    def open_editor(self) -> None:
        """Begin a new design, unless one is shown."""
        if self.screen != "editor":
            self.entry = _new_entry_id()
            self._open(Opening(Design(first_game())))

    def open_threads(self) -> None:
        if self.screen != "threads":
            self.entry = _new_entry_id()
            self._leave_the_editor("threads")

    def restore_from(self, earlier: "Workspace") -> None:
        """Take over the other designs that the same browser tab had before it was reloaded or left."""
        self._by_entry.update(earlier._by_entry)
        others = {game: each for game, each in earlier._by_game.items() if game not in self._by_game}
        self._by_game, self._seen = others | self._by_game, earlier._seen | self._seen
        if self.address == earlier.address:
            self._typed = earlier._typed

    def resume(self, entry: str) -> None:
        """Show what was typed so shortly before a reload of this entry that its address did not have it."""
        design = self._by_entry.get(entry)
        if design and self.screen == "editor" and design.given != self.design.given:
            self._show(design, typed=design.declarations)

    def _first_design_of(self, game: str) -> Design:
        """Return a game's first design, with the words of the last kit."""
        kit, new = self._by_game.get(self.last_kit, self.design), Design(game)
        shared = {name: each for name, each in kit.values.items() if new.shares(name) and name not in SETUP}
        new = new.with_values(shared)
        if self.user.has_a_printer:
            return new
        # Unless it comes with a printer, a count of filaments is what one kit needs.
        borrowed = self.design if self.design.has_a_printer else self.design.without(["filaments"])
        setup = {name: each for name, each in borrowed.values.items() if name in SETUP}
        return replace(new.with_values(setup), stored_printer=borrowed.stored_printer)

    def _with_typed_words(self, design: Design) -> Design:
        """Return another game's design with what the user has typed, where it has nothing of its own."""
        if design.game == self.design.game:
            return design
        own = design.given.keys() - OF_THE_GUIDE
        typed = {name: each for name, each in self._typed.items() if design.shares(name) and name not in own}
        # They change that design, so they are compared with what it had.
        had = effect_of(design.on(self.user.setup)).values
        self._seen |= {_key_of(name, design): had[name] for name in typed.keys() & had.keys() - OF_THE_GUIDE}
        return design.with_values(typed)

    def _open(self, opening: Opening) -> None:
        self.screen, self.notes, self.offer = "editor", opening.notes, opening.offer
        design = opening.design
        if self.language != "en" and "language" not in design.given:
            design = design.with_values({"language": self.language})
        self._show(design)

    def _leave_the_editor(self, screen: Screen) -> None:
        self.screen = screen
        self.dismiss()
        self.on_change(0)

    # Editing

    def change(self, values: Mapping[str, Value], pause: float = 0) -> None:
        """Take what the user has typed, picked or uploaded."""
        design = self.design
        of_the_user = (
            {}
            if design.has_a_printer
            else {name: str(each) for name, each in values.items() if name in SETUP}
        )
        design = design.with_values(values).without(of_the_user)
        if all_games()[design.game].settings.seat_setting in values:
            design = design.with_a_colour_for_each_player()
        self._typed |= {
            name: each for name, each in values.items() if design.shares(name) and name not in SETUP
        }
        if of_the_user:
            self._change_setup({**self.user.setup, **of_the_user})
        self._show(design, typed=values.keys(), cause=tuple(values), pause=pause)

    def switch_language(self, language: Language) -> None:
        """Switch the page's language, and the guide's too unless the user has chosen another for it."""
        follows = self.design.given.get("language", "en") == self.language
        self.language = language
        if follows and self.screen == "editor":
            self.change({"language": "" if language == "en" else language})

    def dismiss(self) -> None:
        self.changes, self.notes, self.offer, self._cause = (), (), None, None

    # The printer

    def choose_printer(self, printer: str) -> None:
        """Make this the user's printer. Its values replace those that were typed, in every design and tab."""
        replaced = {"bed", *_values_of(printer)}
        kept = {name: each for name, each in self.user.setup.items() if name not in replaced}
        self._change_setup(kept | {"printer": printer}, replaced)
        self._revise(
            lambda each: (each.without_its_printer() if each.has_a_printer else each).without(replaced)
        )
        self._show(self.design, typed=["printer"])

    def replace_printer(self, before: str, after: str) -> None:
        """Put another name wherever that of a saved printer is used, which was renamed or deleted."""
        if self.user.setup.get("printer") == before:
            self._change_setup({**self.user.setup, "printer": after})
        self._revise(
            lambda each: (
                each.with_values({"printer": after}) if each.values.get("printer") == before else each
            )
        )
        self._show(self.design)

    def use_own_printer(self) -> None:
        """Drop the setup that the design has borrowed."""
        self.notes, self.offer = (), None
        self._show(self.design.without_its_printer())

    def adopt_printer(self) -> None:
        """Make the setup that the design has borrowed the user's."""
        self._change_setup({name: str(each) for name, each in self.form.values.items() if name in SETUP})
        self._show(self.design.without(SETUP))

    def take_offer(self) -> None:
        """Borrow the setup for which the design was made, for this design alone."""
        if offer := self.offer:
            self.notes, self.offer = (), None
            design = self.design.without_its_printer().with_values(offer.setup.values)
            self._show(replace(design, stored_printer=offer.setup.stored_printer))

    def _change_setup(self, setup: Mapping[str, str], replaced: Collection[str] = ()) -> None:
        self.user.setup, self.notes, self.offer = setup, (), None
        for listener in self.user.listeners:
            if listener != self._follow_the_user:
                listener(replaced)

    def _follow_the_user(self, replaced: Collection[str]) -> None:
        """Show the setup that the user has changed in another tab. It has `replaced` some typed values."""
        self._revise(lambda each: each if each.has_a_printer else each.without(replaced))
        if self.screen == "editor":
            self.notes, self.offer = (), None
            self._show(self.design, cause=self.user, pause=_PAUSE_IN_OTHER_TABS)

    def _revise(self, revised: Callable[[Design], Design]) -> None:
        """Change every design of this tab, including those in its history."""
        self.design = revised(self.design)
        for designs in (self._by_entry, self._by_game):
            designs.update({key: revised(each) for key, each in list(designs.items())})

    # The comparison

    def _show(
        self, design: Design, typed: Collection[str] = (), cause: object = None, pause: float = 0
    ) -> None:
        """Make this the design, and list what has changed besides the `typed` settings.

        Actions that follow each other with the same `cause`, such as keys in one field, count as one.
        """
        self._by_game.pop(design.game, None)
        self.design = self._by_game[design.game] = self._by_entry[self.entry] = design
        self.form = design.on(self.user.setup)
        self.effect = effect_of(self.form)
        keys = {name: _key_of(name, design) for name in design.declarations}
        if cause is None or cause != self._cause:
            self._before = {name: self._seen[key] for name, key in keys.items() if key in self._seen}
        self._cause = cause
        self.changes = differences(self._before, self.effect.values, besides=typed)
        self._seen |= {keys[name]: value for name, value in self.effect.values.items()}
        self.on_change(pause)


def _key_of(name: str, design: Design) -> tuple[str, str]:
    """Return the key under which a setting is compared. A shared one is compared across games."""
    return "" if design.shares(name) and name not in _FOLLOW_THE_KIT else design.game, name


def _values_of(printer: str) -> Mapping[str, object]:
    with contextlib.suppress(InputError):  # A broken profile is refused with the rest of the form.
        if found := find_printer(printer):
            return found[1].values()
    return {}


def _new_entry_id() -> str:
    return secrets.token_hex(8)
