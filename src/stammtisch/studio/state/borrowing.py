"""Put a recipe or an address on the user's printer, and offer the one that it was made for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from stammtisch.base.message_arguments import Change, CombinedChanges, SettingValue
from stammtisch.base.messages import Message
from stammtisch.printing.models import DEFAULT_PRINTER
from stammtisch.printing.process import Process
from stammtisch.settings.profiles import CLEARANCES
from stammtisch.settings.values import AUTO
from stammtisch.studio.state.addresses import Address
from stammtisch.studio.state.design import CALIBRATION, SETUP, Design
from stammtisch.studio.state.differences import differences, effect_of
from stammtisch.studio.state.loading import LoadedRecipe
from stammtisch.studio.state.user import User
from stammtisch.studio.words import as_text, printer_title

# A recipe may choose these for its own print, since they do not describe a machine.
_OF_ONE_PRINT = ("layer_height", "material", *CLEARANCES)


@dataclass(frozen=True)
class Offer:
    """The `setup` for which a design was made, and those of its `values` that the user's does not have."""

    setup: Design
    values: Sequence[SettingValue]


@dataclass(frozen=True)
class Opening:
    design: Design
    notes: Sequence[Message] = ()
    offer: Offer | None = None


def adapted_address(address: Address, user: User) -> Opening:
    """Return an address's design. The setup that was the user's when it was saved follows the user."""
    made = address.design
    if not user.has_a_printer:
        return Opening(made, address.left_out)
    design = made.without(address.of_the_user)
    if made.game == CALIBRATION and _offer(made, design, user):
        design = _as_printed(made, design, user)
    return Opening(design, address.left_out, _offer(made, design, user))


def adapted_recipe(loaded: LoadedRecipe, user: User) -> Opening:
    """Return a recipe's design. It keeps its printer only if the user has none."""
    made = design = loaded.design
    if user.has_a_printer or loaded.saved_namesake:
        design = _on_the_users_printer(loaded, user)
        if made.game == CALIBRATION and loaded.was_built and _offer(made, design, user):
            design = _as_printed(made, design, user, loaded.saved_namesake)
    elif made.values.get("printer") == DEFAULT_PRINTER:
        design = made.without(["printer"])
    sizes = _sizes_as_built(made, design, user) if loaded.was_built else []
    design = design.with_values({each.setting: as_text(each.value) for each in sizes})

    notes = [_note_on_the_printer(loaded, design, user)]
    if sizes:
        way = CombinedChanges(Change(each.setting, AUTO) for each in sizes)
        notes.append(Message("studio.sizes_as_built", entries=sizes, way=way))
    return Opening(design, (*notes, *loaded.notices), _offer(made, design, user))


def borrowed_values(design: Design, user: User) -> list[SettingValue]:
    """Return the printer that a design has instead of the user's, or else the other values of its setup."""
    if not design.stored_printer and design.given.keys().isdisjoint(SETUP):
        return []
    offer = _offer(design, design.without_its_printer(), user)
    values = [each for each in offer.values if each.setting in SETUP] if offer else []
    return [each for each in values if each.setting == "printer"] or values


def _note_on_the_printer(loaded: LoadedRecipe, design: Design, user: User) -> Message:
    form = design.on(user.setup)
    printer = form.values.get("printer") or form.stored_printer.get("printer", DEFAULT_PRINTER)
    is_borrowed = design.has_a_printer and printer != user.setup.get("printer")
    kind = "studio.loaded_with_printer" if is_borrowed else "studio.loaded"
    return Message(kind, file=loaded.name, printer=printer_title(str(printer)))


def _on_the_users_printer(loaded: LoadedRecipe, user: User) -> Design:
    made = loaded.design
    if not user.has_a_printer:
        return made.without_its_printer().with_values({"printer": str(loaded.saved_namesake)})
    own = user.setup.get("printer", DEFAULT_PRINTER)
    if made.stored_printer or made.values.get("printer", own) != own:
        return made.without_its_printer()
    return made.without(set(SETUP) - set(_OF_ONE_PRINT))


def _as_printed(made: Design, design: Design, user: User, saved_namesake: str | None = None) -> Design:
    """Return a calibration on the printer and process that it was printed with, which its results are for."""
    if saved_namesake:
        design = design.with_values({"printer": saved_namesake})
    elif made.stored_printer or made.values.get("printer", DEFAULT_PRINTER) != DEFAULT_PRINTER:
        return made
    printed = effect_of(made.on(user.setup)).values
    return design.with_values(
        {name: as_text(printed[name]) for name in Process.model_fields if name in printed}
    )


def _sizes_as_built(made: Design, design: Design, user: User) -> list[SettingValue]:
    """Return the automatic sizes that the user's printer would change, although parts may be printed."""
    changed = differences(effect_of(made).values, effect_of(design.on(user.setup)).values)
    return [
        SettingValue(each.setting, each.before)
        for each in changed
        if made.declarations[each.setting].topic == "game"
    ]


def _offer(made: Design, design: Design, user: User) -> Offer | None:
    changed = differences(effect_of(made.on(user.setup)).values, effect_of(design.on(user.setup)).values)
    of_a_printer = (*SETUP, *CLEARANCES)
    values = [SettingValue(each.setting, each.before) for each in changed if each.setting in of_a_printer]
    setup = replace(made, values={name: each for name, each in made.values.items() if name in of_a_printer})
    return Offer(setup, values) if values else None
