"""What a check says of a kit."""

from typing import Literal, Self

from pydantic import PrivateAttr

from stammtisch.base.messages import Message, Words
from stammtisch.base.terms import PartName
from stammtisch.kit.records import Record

Status = Literal["pass", "warn", "fail"]
Bound = Literal["at least", "at most", "about", "none"]


class Finding(Record):
    """One measurement against its limit. Unless it passes, `message` says where and what to change."""

    name: str
    aspect: str = ""
    subject: str
    status: Status
    measured: float
    limit: float
    bound: Bound = "about"
    unit: str
    message: str = ""
    _said: Message | None = PrivateAttr(None)

    @property
    def said(self) -> Words:
        """The message as data. A file keeps only its English words."""
        return self._said or self.message

    def saying(self, message: Message) -> Self:
        finding = self.changed(message=str(message))
        finding._said = message
        return finding

    def about(self, spare: str) -> Self:
        """As it is found with a spare in the place of the kit's own part."""
        finding = self.changed(subject=spare)
        if not self.message:
            return finding
        return finding.saying(Message("summary.with_spare", spare=PartName(spare), finding=self.said))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Finding) and dict(self) == dict(other)

    def __hash__(self) -> int:
        return hash(tuple(self))
