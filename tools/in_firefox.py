"""Go the studio's main path in Debian's Firefox, which Playwright cannot drive. See `make test-firefox`."""

import gc
import io
import os
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

from marionette_driver import By, Wait, errors
from marionette_driver.marionette import Marionette, WebElement
from PIL import Image

import stammtisch
from browser import running_studio

CREST = Path(__file__).parent.parent / "models" / "crest.svg"
_PATIENCE_SECONDS = 120
_INTO_A_GIVEN_FOLDER = 2


def main_path(firefox: Marionette, address: str, downloads: Path) -> None:
    wait = Wait(firefox, _PATIENCE_SECONDS, ignored_exceptions=errors.NoSuchElementException)

    def find(selector: str) -> WebElement:
        return wait.until(lambda _: firefox.find_element(By.CSS_SELECTOR, selector))

    def saved(name: str) -> Path:
        path = downloads / name
        wait.until(lambda _: path.exists() and path.stat().st_size and not list(downloads.glob("*.part")))
        return path

    def shows_a_kit(_: Marionette) -> bool:
        picture = Image.open(io.BytesIO(firefox.screenshot(find(".picture canvas"), format="binary")))
        return sum(picture.convert("L").histogram()[:130]) > picture.width * picture.height / 30

    firefox.navigate(address)
    assert find("h1").text == "Was drucken wir?", "the page follows the browser's language"
    find("[data-model=schocken]").click()
    assert find("[data-testid=verdict]").text == "GUT"
    wait.until(shows_a_kit)

    find("[data-setting=logo] input[type=file]").send_keys(str(CREST))
    wait.until(lambda _: "logo=crest.svg" in firefox.get_url())
    find("[data-setting=label] textarea").send_keys("Zum Löwen")
    find("header [aria-label=Herunterladen]").click()
    with zipfile.ZipFile(saved("schocken.zip")) as archive:
        archive.extractall(downloads)
    kit = downloads / "schocken"
    assert 'label = "Zum Löwen"' in (kit / "recipe.toml").read_text("utf-8")
    assert (kit / "artwork" / CREST.name).read_bytes() == CREST.read_bytes()
    assert all(finding.status == "pass" for finding in stammtisch.check(kit))

    find("[aria-label='lid.stl']").click()
    assert saved("lid.stl").read_bytes() == (kit / "stl" / "lid.stl").read_bytes()


def main() -> None:
    executable = shutil.which("firefox-esr") or sys.exit("This needs firefox-esr on the PATH.")
    with (
        tempfile.TemporaryDirectory() as scratch,
        running_studio(os.environ | {"XDG_CONFIG_HOME": scratch}) as (port, _),
    ):
        preferences = {
            "intl.accept_languages": "de-DE, de",
            "browser.download.folderList": _INTO_A_GIVEN_FOLDER,
            "browser.download.dir": scratch,
            "browser.download.alwaysOpenPanel": False,
        }
        firefox = Marionette(bin=executable, prefs=preferences, gecko_log=str(Path(scratch, "firefox.log")))
        try:
            firefox.start_session({"strictFileInteractability": False})
            firefox.set_window_rect(width=1600, height=1000)
            main_path(firefox, f"http://127.0.0.1:{port}", Path(scratch))
        finally:
            firefox.quit()


if __name__ == "__main__":
    main()
    gc.collect()  # Marionette clears its profile away when it is collected, which at exit is too late.
    print("The studio's main path works in Firefox.")
