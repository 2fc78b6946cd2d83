"""A file is handed out only for what the form shows, however clicks, keys and builds fall."""

import asyncio
import json
import threading
from functools import partial, wraps
from types import SimpleNamespace

import pytest

from stammtisch import StammtischError
from stammtisch.base.files import Attachment
from stammtisch.studio.state.builder import KIT_ZIP, SHARED_ZIP
from stammtisch.studio.state.tab import Tab
from stammtisch.studio.work import jobs
from stammtisch.studio.work.worker import Worker

LID = "parts/lid.stl"
every_file = pytest.mark.parametrize("path", [LID, KIT_ZIP, SHARED_ZIP])


class SlowWorker(Worker):
    """Each job waits until the test lets it finish. A file holds the label of its kit."""

    def __init__(self):
        super().__init__()
        self.started, self._loop = asyncio.Queue(), asyncio.get_running_loop()

    def _run_in_process(self, job):
        label = job.args[0].settings.label
        result = jobs.Download("file", label.encode())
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
    tab = Tab(worker, "en")
    tab.open_address({"label": label})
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
    assert tab.design.game == "schocken"
    assert "one recipe" in str(tab.complaints[0])


@in_a_loop
async def test_a_bug_in_the_worker_is_called_one_and_its_traceback_is_printed(capsys):
    worker = Worker()
    with pytest.raises(StammtischError, match="This is a bug in Stammtisch"):
        await worker.run(partial(json.loads, None))
    worker.stop()
    assert "in loads" in capsys.readouterr().err
