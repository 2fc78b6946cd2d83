"""The catalogues, against each other and against the code that names their entries."""

import ast
import functools
import pickle
import re
import string
import tomllib

import pytest
from PIL import ImageColor

import stammtisch
from stammtisch.base.messages import CATALOGUES, catalogue, look_up
from stammtisch.formats.listing.licences import CREATIVE_COMMONS
from stammtisch.games import all_games
from support import PROJECT

SOURCES = [ast.parse(path.read_text("utf-8")) for path in (PROJECT / "src").rglob("*.py")]
NODES = [node for tree in SOURCES for node in ast.walk(tree)]
STRINGS = {node.value for node in NODES if isinstance(node, ast.Constant) and isinstance(node.value, str)}


def entries(table, prefix=""):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from entries(value, f"{prefix}{key}.")
        else:
            yield prefix + key, [value] if isinstance(value, str) else value


ENGLISH, GERMAN = (dict(entries(catalogue(language))) for language in ("en", "de"))


def placeholders(templates):
    return {name for each in templates for _, name, _, _ in string.Formatter().parse(each) if name}


def calls_of(*functions):
    """Each id that is written in a call, and the names of its arguments. None stands for a `**`."""
    for node in NODES:
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in functions:
            first = node.args[0]
            for each in (first.body, first.orelse) if isinstance(first, ast.IfExp) else (first,):
                if isinstance(each, ast.Constant):
                    yield node.func.id, each.value, {keyword.arg for keyword in node.keywords}


def test_both_languages_have_the_same_entries_and_placeholders():
    assert list(ENGLISH) == list(GERMAN)
    assert [key for key in ENGLISH if len(ENGLISH[key]) != len(GERMAN[key])] == []
    unlike = [key for key in ENGLISH if placeholders(ENGLISH[key]) != placeholders(GERMAN[key])]
    # German has no use for an English name, and writes its nouns with a capital.
    assert unlike == ["colour.unlisted", "five-dice.sheet.sum"]


def test_every_message_in_the_code_has_an_entry_and_its_arguments():
    calls = list(calls_of("Message", "fails", "warns"))
    assert len(calls) > 150
    for function, name, arguments in calls:
        ending = f".{function.removesuffix('s')}.{name}"
        keys = [name] if function == "Message" else [key for key in ENGLISH if key.endswith(ending)]
        assert keys, name
        for key in keys:
            assert None in arguments or placeholders(ENGLISH[key]) <= arguments | {"subject"}, key


def words_of_the_code():
    """What an id can be put together from: strings, names of fields, and ids that are data."""
    fields = (node.target for node in NODES if isinstance(node, ast.AnnAssign))
    return {
        *(string.strip(".") for string in STRINGS),
        *(field.id for field in fields if isinstance(field, ast.Name)),
        *all_games(),
        *(recipe.stem for recipe in PROJECT.glob("models/*.toml")),
        *(term for licence in CREATIVE_COMMONS for term in licence.split("-")),
        *ImageColor.colormap,
    }


def unused(keys):
    """The keys that the code cannot spell. A field of an f-string stands for one word or number."""
    words = words_of_the_code()
    spelt = (node.values for node in NODES if isinstance(node, ast.JoinedStr))
    patterns = {
        "".join(re.escape(each.value) if isinstance(each, ast.Constant) else r"(\w+)" for each in parts)
        for parts in spelt
        if any(isinstance(each, ast.Constant) and re.search("[a-z]_|_[a-z]", each.value) for each in parts)
    }

    def is_a_word(text):
        matches = (re.fullmatch(pattern, text) for pattern in patterns)
        return text in words or any(
            all(each in words or each.isdigit() for each in match.groups()) for match in matches if match
        )

    @functools.cache
    def can_be_spelt(key):
        dots = (dot.start() for dot in re.finditer(r"\.", key))
        return (
            key in words
            or any(can_be_spelt(key[:at]) and can_be_spelt(key[at + 1 :]) for at in dots)
            or is_a_word(key)
        )

    return [key for key in keys if not can_be_spelt(key)]


def test_every_entry_is_used():
    assert unused(ENGLISH) == []


def test_an_unused_entry_would_be_seen_in_every_table():
    planted = sorted({f"{key.rpartition('.')[0]}.left_over" for key in ENGLISH if "." in key})
    assert unused(planted) == planted


def test_a_refusal_is_put_into_words_in_either_language():
    with pytest.raises(stammtisch.InputError) as caught:
        stammtisch.build("schocken", clearance=0.9)
    (problem,) = pickle.loads(pickle.dumps(caught.value)).problems
    assert problem.message == "clearance = 0.9 is out of range. Give 0 to 0.8 mm."
    assert (
        problem.detail.translate("de")
        == "clearance = 0.9 liegt außerhalb des Bereichs. Erlaubt ist: 0 bis 0,8 mm."
    )


def test_braces_in_a_users_text_stay_text():
    with pytest.raises(stammtisch.InputError, match=re.escape('"{low} {0.__class__}" is not a number')):
        stammtisch.build("schocken", clearance="{low} {0.__class__}")


def test_an_entry_that_is_looked_up_by_its_table_is_that_of_the_whole_file():
    for language in ("en", "de"):
        whole = dict(entries(tomllib.loads((CATALOGUES / f"{language}.toml").read_text("utf-8"))))
        assert whole == dict(entries(catalogue(language)))
        assert {type(look_up(id, language)) for id in whole} == {str, list}
