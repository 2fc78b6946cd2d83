"""Refusals, read as a user reads them."""

import re
import tomllib

import stammtisch
from stammtisch.pipeline.request import request_for

ASSIGNMENT = re.compile(r"""(\w+) = ("(?:[^"\\]|\\.)*"|'[^']*'|\d+(?:\.\d+)?|true|false)""")
ADVICE = re.compile(r"(?:It would fit with|Try|as in|keep it, with) (.*)")


def problems_of(game, settings):
    try:
        request_for(game, settings)
    except stammtisch.InputError as error:
        return error.problems
    return ()


def ways_out(message):
    """Each alternative that a refusal offers, as the settings to change."""
    if "choose another font" in message and not ADVICE.search(message):
        yield {"font": None}
        return
    if message.endswith("Leave it out."):
        yield {message.split()[0]: ""}
        return
    advice = ADVICE.search(message)
    assert advice, message
    values = []

    def set_aside(match):
        values.append(tomllib.loads(match[0]))
        return f"<{len(values) - 1}>"

    for way in re.split(r",? or |\. Or ", ASSIGNMENT.sub(set_aside, advice[1])):
        changes = {key: value for n in re.findall(r"<(\d+)>", way) for key, value in values[int(n)].items()}
        if bed := re.search(r"a bed of (.+ mm)", way):
            changes["bed"] = bed[1]
        if left_out := re.fullmatch(r"(.+) left out", way):
            changes |= dict.fromkeys(left_out[1].split(" and "))
        if changes:
            yield changes
