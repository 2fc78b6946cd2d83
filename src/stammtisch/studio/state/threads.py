"""The state of the page that measures and widens threads: its files, its slider and what it shows."""

from collections.abc import Callable, Sequence
from functools import partial

from stammtisch.base.errors import InputError, StammtischError
from stammtisch.base.files import Attachment
from stammtisch.base.messages import Message
from stammtisch.pipeline.threads.fitting import (
    Listed,
    Pair,
    find_pair,
    list_threads,
    range_of_widening,
    threads_to_change,
)
from stammtisch.pipeline.threads.reading import ThreadedFile, read_threads
from stammtisch.studio.state.design import CALIBRATION, Design
from stammtisch.studio.state.latest import LatestTask
from stammtisch.studio.state.user import User
from stammtisch.studio.work import threads as jobs
from stammtisch.studio.work.jobs import Download
from stammtisch.studio.work.worker import Worker

WIDENED_FILE = "widened"
MOST_FILES = 2
# The slider ends here, though the command goes further. Beyond it, a thread is of another size.
_SLIDER_RANGE = (-0.5, 1.0)
_DRAGGING_PAUSE_SECONDS = 0.05


class ThreadEditor:
    """Up to two uploaded files, and the clearance to add to one of their threads.

    `on_change` is called whenever there may be something new to show, and `on_error` when a file is refused.
    """

    def __init__(
        self,
        worker: Worker,
        on_change: Callable[[], None],
        on_error: Callable[[StammtischError], None],
        user: User,
    ) -> None:
        self.files: list[ThreadedFile] = []
        on_the_users_printer = Design(CALIBRATION).on(user.setup).resolution().settings
        self.amount, self.layer_height = 0.0, on_the_users_printer.layer_height
        self.preview: jobs.ThreadPreview | None = None
        self._number: int | None = None
        self._waiting: list[Attachment] = []
        self._worker, self._on_change, self._on_error = worker, on_change, on_error
        self._task = LatestTask()
        self._written: tuple[object, Download] | None = None

    @property
    def listed(self) -> list[Listed]:
        return list_threads(self.files)

    @property
    def pair(self) -> Pair | None:
        return find_pair(self.listed)

    @property
    def target(self) -> Listed:
        """The thread that the slider changes. There is one as soon as there is a file."""
        return threads_to_change(self.listed, self.pair, self._number)[0]

    @property
    def amounts(self) -> tuple[float, float]:
        """The least and the most clearance that the slider can add."""
        least, most = range_of_widening([self.target.thread])
        return max(least, _SLIDER_RANGE[0]), min(most, _SLIDER_RANGE[1])

    @property
    def is_reading(self) -> bool:
        return bool(self._waiting)

    def add_files(self, files: Sequence[Attachment]) -> None:
        """Measure these files. Those that were added longest ago make room for them."""
        self._waiting += files
        self._update()

    def remove_file(self, file: ThreadedFile) -> None:
        self._set_files([each for each in self.files if each is not file])
        self._update()

    def choose_thread(self, number: int) -> None:
        self._number = number
        self.set_amount(self.amount)

    def set_amount(self, amount: float) -> None:
        least, most = self.amounts
        self.amount = min(max(amount, least), most)
        self._update()

    def set_layer_height(self, layer_height: float) -> None:
        self.layer_height = layer_height
        self._update()

    def restore_from(self, earlier: "ThreadEditor") -> None:
        """Take over the files and values that the same browser tab had before it was reloaded."""
        self.files, self._number = earlier.files, earlier._number
        self.amount, self.layer_height = earlier.amount, earlier.layer_height
        self._update()

    async def fetch(self) -> Download:
        """Return the widened file as the page shows it, or raise StammtischError."""
        while True:
            await self._task.settled()
            if not self.files:
                raise InputError(Message("studio.threads.no_file"))
            wanted = self.target, self.amount
            if self._written and self._written[0] == wanted:
                return self._written[1]
            self._written = wanted, await self._worker.in_thread(partial(jobs.widened_download, *wanted))

    def stop(self) -> None:
        self._task.stop()

    def _set_files(self, files: list[ThreadedFile]) -> None:
        self.files, self._number, self.amount = files[-MOST_FILES:], None, 0.0
        self.preview = self._written = None

    def _update(self) -> None:
        self._task.restart(self._read_and_preview, _DRAGGING_PAUSE_SECONDS)
        self._on_change()

    async def _read_and_preview(self) -> None:
        while self._waiting:
            try:
                file = await self._worker.in_thread(partial(read_threads, self._waiting[0]))
            except StammtischError as error:
                self._on_error(error)
            else:
                self._set_files([*self.files, file])
            self._waiting.pop(0)
        try:
            if self.files:
                job = partial(jobs.preview, self.pair, self.target, self.amount, self.layer_height)
                self.preview = await self._worker.in_thread(job)
        except StammtischError as error:
            self._on_error(error)
        self._on_change()
