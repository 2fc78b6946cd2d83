"""The page on which the threads of any STL are measured and widened."""

from functools import partial

from nicegui import ui

from stammtisch.base.messages import Message
from stammtisch.joints.screw.pairs import Judgement
from stammtisch.pipeline.threads import descriptions
from stammtisch.pipeline.threads.fitting import MIN_WALL, Listed, Pair
from stammtisch.printing.process import USUAL_LAYERS
from stammtisch.printing.rules import CLEARANCE_STEP
from stammtisch.studio.page.elements import ReactiveBox, advice_button, box, button, icon_button, text
from stammtisch.studio.page.fields import OUTLINED
from stammtisch.studio.page.files import Uploader, save
from stammtisch.studio.page.fit import show_cut, show_fault, show_scale, show_verdict
from stammtisch.studio.state.tab import Tab
from stammtisch.studio.state.threads import WIDENED_FILE


class ThreadPage:
    def __init__(self, tab: Tab, opener: Uploader) -> None:
        self._tab, self._editor, say = tab, tab.threads, tab.say
        with box("threads", "main"):
            with box("stack"):
                with box("panel", "section"):
                    text(say("threads.heading"), tag="h1")
                    text(say("threads.lead"), "quiet")
                    self._files = ReactiveBox("list", data_testid="threads")
                    with box("drop"), box("pick", "button", type="button") as pick:
                        ui.icon("upload_file")
                        self._invitation = text("", "name", "span", role="status")
                    opener.open_on_click(pick)
                self._controls = ReactiveBox("panel", "section")
            self._result = ReactiveBox("panel joint", "section")

    def refresh(self) -> None:
        editor, say = self._editor, self._tab.say
        self._invitation.text = say("threads.reading" if editor.is_reading else "choose_or_drop")
        self._files.show(editor.files, self._draw_files)
        self._controls.show([editor.target] if editor.files else [], self._draw_controls)
        self._result.show([editor.preview], self._draw_result)
        if editor.files:
            self._refresh_controls()

    def _draw_files(self) -> None:
        say = self._tab.say
        for file in self._editor.files:
            with box("upload"):
                text(file.name, "title")
                icon_button(say("remove"), partial(self._editor.remove_file, file), "close")
            for each in (each for each in self._editor.listed if each.file is file):
                with box(data_testid="thread"):
                    text(self._title(each))
                    for line in (descriptions.sizes_of(each.thread), descriptions.place_of(each.thread)):
                        text(say.of(line), "quiet")

    def _title(self, listed: Listed) -> str:
        return self._tab.say(
            "threads.numbered", number=listed.number, title=descriptions.title_of(listed.thread)
        )

    def _draw_controls(self) -> None:
        editor, say = self._editor, self._tab.say
        if not editor.files:
            return
        if len(choices := list(editor.pair or editor.listed)) > 1:
            titles = {each.number: self._title(each) for each in sorted(choices)}
            choice = self._select("thread", titles, editor.target.number)
            choice.on_value_change(lambda event: editor.choose_thread(event.value))
        layers = {
            each: say("threads.length", length=each) for each in sorted({*USUAL_LAYERS, editor.layer_height})
        }
        layer = self._select("layer_height", layers, editor.layer_height)
        layer.on_value_change(lambda event: editor.set_layer_height(event.value))
        with box("field", data_setting="amount"):
            self._amount = text("", "title", data_testid="amount")
            least, most = editor.amounts
            self._slider = ui.slider(min=least, max=most, step=CLEARANCE_STEP, value=editor.amount)
            self._slider.props["aria-label"] = say("slider", title=say("threads.amount"))
            self._slider.on_value_change(lambda event: self._slide(round(event.value, 2)))
            self._wall = text("", "quiet")
        self._download = button("", partial(save, self._tab, WIDENED_FILE), "download", "unelevated")
        self._download.props["aria-label"] = say("threads.download")

    def _select(self, name: str, titles: dict[int, str] | dict[float, str], value: float) -> ui.select:
        with box("field", data_setting=name):
            text(title := self._tab.say(f"threads.{name}"), "title")
            select = ui.select(titles, value=value).props(f"{OUTLINED} options-dense")
        select.props["aria-label"] = title
        return select

    def _slide(self, amount: float) -> None:
        if amount != self._editor.amount:
            self._editor.set_amount(amount)

    def _refresh_controls(self) -> None:
        editor, say = self._editor, self._tab.say
        self._slider.value = editor.amount
        self._amount.text = say("threads.added", title=say("threads.amount"), amount=editor.amount)
        wall = editor.target.thread.wall - editor.amount
        self._wall.text = say("threads.wall", wall=wall, least=MIN_WALL)
        self._download.text = say("packing" if self._tab.pending_downloads else "threads.download")

    def _draw_result(self) -> None:
        preview, pair, say = self._editor.preview, self._editor.pair, self._tab.say
        if not preview:
            return
        text(say("section.screw.title"), tag="h2")
        with box("cut"):
            show_cut(preview.svg, say("section.screw.title"))
            with box("reading"):
                if pair and preview.judgement:
                    self._draw_judgement(pair, preview.judgement, preview.best_amount)
                else:
                    text(say("threads.add_the_mate"))
        text(say("threads.legend"), "quiet")

    def _draw_judgement(self, pair: Pair, judgement: Judgement, best_amount: float | None) -> None:
        say, fit = self._tab.say, judgement.fit
        if fit:
            show_verdict(judgement.verdict, say)
        text(say.of(descriptions.verdict_on(pair, judgement)), "title", data_testid="judgement")
        if fit and judgement.passed:
            text(say.of(descriptions.figures_of(fit)), data_testid="play")
            with box("window", data_verdict=judgement.verdict):
                show_scale(fit.window, say)
                text(say.of(descriptions.describe_window(fit)), "quiet")
        for finding in (each for each in judgement.findings if each.message):
            show_fault(finding.detail, finding.status, self._tab)
        if fit and best_amount is None:
            text(say.of(Message("threads.no_amount_fits")), "message caution")
        elif best_amount is not None and best_amount != self._editor.amount:
            self._draw_advice(best_amount)
        for line in descriptions.assumptions(pair, self._editor.layer_height) if fit else ():
            text(say.of(line), "quiet")

    def _draw_advice(self, amount: float) -> None:
        least, most = self._editor.amounts
        with box("message"):
            if least <= amount <= most:
                advice_button(
                    self._tab.say("threads.centre", amount=amount), partial(self._editor.set_amount, amount)
                )
            else:
                text(self._tab.say("threads.out_of_reach", amount=amount), "caution")
