"""The licence that a user names for what they publish."""

from dataclasses import dataclass

from packaging.licenses import InvalidLicenseExpression, canonicalize_license_expression

from stammtisch.base import names
from stammtisch.base.errors import InputError, Problem
from stammtisch.base.messages import Language, Message

# Every model site offers these licences.
CREATIVE_COMMONS = (
    "CC0-1.0",
    *(f"CC-{terms}-4.0" for terms in ("BY", "BY-SA", "BY-NC", "BY-NC-SA", "BY-ND", "BY-NC-ND")),
)


@dataclass(frozen=True)
class Licence:
    """A licence, named by its SPDX identifier."""

    id: str

    @property
    def address(self) -> str:
        if self.id not in CREATIVE_COMMONS:
            return f"https://spdx.org/licenses/{self.id}.html"
        family, *terms, version = self.id.lower().split("-")
        path = "publicdomain/zero" if family == "cc0" else f"licenses/{'-'.join(terms)}"
        return f"https://creativecommons.org/{path}/{version}/"

    @property
    def terms(self) -> list[Message]:
        """A summary of the terms of a Creative Commons licence. It is empty for any other."""
        terms = self.id.split("-")[:-1] if self.id in CREATIVE_COMMONS else []
        return [Message(f"publication.licence.terms.{each}") for each in terms if each != "CC"]

    def statement(self, language: Language, with_font: bool) -> str:
        """Return the licence notice. The URL ends a paragraph, so that no full stop gets into the link."""
        sentences = [Message("publication.licence.named", id=self.id), *self.terms]
        sentences.append(Message("publication.licence.address", address=self.address))
        paragraphs = [" ".join(sentence.translate(language) for sentence in sentences)]
        if with_font:
            paragraphs.append(Message("publication.licence.not_the_font").translate(language))
        return "\n\n".join(paragraphs)


def read_licence(typed: str) -> Licence:
    """Parse a licence that the user typed. A Creative Commons licence may be given without its version."""
    spellings = {each: each for each in CREATIVE_COMMONS}
    spellings |= {each.rpartition("-")[0]: each for each in CREATIVE_COMMONS}
    if found := names.find(typed, spellings):
        return Licence(spellings[found])
    if identifier := _spdx_identifier(typed):
        return Licence(identifier)
    unknown = Message("share.unknown_licence", licence=names.quote(typed), usual=CREATIVE_COMMONS)
    raise InputError(Problem(unknown, "licence"))


def _spdx_identifier(typed: str) -> str | None:
    """Return the SPDX id of one listed licence, or None. An expression or a custom name has no URL."""
    try:
        identifier = canonicalize_license_expression("-".join(typed.split()))
    except InvalidLicenseExpression:
        return None
    return None if identifier.startswith(("LicenseRef-", "(")) or identifier.endswith("+") else identifier
