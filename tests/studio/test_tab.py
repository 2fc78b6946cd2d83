"""A tab's actions. A file is handed out only for what the form shows, however clicks and builds fall."""

import asyncio
import json
import threading
from functools import partial, wraps
from types import SimpleNamespace

import pytest

from stammtisch import StammtischError
from stammtisch.artwork.font import BOLD_FONT
from stammtisch.base.files import Attachment
from stammtisch.settings.profiles import save_profile, saved_profiles
from stammtisch.studio.state.downloads import KIT_ZIP, SHARED_ZIP
from stammtisch.studio.state.tab import Tab
from stammtisch.studio.state.user import User
from stammtisch.studio.work import jobs
from stammtisch.studio.work.worker import Worker
from support import FONT

LID = "parts/lid.stl"
every_file = pytest.mark.parametrize("path", [LID, KIT_ZIP, SHARED_ZIP])


class SlowWorker(Worker):
    """Each job waits until the test lets it finish. A file holds its kit's label, and its options."""

    def __init__(self):
        super().__init__()
        self.started, self._loop = asyncio.Queue(), asyncio.get_running_loop()

    def _run_in_process(self, job):
        label = job.args[0].settings.label
        result = jobs.Download("file", label.encode(), notices=job.args[1:])
        if job.func is jobs.snapshot:
            result = SimpleNamespace(manifest=SimpleNamespace(passed=label != "Fails"), parts={LID: result})
        finished = threading.Event()
        self._loop.call_soon_threadsafe(self.started.put_nowait, (job.func, label, finished.set))
        finished.wait(10)
        return result

    async def until(self, task):
        """Lets all jobs finish until the task has, and gives the labels that were built."""
        built = []
        while not task.done():
            await asyncio.sleep(0.001)
            if not self.started.empty():
                function, label, finish = self.started.get_nowait()
                built += [label] * (function is jobs.snapshot)
                finish()
        return built


def in_a_loop(test):
    @wraps(test)
    def run(*arguments, **options):
        asyncio.run(asyncio.wait_for(test(*arguments, **options), 60))

    return run


async def built_tab(label="Old"):
    worker = SlowWorker()
    tab = Tab(worker, User(), "en")
    tab.workspace.go_to("first", "/", {"label": label})
    await worker.until(asyncio.create_task(tab.builder.settled()))
    return tab, worker


@every_file
@in_a_loop
async def test_a_click_right_after_a_key_gives_the_new_kit_once(path):
    tab, worker = await built_tab()
    tab.change("label", "New", pause=0.05)
    first, second = (asyncio.create_task(tab.prepare(path)) for _ in range(2))
    await worker.until(first)
    assert (first.result().data, second.result()) == (b"New", None)


@pytest.mark.parametrize("path", [KIT_ZIP, SHARED_ZIP])
@in_a_loop
async def test_a_change_during_packing_is_in_the_zip(path):
    tab, worker = await built_tab()
    click = asyncio.create_task(tab.prepare(path))
    _, packed, finish = await worker.started.get()
    tab.change("label", "New")
    finish()
    await worker.until(click)
    assert (packed, click.result().data) == ("Old", b"New")


@every_file
@pytest.mark.parametrize(("setting", "value"), [("discs", "99"), ("label", "Fails")])
@in_a_loop
async def test_nothing_is_served_of_a_refused_or_failed_kit_even_if_it_was_packed(path, setting, value):
    tab, worker = await built_tab()
    await worker.until(asyncio.create_task(tab.prepare(path)))
    tab.change(setting, value)
    click = asyncio.create_task(tab.prepare(path))
    await worker.until(click)
    assert click.result() is None
    assert "Nothing was downloaded" in str(tab.complaints[0])
    with pytest.raises(StammtischError):
        await tab.downloads.fetch(path)


@in_a_loop
async def test_of_the_changes_during_a_build_only_the_last_is_built():
    tab, worker = await built_tab()
    tab.change("label", "A")
    _, _, finish = await worker.started.get()
    for label in "BCD":
        tab.change("label", label)
        while tab.builder.is_validating:
            await asyncio.sleep(0.001)
    finish()
    assert await worker.until(asyncio.create_task(tab.builder.settled())) == ["D"]


@in_a_loop
async def test_a_refused_address_shows_a_kit_that_cannot_be_downloaded():
    tab, _ = await built_tab("酒")
    assert (tab.builder.shown.request.settings.label, tab.builder.current) == ("", None)


@in_a_loop
async def test_of_two_recipes_that_are_dropped_together_neither_is_opened():
    tab, _ = await built_tab()
    tab.open_files([Attachment(name, b"game = 'five-dice'") for name in ("a.toml", "b.toml")])
    assert tab.form.game == "schocken"
    assert "one recipe" in str(tab.complaints[0])


@in_a_loop
async def test_a_font_is_shared_only_if_that_font_was_agreed_to():
    tab, worker = await built_tab()
    fonts = [Attachment("font.ttf", path.read_bytes()) for path in (FONT, BOLD_FONT)]
    tab.downloads.publishable_font = fonts[0]
    for font, is_shared in zip(fonts, (True, False), strict=True):
        tab.change("font", font)
        await worker.until(click := asyncio.create_task(tab.prepare(SHARED_ZIP)))
        assert click.result().notices == (None, is_shared)


@in_a_loop
async def test_a_zip_is_ready_only_for_the_licence_that_it_was_made_with():
    tab, worker = await built_tab()
    await worker.until(asyncio.create_task(tab.prepare(SHARED_ZIP)))
    assert tab.downloads.packed(SHARED_ZIP)
    tab.downloads.licence = "CC0-1.0"
    assert tab.downloads.packed(SHARED_ZIP) is None


@in_a_loop
async def test_a_typed_printer_is_found_as_on_the_command_line_and_never_guessed():
    tab, _ = await built_tab()
    save_profile("Keller", {"like": "prusa-xl"})
    meanings = {"Prusa MINI": "prusa-mini", "ender3": "ender-3", "x1c": "bambu-x1c", "MK3S+": "prusa-mk3s"}
    for typed, printer in (meanings | {"prusa-mini": "prusa-mini", "kell": "Keller"}).items():
        tab.type_printer(typed)
        assert tab.form.values["printer"] == printer
    for typed, cause in (("prusa", "several printers"), ("Ultimaker 9", "not a listed printer")):
        tab.type_printer(typed)
        assert (tab.form.values["printer"], cause in str(tab.complaints[0])) == ("Keller", True)
        assert await tab.prepare(LID) is None
    tab.close()


@in_a_loop
async def test_a_saved_printer_is_renamed_and_deleted():
    tab, _ = await built_tab()
    save_profile("Keller", {"like": "prusa-xl", "clearance": 0.35})
    tab.type_printer("Keller")
    tab.rename_printer("Keller", "Garage")
    assert (list(saved_profiles()), tab.workspace.effect.values["clearance"]) == (["Garage"], 0.35)
    tab.delete_printer("Garage")
    assert saved_profiles() == {}
    assert {each.setting: each.after for each in tab.workspace.changes} == {
        "printer": "prusa-xl",
        "clearance": 0.5,
    }
    tab.close()


@in_a_loop
async def test_deleting_a_borrowed_printer_leaves_the_users():
    tab, _ = await built_tab()
    save_profile("Keller", {"like": "prusa-xl"})
    tab.type_printer("prusa-mini")
    tab.workspace.go_to("second", "/", {"printer": "Keller"})
    tab.delete_printer("Keller")
    assert (tab.form.values["printer"], tab.workspace.user.setup) == ("prusa-xl", {"printer": "prusa-mini"})
    tab.close()


@in_a_loop
async def test_a_bug_in_the_worker_is_called_one_and_its_traceback_is_printed(capsys):
    worker = Worker()
    with pytest.raises(StammtischError, match="This is a bug in Stammtisch"):
        await worker.run(partial(json.loads, None))
    worker.stop()
    assert "in loads" in capsys.readouterr().err
