"""The page's own words."""

from stammtisch.base.phrases import Phrases

SAY = Phrases("studio", "en")
