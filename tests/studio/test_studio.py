"""The studio, in a real browser and over plain HTTP on loopback."""

import asyncio
import http.client
import io
import json
import os
import re
import signal
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect

from browser import chromium, running_studio
from released.manual import EVERY_GAME, OWN_SETTINGS, PARTS
from stammtisch import StammtischError
from stammtisch.studio.worker import Worker
from support import CREST, children_of, contents, differences, long, program, run

# One server and one browser serve them all.
pytestmark = pytest.mark.xdist_group("studio")
expect.set_options(timeout=90_000)


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    with running_studio(os.environ | {"XDG_CONFIG_HOME": str(tmp_path_factory.mktemp("home"))}) as started:
        yield started


@pytest.fixture(scope="module")
def browser():
    with chromium(program("chromium")) as started:
        yield started


@pytest.fixture
def open_tab(browser, studio):
    home, trouble = f"127.0.0.1:{studio[0]}", []
    with browser.new_context() as context:
        context.set_default_timeout(90_000)
        context.on("weberror", lambda error: trouble.append(error.error))
        context.on("request", lambda request: home in request.url or trouble.append(request.url))

        def open_tab(query=""):
            page = context.new_page()
            page.goto(f"http://{home}/?{query}")
            page.get_by_test_id("gap").wait_for()
            return page

        yield open_tab
    assert trouble == [], "no script fails, and nothing is fetched from elsewhere"


def field(page, name):
    return page.locator(f"[data-setting={name}]")


def drawn(page, unlike=None):
    """The 3D view, once it shows a kit and differs from an earlier picture."""
    for _ in range(60):
        picture = Image.open(io.BytesIO(page.locator(".viewer").screenshot())).convert("L")
        if picture.getextrema()[0] < 100 and picture.tobytes() != unlike:
            return picture.tobytes()
        page.wait_for_timeout(250)
    pytest.fail("the 3D view did not change")


def status(port, path="/", method="GET", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request(
        method, path, headers={name.replace("_", "-"): value for name, value in headers.items()}
    )
    return connection.getresponse().status


def test_change_a_setting_download_and_check(open_tab, tmp_path):
    page = open_tab()
    expect(page.get_by_test_id("gap")).to_contain_text("0.14")
    expect(page.get_by_test_id("play")).to_contain_text("0.09")
    assert page.locator('svg rect[height="0.200"][rx="0.100"]').count() > 30, "the beads of both threads"
    for typed in ("0.35", "0.15", "0,2"):
        field(page, "clearance").locator("input").fill(typed)
        page.wait_for_timeout(300)
    expect(page.get_by_test_id("gap")).to_contain_text("0.09")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=True).click()
    with zipfile.ZipFile(download.value.path()) as archive:
        archive.extractall(tmp_path)
    assert run("check", tmp_path / "schocken").returncode == 0

    assert run("build", "schocken", "--clearance", 0.2, cwd=tmp_path).returncode == 0
    downloaded, built = contents(tmp_path / "schocken"), contents(tmp_path / "output" / "schocken")
    assert differences(downloaded, built) == []
    with page.expect_download() as download:
        page.get_by_label("lid.stl").click()
    assert download.value.path().read_bytes() == built["stl/lid.stl"]


def test_lists_and_colours_are_set_and_five_dice_has_no_idle_switch(open_tab):
    page = open_tab("game=schocken&house_rules=jule")
    page.get_by_text("More settings").click()
    field(page, "colour").locator("input").fill("base=navy, disc=ivory")
    expect(page.get_by_test_id("plate").first).to_contain_text("g in navy")
    expect(page.locator(".swatch").first).to_have_css("background-color", "rgb(0, 0, 128)")
    expect(field(page, "plates")).to_contain_text("by-colour")
    field(page, "house_rules").locator(".q-select").click()
    page.get_by_role("option", name="last-throw-covered").click()
    expect(page).to_have_url(re.compile("house_rules=jule%2Clast-throw-covered"))
    field(page, "spare_lids").locator("input").fill("0,4")
    expect(page.get_by_role("link", name="lid-0.40.stl")).to_be_visible()
    expect(page.get_by_text("spare", exact=True)).to_be_visible()
    assert field(page, "print_dice").count() == 1
    assert field(open_tab("game=five-dice&print_dice=true"), "print_dice").count() == 0


@pytest.mark.parametrize("game", ["schocken", long("shut-the-box"), long("five-dice"), long("calibration")])
def test_an_address_of_the_release_gives_its_kit(open_tab, game):
    settings = EVERY_GAME | OWN_SETTINGS[game] | {"bed": "300x310x320"}
    typed = {key: "true" if value is True else str(value) for key, value in settings.items()}
    page = open_tab(urlencode({"game": game} | typed))
    assert dict(parse_qsl(urlsplit(page.url).query)) == {"game": game} | typed
    for name in OWN_SETTINGS[game].keys() - {"style", "lid"}:
        expect(field(page, name).locator("input")).to_have_value(typed[name])
    for part in PARTS[game]:
        address = page.get_by_label(f"{part}.stl", exact=True).get_attribute("href")
        assert re.fullmatch(rf"/tabs/[\w-]+/parts/{part}\.stl", address)
        assert page.request.get(urljoin(page.url, address)).body().startswith(b"Stammtisch")


def test_a_refusal_keeps_the_view_and_tabs_keep_their_own_settings(open_tab):
    page, other = open_tab("discs=3"), open_tab("discs=3&clearance=0.4")
    field(page, "clearance").locator("input").fill("7")
    expect(field(page, "clearance")).to_contain_text("out of range")
    expect(page.get_by_test_id("gap")).to_contain_text("0.14")
    expect(page.get_by_role("button", name="Download")).to_be_disabled()
    field(page, "clearance").locator("input").fill("0.2")
    expect(page.get_by_test_id("gap")).to_contain_text("0.09")
    page.reload()
    expect(field(page, "clearance").locator("input")).to_have_value("0.2")
    expect(other.get_by_test_id("gap")).to_contain_text("0.19")


def test_a_recipe_loads_and_the_view_moves(open_tab, tmp_path):
    page, recipe = open_tab("discs=3"), tmp_path / "pub.toml"
    recipe.write_text('game = "shut-the-box"\nflaps = 6\nlabel = "<b>x</b>"', "utf-16")
    page.locator("input[type=file]").last.set_input_files(recipe)
    expect(page.get_by_text("Through the hinge")).to_be_visible()
    expect(field(page, "label").locator("textarea")).to_have_value("<b>x</b>")
    page.wait_for_timeout(1500)
    standing = drawn(page)
    page.get_by_label("Work the joints").click()
    falling = drawn(page, unlike=standing)
    page.get_by_role("button", name="Plates").click()
    drawn(page, unlike=falling)
    field(page, "label").locator("textarea").fill("<b>酒</b>")
    expect(field(page, "label")).to_contain_text('"<b>酒</b>"')


def test_a_logo_is_uploaded_and_never_read_from_a_path(open_tab, tmp_path):
    page, recipe = open_tab("style=cup&discs=1&dice=0&pattern=plain"), tmp_path / "pub.toml"
    recipe.write_text(f"game = 'schocken'\nstyle = 'cup'\ndiscs = 1\nlogo = '{CREST}'\nnames = ['A, B', 'C']")
    page.locator("input[type=file]").last.set_input_files(recipe)
    expect(field(page, "logo")).to_contain_text('"crest.svg" has not been uploaded')
    expect(field(page, "names").locator("textarea")).to_have_value("A, B\nC")

    page.goto(urljoin(page.url, "/?" + urlencode({"style": "cup", "discs": 1, "dice": 0, "logo": CREST})))
    expect(field(page, "logo")).to_contain_text("has not been uploaded")
    field(page, "logo").locator("input[type=file]").set_input_files(CREST)
    page.get_by_test_id("gap").wait_for()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert zipfile.ZipFile(download.value.path()).read("schocken/artwork/crest.svg") == CREST.read_bytes()
    field(page, "logo").get_by_label("Remove").click()
    expect(page).not_to_have_url(re.compile("logo"))


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="the worker is found through /proc")
def test_a_crash_is_reported_and_the_studio_lives_on(open_tab, studio):
    page = open_tab("discs=3")
    children = children_of(studio[1])
    (worker,) = (pid for pid in children if "spawn_main" in Path(f"/proc/{pid}/cmdline").read_text())
    os.kill(worker, signal.SIGSTOP)
    field(page, "clearance").locator("input").fill("0.4")
    expect(page.get_by_text("Building")).to_be_visible()
    assert status(studio[0], "/favicon.ico") == 200, "the server answers while a build hangs"
    os.kill(worker, signal.SIGKILL)
    expect(page.get_by_text("The build crashed")).to_be_visible()
    field(page, "clearance").locator("input").fill("0.2")
    expect(page.get_by_test_id("gap")).to_contain_text("0.09")


def test_a_bug_in_the_worker_is_called_one_and_its_traceback_is_printed(capsys):
    worker = Worker()
    # In a thread, because the browser has this one's event loop.
    with ThreadPoolExecutor(1) as thread, pytest.raises(StammtischError, match="This is a bug in Stammtisch"):
        thread.submit(asyncio.run, worker.run(partial(json.loads, None))).result()
    worker.stop()
    assert "in loads" in capsys.readouterr().err


def test_only_its_own_page_and_files_are_served(studio):
    port, _ = studio
    assert status(port, "/favicon.ico", Origin=f"http://127.0.0.1:{port}") == 200
    assert status(port, Host=f"pub.example:{port}") == 403
    assert status(port, Origin="http://pub.example") == 403
    assert status(port, "/tabs/unknown/../../pyproject.toml") == 404
    assert status(port, method="POST", Content_Length="99999999") == 413
    upgrade = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec_WebSocket_Version": "13",
        "Sec_WebSocket_Key": "c3RhbW10aXNjaC10ZXN0IQ==",
    }
    path = "/_nicegui_ws/socket.io/?EIO=4&transport=websocket"
    assert status(port, path, Origin=f"http://127.0.0.1:{port}", **upgrade) == 101
    assert status(port, path, Origin="http://pub.example", **upgrade) == 403


@pytest.mark.skipif(not Path("/proc/net/tcp").exists(), reason="sockets are listed through /proc")
def test_it_listens_on_loopback_alone(studio):
    sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    listening = [each[1] for each in sockets if each[3] == "0A" and each[1].endswith(f":{studio[0]:04X}")]
    assert [address.partition(":")[0] for address in listening] == ["0100007F"]


def test_a_port_in_use_is_named(studio):
    result = run("studio", "--port", studio[0], "--no-browser")
    assert result.returncode == 2
    assert f"Port {studio[0]} cannot be used" in result.stderr
