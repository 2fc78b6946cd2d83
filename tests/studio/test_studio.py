"""The studio, in a real browser and over plain HTTP on loopback."""

import http.client
import io
import os
import re
import signal
import tomllib
import zipfile
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import stammtisch
from browser import chromium, running_studio
from logos import f_picture, file_of
from logos import saved as saved_as
from released.manual import EVERY_GAME, OWN_SETTINGS, PARTS
from support import (
    CREST,
    FONT,
    contents,
    differences,
    linux_only,
    program,
    run,
    run_here,
    workers_of,
)
from threaded_parts import Screw, save

expect.set_options(timeout=90_000)
PHONE, TABLET = {"width": 390, "height": 844}, {"width": 1024, "height": 768}
SMALL = "discs=1&dice=0&pattern=plain"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def studio(home):
    with running_studio(os.environ | {"XDG_CONFIG_HOME": str(home)}) as started:
        yield started


@pytest.fixture(scope="module")
def browser():
    with chromium(program("chromium")) as started:
        yield started


@pytest.fixture
def open_tab(browser, studio):
    home, trouble, contexts = f"127.0.0.1:{studio[0]}", [], []

    def open_tab(query="", **options):
        context = browser.new_context(**options)
        contexts.append(context)
        context.set_default_timeout(90_000)
        context.on("weberror", lambda error: trouble.append(error.error))
        context.on("request", lambda request: home in request.url or trouble.append(request.url))
        page = context.new_page()
        page.goto(f"http://{home}/?{query}")
        if query:
            page.get_by_test_id("gap").wait_for()
        return page

    yield open_tab
    for context in contexts:
        context.close()
    assert trouble == [], "no script fails, and nothing is fetched from elsewhere"


def field(page, name):
    return page.locator(f"[data-setting={name}]")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def saved(page, action):
    with page.expect_download() as download:
        action()
    return download.value


def drop(page, target, *paths):
    files = [(path.name, list(path.read_bytes())) for path in paths]
    transfer = page.evaluate_handle(
        """(files) => {
            const transfer = new DataTransfer();
            for (const [name, bytes] of files) transfer.items.add(new File([new Uint8Array(bytes)], name));
            return transfer;
        }""",
        files,
    )
    page.locator(target).dispatch_event("drop", {"dataTransfer": transfer})


def drawn(page, unlike=None, like=None):
    """Which pixels of the 3D view show the kit, once there are some and they compare as asked."""
    hidden = (
        ".badges, .tools, .hint, .alerts { visibility: hidden } .picture { background: white !important }"
    )
    for _ in range(60):
        picture = Image.open(io.BytesIO(page.locator(".picture").screenshot(style=hidden))).convert("L")
        kit = np.asarray(picture)[12:-2, 2:-2] < 230  # Without the panel's round corners.
        differs = unlike is None or (kit != unlike).mean() > 0.005
        if kit.any() and differs and (like is None or (kit != like).mean() < 0.001):
            return kit
        page.wait_for_timeout(250)
    pytest.fail("the 3D view did not become what it should")


def status(port, path="/", method="GET", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request(
        method, path, headers={name.replace("_", "-"): value for name, value in headers.items()}
    )
    return connection.getresponse().status


@pytest.mark.long
def test_from_the_start_page_to_the_files_that_build_writes(open_tab, tmp_path):
    page, names = open_tab(), []
    page.on("download", lambda download: names.append(download.suggested_filename))
    expect(page.locator(".card img")).to_have_count(11)
    page.wait_for_function("[...document.images].every((image) => image.naturalWidth)")
    page.get_by_role("link", name="Schocken A box").click()
    expect(page.get_by_test_id("gap")).to_contain_text("0.24")
    expect(page.get_by_test_id("play")).to_contain_text("0.29")
    window = page.get_by_test_id("window")
    expect(window).to_contain_text("turns even if holes print too small and posts too large by 0.58 mm")
    bar, usual, mark = (window.locator(each).bounding_box() for each in (".works", ".usual", ".perfect"))
    assert bar["x"] < usual["x"] < mark["x"] < usual["x"] + usual["width"] < bar["x"] + bar["width"]
    assert page.locator(".group h2").all_inner_texts() == [
        "Game",
        "Look",
        "Words and crest",
        "Printer",
        "Fit",
    ]
    expect(page.locator("[data-check='screw path: collision']")).to_contain_text("Lidno collision")
    expect(page.locator("[data-check='printed play: thread']")).to_contain_text("at least 0.03 mm")

    field(page, "clearance").locator("input").fill("0,35")
    field(page, "label").locator("textarea").press_sequentially("Uwe")
    download = saved(page, page.get_by_role("button", name="Download", exact=True).dblclick)
    with zipfile.ZipFile(download.path()) as archive:
        archive.extractall(tmp_path)
    colours = "base=bottle green, lid=amber, disc=cream, disc-marked=brick red"
    flags = "--label", "Uwe", "--colour", colours, "--clearance", 0.35
    assert run("build", "schocken", *flags, cwd=tmp_path).returncode == 0
    downloaded, built = contents(tmp_path / "schocken"), contents(tmp_path / "output" / "schocken")
    assert differences(downloaded, built) == ["guide.pdf", "kit.json"], "its guide names no command"
    assert saved(page, page.get_by_label("lid.stl").dblclick).path().read_bytes() == built["stl/lid.stl"]

    page.goto(urljoin(page.url, "/"))
    page.locator("input[type=file]").set_input_files(download.path())
    expect(field(page, "label").locator("textarea")).to_have_value("Uwe")
    assert names == ["schocken.zip", "lid.stl"]


def test_a_refusal_is_in_sight_serves_nothing_and_its_advice_can_be_clicked(open_tab):
    page = open_tab(f"{SMALL}&style=round&utm_source=x", viewport=TABLET)
    expect(page.get_by_test_id("news")).to_contain_text(re.compile('"round".*"utm_source"'))
    link = urljoin(page.url, page.get_by_label("lid.stl").get_attribute("href"))
    assert page.request.get(link).ok

    field(page, "layer_height").locator("input").fill("0.4")
    page.get_by_label("lid.stl").click()
    expect(page.get_by_test_id("news")).to_contain_text("Nothing was downloaded")
    expect(page.get_by_test_id("refusals")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Download")).to_be_disabled()
    assert page.request.get(link).status == 404
    page.get_by_test_id("refusals").get_by_role("button", name="Layer height = 0.2").click()
    expect(field(page, "layer_height").locator("input")).to_have_value("0.2")

    field(page, "clearance").locator("input").fill("0.2")
    expect(page.get_by_test_id("verdict")).to_have_text("Binds")
    expect(page.get_by_test_id("summary").locator(".status")).to_have_class(re.compile("warn"))
    page.locator(".joint").get_by_role("button", name="Thread clearance = 0.29").click()
    expect(page.get_by_test_id("verdict")).to_have_text("Good")


@pytest.mark.long
def test_in_german_on_a_phone_with_names_colours_and_a_dropped_logo(open_tab, tmp_path):
    page = open_tab(SMALL, locale="de-DE", viewport=PHONE)
    expect(page.get_by_test_id("verdict")).to_have_text("Gut")
    expect(page).to_have_url(re.compile("language=de"))
    field(page, "discs").locator("input").fill("<b>")
    expect(field(page, "discs")).to_contain_text('Scheiben = "<b>" ist keine ganze Zahl')
    field(page, "discs").locator("input").fill("14")
    slider = page.get_by_role("slider", name="Regler: Gewindespiel")
    slider.press("ArrowRight")
    expect(page.get_by_test_id("badge")).to_contain_text("0,30 mm Spiel")
    expect(page.get_by_test_id("badge")).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("Teile bewegen")).to_be_visible()
    badge, view = page.get_by_test_id("badge").bounding_box(), page.locator("canvas").bounding_box()
    assert badge["y"] + badge["height"] <= view["y"], "it covers nothing"
    assert slider.evaluate("(slider) => getComputedStyle(slider).boxShadow") != "none", "its focus shows"
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    press(page, "Unterteil")
    press(page, "Marineblau")
    expect(page.get_by_test_id("plate").first).to_contain_text("g in Marineblau")
    expect(page.locator("[data-part=base] .swatch")).to_have_css("background-color", "rgb(0, 0, 128)")
    page.get_by_label("Namen 1").fill("酒")
    expect(page.get_by_label("Namen 2")).to_be_visible()
    page.keyboard.press("Enter")
    page.keyboard.type("A, B")
    expect(field(page, "names")).to_contain_text("U+9152")
    drop(page, "[data-setting=logo] .drop", file_of(tmp_path, CREST.read_bytes() + b"\n", "crest.svg"))
    expect(page).to_have_url(re.compile("logo=crest.svg"))

    press(page, "English")
    expect(field(page, "logo")).to_contain_text("Crest or logo")
    expect(page).not_to_have_url(re.compile("language"))
    page.get_by_role("link", name="Stammtisch").click()
    page.locator(".cards").wait_for()
    page.go_back()
    expect(field(page, "names")).to_contain_text("which the font lacks")
    expect(page.get_by_test_id("refusals")).not_to_contain_text("has not been uploaded")
    bookmark = open_tab(urlsplit(page.url).query)
    expect(bookmark.get_by_test_id("refusals")).to_contain_text('"crest.svg" has not been uploaded')
    field(page, "names").get_by_label("Remove").first.click()
    field(page, "logo").get_by_label("Remove").click()
    expect(page).to_have_url(re.compile(r"^(?!.*logo).*names=A%2C\+B&"))


@pytest.mark.long
def test_a_click_picks_a_reading_of_the_logo_and_the_texts_are_quoted(open_tab, tmp_path):
    page = open_tab(f"{SMALL}&style=cup&label=<b>Uwe")
    expect(page.get_by_test_id("engraved")).to_have_text('Dice cup (lid): "<b>Uwe"')
    expect(field(page, "logo_ink")).to_be_hidden()
    drop(
        page, "body", file_of(tmp_path, saved_as(f_picture("RGBA", (0, 0, 0, 0), "white"), "WEBP"), "a.webp")
    )
    expect(field(page, "logo_ink").locator("button:has(svg)")).to_have_text(
        ["Automatic", "Light", "Outlines"]
    )
    press(page, "Dark")
    expect(field(page, "logo")).to_contain_text("has nothing of that tone")
    press(page, "Outlines")
    expect(page).to_have_url(re.compile("logo_ink=outlines"))
    expect(field(page, "logo_ink").locator("[aria-pressed=true]")).to_have_text("Outlines")
    expect(field(page, "logo").locator(".problem")).to_have_count(0)


@pytest.mark.long
def test_a_calibration_is_saved_and_used_at_once(open_tab, home):
    page = open_tab("game=calibration&printer=prusa-mini&clearance_step=0.4&hinge_step=0.4&slide_step=0.4")
    press(page, "Save the printer")
    expect(page.get_by_text("Pick at least one sample")).to_be_in_viewport()
    page.locator("[data-found=clearance]").get_by_text("0.30").click()
    page.locator("[data-found=hinge_clearance]").get_by_text("0.15").click()
    press(page, "Save the printer")
    expect(page.get_by_text("is saved and chosen")).to_be_visible()
    page.locator("[data-found=hinge_clearance]").get_by_text("0.15").click()
    expect(page.get_by_text("is saved and chosen")).to_be_hidden()
    page.locator("[data-found=slide_clearance]").get_by_text("0.10").click()
    press(page, "Save the printer")
    press(page, "Make a kit with it")
    expect(field(page, "clearance").locator("input")).to_have_attribute("placeholder", "0.3 (auto)")
    stored = tomllib.loads((home / "stammtisch/printers/My Prusa MINI.toml").read_text())
    assert (stored["like"], stored["clearance"], stored["slide_clearance"]) == ("prusa-mini", 0.3, 0.1)
    assert "hinge_clearance" not in stored

    page.get_by_role("link", name="Stammtisch").click()
    expect(page.locator("[data-model=five-dice]")).to_have_attribute(
        "href", re.compile(r"printer=My\+Prusa\+MINI")
    )
    page.locator("input[type=file]").set_input_files(CREST)
    press(page, "Delete")
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_test_id("changes")).to_contain_text("Thread clearance: 0.3 → 0.5 mm")
    assert list((home / "stammtisch/printers").iterdir()) == []


@pytest.mark.long
def test_a_typed_printer_is_taken_and_back_keeps_it_with_the_label(open_tab):
    page = open_tab(SMALL)
    press(page, "Five dice")
    field(page, "cup_height").wait_for(state="attached")
    printer = field(page, "printer").locator("input")
    printer.fill("ender3")
    expect(page.get_by_role("option").first).to_have_text("Creality Ender-3")
    printer.fill("Prusa MINI")
    printer.press("Enter")
    expect(page).to_have_url(re.compile("printer=prusa-mini"))
    field(page, "label").locator("textarea").fill("Uwe")
    page.go_back()
    expect(field(page, "discs").locator("input")).to_have_value("1")
    expect(field(page, "label").locator("textarea")).to_have_value("Uwe")
    expect(printer).to_have_value("Prusa MINI")
    field(page, "label").locator("textarea").fill("Eva")
    page.reload()  # The address does not have it yet.
    expect(field(page, "label").locator("textarea")).to_have_value("Eva")

    printer.fill("x1c")  # A click on Download must not overtake it.
    with zipfile.ZipFile(saved(page, lambda: press(page, "Download")).path()) as archive:
        assert tomllib.loads(archive.read("schocken/recipe.toml").decode())["printer"] == "bambu-x1c"


@pytest.mark.long
def test_a_shape_that_does_not_load_is_reported_in_place_of_the_verdict(open_tab):
    page = open_tab(SMALL)
    page.route("**/shapes/*", lambda route: route.abort())
    field(page, "clearance").locator("input").fill("0.45")
    expect(page.get_by_text("Some parts did not load")).to_be_visible()
    expect(page.get_by_test_id("badge")).to_be_hidden()
    page.unroute("**/shapes/*")
    press(page, "Try again")
    expect(page.get_by_test_id("badge")).to_be_visible()


@pytest.mark.long
def test_the_view_moves_keeps_the_kit_in_its_frame_and_leaves_the_wheel_to_the_page(open_tab):
    page = open_tab(SMALL, viewport=TABLET, device_scale_factor=2)
    canvas, slider = page.locator("canvas"), page.get_by_role("slider", name="Move the parts")
    shut = drawn(page)
    assert canvas.evaluate("(canvas) => canvas.width / canvas.clientWidth") == 2
    for _ in range(20):
        slider.press("ArrowRight")
    assert float(slider.input_value()) == pytest.approx(1)
    opened = drawn(page, unlike=shut)
    assert not opened[[0, -1]].any(), "the lid stays in the frame"
    press(page, "Zoom in")
    drawn(page, unlike=opened)
    press(page, "Reset the view")
    drawn(page, like=opened)

    field(page, "clearance").scroll_into_view_if_needed()
    expect(page.get_by_test_id("play")).to_be_in_viewport(ratio=1)
    canvas.hover()
    page.mouse.wheel(0, 200)
    page.wait_for_function("document.querySelector('.results').scrollTop > 0")
    expect(canvas).to_have_css("touch-action", "pan-y")

    press(page, "Shut the Box")
    expect(slider).to_have_value("0")
    press(page, "Schocken")
    expect(field(page, "discs").locator("input")).to_have_value("1")


@pytest.mark.long
def test_the_share_button_gives_the_zip_of_share(open_tab, tmp_path):
    page, recipe = open_tab(), tmp_path / "five-dice.toml"
    artwork = f"label = 'Uwe'\nlogo = '{CREST}'\nfont = '{FONT}'\ninlay = true"
    recipe.write_text(f"game = 'five-dice'\npattern = 'plain'\nprint_dice = false\n{artwork}")
    drop(page, ".start", recipe, CREST)
    field(page, "font").locator("input[type=file]").set_input_files(FONT)
    expect(field(page, "font")).not_to_contain_text("has not been uploaded")
    assert saved(page, page.get_by_label("lid-inlay.stl").click).suggested_filename == "lid-inlay.stl"
    press(page, "Share")
    page.get_by_role("dialog").locator(".q-select").click()
    page.get_by_role("option", name="CC-BY-4.0").click()
    page.get_by_role("checkbox", name="Include my font").click()
    download = saved(page, lambda: press(page, "Make the ZIP"))
    expect(page.get_by_role("dialog")).to_contain_text("five-dice-shared.zip is ready")

    assert run_here("share", recipe, "--licence", "CC-BY", "--with-font", "-o", tmp_path).returncode == 0
    ours, theirs = (
        {
            each.filename: each.filename.endswith(".step") or each.CRC
            for each in zipfile.ZipFile(path).infolist()
        }
        for path in (download.path(), tmp_path / "five-dice.zip")
    )
    assert ours == theirs


@pytest.mark.long
def test_lists_are_ticked_and_five_dice_has_no_idle_switch(open_tab):
    page = open_tab("game=schocken&house_rules=jule")
    page.get_by_text("Sizes and extras").click()
    page.get_by_role("checkbox", name="Last throw covered").click()
    expect(page).to_have_url(re.compile("house_rules=jule%2Clast-throw-covered"))
    page.get_by_text("More on the fit").click()
    field(page, "spare_lids").locator("input").fill("0,4")
    expect(page.get_by_role("link", name="lid-0.40.stl")).to_be_visible()
    expect(page.get_by_text("spare", exact=True)).to_be_visible()
    assert field(page, "print_dice").count() == 1
    expect(
        field(open_tab("game=five-dice&print_dice=auto"), "print_dice").get_by_role("switch")
    ).to_be_checked()


@pytest.mark.long
@pytest.mark.parametrize("game", ["schocken", "shut-the-box", "five-dice", "calibration"])
def test_an_address_of_the_release_gives_its_kit(open_tab, game):
    settings = EVERY_GAME | OWN_SETTINGS[game] | {"bed": "300x310x320"}
    typed = {key: "true" if value is True else str(value) for key, value in settings.items()}
    page = open_tab(urlencode({"game": game} | typed))
    if game == "calibration":
        del typed["print_dice"]  # It has no dice.
    assert dict(parse_qsl(urlsplit(page.url).query)) == {"game": game} | typed
    for name in OWN_SETTINGS[game].keys() - {"style", "lid"}:
        expect(field(page, name).locator("input")).to_have_value(typed[name])
    for part in PARTS[game]:
        address = page.get_by_label(f"{part}.stl", exact=True).get_attribute("href")
        assert re.fullmatch(rf"/tabs/[\w-]+/parts/{part}\.stl", address)
        assert page.request.get(urljoin(page.url, address)).body().startswith(b"Stammtisch")


@pytest.mark.long
@linux_only
def test_a_killed_worker_is_reported_and_the_studio_lives_on(open_tab, studio):
    page = open_tab(SMALL)
    # The SVG renderer may have a worker too, which has not loaded the CAD kernel.
    (worker,) = (pid for pid in workers_of(studio[1]) if "OCP" in Path(f"/proc/{pid}/maps").read_text())
    os.kill(worker, signal.SIGSTOP)
    field(page, "clearance").locator("input").fill("0.4")
    expect(page).to_have_url(re.compile("clearance=0.4"))  # The build starts as the address changes.
    expect(page.get_by_text("Building")).to_be_visible()
    expect(page.get_by_test_id("play")).to_have_text("≈ 0.20 mm")  # The estimate needs no worker.
    assert status(studio[0], "/favicon.ico") == 200, "the server answers while a build hangs"
    os.kill(worker, signal.SIGKILL)
    expect(page.get_by_text("The build was ended from outside")).to_be_visible()
    field(page, "clearance").locator("input").fill("0.2")
    expect(page.get_by_test_id("gap")).to_contain_text("0.09")


def test_only_its_own_page_and_files_are_served(studio):
    port, _ = studio
    assert status(port, "/favicon.ico", Origin=f"http://127.0.0.1:{port}") == 200
    assert status(port, Host=f"pub.example:{port}") == 403
    assert status(port, Origin="http://pub.example") == 403
    assert status(port, "/tabs/unknown/../../pyproject.toml") == 404
    assert status(port, "/pictures/..%2Fcrest.jpg") == 404
    upload = "/_nicegui/client/unknown/upload/1"
    assert status(port, upload, "POST") == 404
    assert status(port, upload, "POST", Origin="http://pub.example") == 403
    assert status(port, upload, "POST", Host=f"pub.example:{port}") == 403
    assert status(port, upload, "POST", Content_Length="99999999") == 413
    upgrade = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec_WebSocket_Version": "13",
        "Sec_WebSocket_Key": "c3RhbW10aXNjaC10ZXN0IQ==",
    }
    path = "/_nicegui_ws/socket.io/?EIO=4&transport=websocket"
    assert status(port, path, Origin=f"http://127.0.0.1:{port}", **upgrade) == 101
    assert status(port, path, Origin="http://pub.example", **upgrade) == 403


@linux_only
def test_it_listens_on_loopback_alone(studio):
    sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    listening = [each[1] for each in sockets if each[3] == "0A" and each[1].endswith(f":{studio[0]:04X}")]
    assert [address.partition(":")[0] for address in listening] == ["0100007F"]


@pytest.mark.long
def test_a_port_in_use_is_named(studio):
    result = run("studio", "--port", studio[0], "--no-browser")
    assert result.returncode == 2
    assert f"Port {studio[0]} cannot be used" in result.stderr


@pytest.mark.long
def test_a_dropped_pair_is_judged_and_its_nut_is_downloaded_as_the_slider_says(open_tab, tmp_path):
    screw, page = Screw(20, 2.5, turns=3, sides=32), open_tab()
    post, nut = save(screw.bolt(), tmp_path / "post.stl"), save(screw.cap(), tmp_path / "{lid} <b>.stl")
    (tmp_path / "page.stl").write_text("<html>")
    page.locator(".cards").wait_for()
    drop(page, ".cards", post)
    expect(page.get_by_test_id("thread")).to_contain_text("post, M20 × 2.5")
    drop(page, ".threads", tmp_path / "page.stl", nut)
    expect(page.get_by_test_id("news")).to_contain_text("page.stl is no STL")
    expect(page.get_by_test_id("threads")).to_contain_text(nut.name)
    expect(page.get_by_test_id("verdict")).to_have_text("Binds")
    page.locator(".advice").click()
    expect(page.get_by_test_id("verdict")).to_have_text("Good")
    advised = page.get_by_test_id("amount").inner_text()
    page.reload()
    expect(page.get_by_test_id("amount")).to_have_text(advised)

    page.get_by_role("slider").press("ArrowRight")
    expect(page.get_by_test_id("amount")).not_to_have_text(advised)
    saved(page, lambda: press(page, "Download the part")).save_as(tmp_path / "new.stl")
    amount = float(page.get_by_test_id("amount").inner_text().split()[-2])
    (thread,) = stammtisch.measure_threads(tmp_path / "new.stl")
    assert (thread.internal, thread.major) == (True, pytest.approx(20 + 2 * amount, abs=0.015))
