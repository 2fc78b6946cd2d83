"""Apply an SVG's style sheets to its elements, because resvg knows few selectors and no custom properties."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

from stammtisch.artwork.logo import svg_values
from stammtisch.artwork.logo.svg_values import Value, first_drawable, undrawable
from stammtisch.base.errors import BadValueError

Style = dict[str, str]

# A property of these may also be given as an attribute, which any declaration overrides.
_ATTRIBUTES = (*svg_values.PAINTS, *svg_values.SIZES, "clip-path", "mask", "display", "vector-effect")
# These parts of a media query hold for a large, light screen.
_TRUE_MEDIA = ("all", "screen", "onlyscreen", "(prefers-color-scheme:light", "(min-width:", "(min-height:")
_SHOWN_ONLY_IF_USED = ("defs", "symbol", "metadata", "pattern", "mask", "clipPath", "marker")
_REFERENCE = re.compile(r"#([^\s\"'();]+)")


def local_name(qualified: str) -> str:
    return qualified.rpartition("}")[2]


def apply_styles(root: Element) -> dict[Element, Style]:
    """Write all that applies to each element into its own attributes. Return the visible elements' styles.

    Raises BadValueError if a visible element has a value that cannot be drawn, and no fallback.
    """
    texts = (text for each in root.iter() for text in (each.text or "", *each.attrib.values()))
    used = {name for text in texts for name in _REFERENCE.findall(text)}
    matcher = cssselect2.Matcher()
    for sheet in [each for each in root.iter() if local_name(each.tag) == "style"]:
        if _media_matches(sheet.get("media", "").strip() or "all"):
            _add_rules(matcher, tinycss2.parse_stylesheet("".join(sheet.itertext())))
        sheet.clear()
    wrappers = cssselect2.ElementWrapper.from_xml_root(root).iter_subtree()
    declared = {each.etree_element: _declared_values(each, matcher) for each in wrappers}
    all_variables = {name for each in declared.values() for name in each if name.startswith("--")}
    visible: dict[Element, Style] = {}

    def visit(element: Element, inherited: Mapping[str, Value], is_visible: bool) -> None:
        own, style = declared[element], Style()
        variables = {**inherited, **{name: own[name][0] for name in own if name.startswith("--")}}
        is_visible &= local_name(element.tag) not in _SHOWN_ONLY_IF_USED
        is_visible |= element.get("id") in used
        is_visible &= (
            "display" not in own or first_drawable("display", own["display"], variables, ()) != "none"
        )
        for name in (name for name in own if not name.startswith("--")):
            try:
                if value := first_drawable(name, own[name], variables, all_variables):
                    style[name] = value
            except BadValueError:
                # The page's own size may be meant for a web page, and changes nothing that it shows.
                if is_visible and not (element is root and name in svg_values.GEOMETRY):
                    raise
        write_style(element, style)
        if is_visible:
            visible[element] = style
        for child in element:
            visit(child, variables, is_visible)

    visit(root, {}, is_visible=True)
    return visible


def write_style(element: Element, style: Style) -> None:
    """Replace an element's style. resvg reads its geometry only from attributes."""
    for name in _ATTRIBUTES:
        element.attrib.pop(name, None)
    element.attrib.update({name: value for name, value in style.items() if name in svg_values.GEOMETRY})
    others = (f"{name}:{value}" for name, value in style.items() if name not in svg_values.GEOMETRY)
    element.set("style", ";".join(others))


def _add_rules(matcher: Any, rules: Iterable[Any]) -> None:
    """Add the rules that a browser applies to a picture on a light page."""
    for rule in rules:
        if rule.type == "qualified-rule":
            contents = tinycss2.parse_blocks_contents(rule.content)
            if any(each.type == "qualified-rule" for each in contents):
                raise undrawable("CSS nesting")
            with contextlib.suppress(cssselect2.SelectorError):
                for selector in cssselect2.compile_selector_list(rule.prelude):
                    matcher.add_selector(selector, contents)
        elif rule.type == "at-rule" and rule.content and _applies(rule):
            _add_rules(matcher, tinycss2.parse_rule_list(rule.content))


def _applies(rule: Any) -> bool:
    condition = tinycss2.serialize(rule.prelude).lower().strip()
    if rule.lower_at_keyword != "media":
        return rule.lower_at_keyword in ("layer", "supports") and not condition.startswith("not")
    return _media_matches(condition)


def _media_matches(condition: str) -> bool:
    queries = (re.split(r"\band\b", query) for query in condition.lower().split(","))
    return any(all("".join(part.split()).startswith(_TRUE_MEDIA) for part in query) for query in queries)


def _declared_values(wrapper: Any, matcher: Any) -> dict[str, list[Value]]:
    """Return the values that are given for each of an element's properties, the one that wins first."""
    element = wrapper.etree_element
    blocks = [block for *_, pseudo_element, block in matcher.match(wrapper) if not pseudo_element]
    if "style" in element.attrib:
        blocks.append(tinycss2.parse_blocks_contents(element.get("style")))
    declarations = (each for block in blocks for each in block if each.type == "declaration")
    values: dict[str, list[Value]] = defaultdict(list)
    for name in (name for name in element.attrib if name in _ATTRIBUTES):
        values[name].append(tinycss2.parse_component_value_list(element.get(name)))
    for each in sorted(declarations, key=lambda each: each.important):
        values[each.name if each.name.startswith("--") else each.lower_name].insert(0, each.value)
    if "d" in values and "d" in element.attrib:
        del values["d"]  # The attribute is the fallback for the property.
    return values
