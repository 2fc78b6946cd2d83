"""A browser tab on the studio, without a browser: a workspace, and the history that its page would keep."""

from urllib.parse import parse_qsl, urlencode, urlsplit

from stammtisch.base.files import Attachment
from stammtisch.studio.state.loading import load
from stammtisch.studio.state.user import User
from stammtisch.studio.state.workspace import Workspace


class BrowserTab:
    def __init__(self, user=None, **query):
        self.user, self.workspace = user or User(), None
        self.history, self.place = [], -1
        self.load(f"/?{urlencode(query)}")

    @classmethod
    def at(cls, address, user=None):
        return cls(user, **dict(parse_qsl(urlsplit(address).query, keep_blank_values=True)))

    @property
    def address(self):
        return self.history[self.place][1]

    @property
    def values(self):
        return self.workspace.effect.values

    @property
    def changes(self):
        return {each.setting: (each.before, each.after) for each in self.workspace.changes}

    def load(self, address, is_a_reload=False):
        """Load a new page, as a link or a reload does."""
        earlier, self.workspace = self.workspace, Workspace(self.user, "en")
        if is_a_reload:
            self.history[self.place] = self.workspace.entry, address
        self.workspace.on_change = self._update_history
        self._go_to(self.workspace.entry, address)
        if earlier:
            earlier.close()
            self.workspace.restore_from(earlier)

    def reload(self):
        self.load(self.address, is_a_reload=True)

    def travel(self, steps):
        """Go back or forward, if the history reaches that far."""
        if 0 <= self.place + steps < len(self.history):
            self.place += steps
            self._go_to(*self.history[self.place])

    def type(self, **values):
        self.workspace.change(values)

    def open_recipe(self, data, name="pub.toml"):
        self.workspace.open_recipe(load(Attachment(name, data.encode() if isinstance(data, str) else data)))

    def _go_to(self, entry, address):
        parts = urlsplit(address)
        self.workspace.go_to(entry, parts.path, dict(parse_qsl(parts.query, keep_blank_values=True)))

    def _update_history(self, _):
        if not self.history or self.history[self.place][0] != self.workspace.entry:
            self.place += 1
            self.history[self.place :] = [None]
        self.history[self.place] = self.workspace.entry, self.workspace.address
