"""The start page: the ready-made recipes as pictures."""

from stammtisch.base import names
from stammtisch.settings.profiles import printer_names
from stammtisch.studio.page.elements import box, button, text
from stammtisch.studio.page.files import Uploader
from stammtisch.studio.state.addresses import address_of
from stammtisch.studio.state.loading import ready_made, ready_made_design
from stammtisch.studio.words import Wording


def show_start(say: Wording, opener: Uploader, last_printer: str) -> None:
    printer = names.find(last_printer, printer_names())
    with box("start", "main"):
        text(say("start.heading"), tag="h1")
        text(say("start.lead"), "lead", "p")
        with box("cards"):
            for name in ready_made():
                design = ready_made_design(name)
                if printer:
                    design.change("printer", printer)
                with box("card", "a", href=address_of(design), data_model=name):
                    box("", "img", src=f"/pictures/{name}.jpg", alt="")
                    text(say(f"models.{name}.title"), tag="h2")
                    text(say(f"models.{name}.about"), tag="p")
        with box("own"):
            opener.opens_from(button(say("start.open"), None, "folder_open", "outline"))
            text(say("start.drop"), "quiet")
        text(say("start.not_printed"), "quiet", "p")
