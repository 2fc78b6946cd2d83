"""What import-linter cannot hold of docs/reference/architecture.md."""

import re
from collections import Counter

from support import PROJECT

SOURCE = PROJECT / "src" / "stammtisch"
MODULES = {path.relative_to(SOURCE).as_posix(): path.read_text("utf-8") for path in SOURCE.rglob("*.py")}


def test_a_class_name_has_one_meaning():
    names = Counter(
        name for code in MODULES.values() for name in re.findall(r"^class ([A-Z]\w*)", code, re.M)
    )
    assert [name for name, count in names.items() if count > 1] == ["Settings"], "each game has its own"


def test_the_manual_names_every_folder():
    manual = (PROJECT / "docs" / "reference" / "architecture.md").read_text("utf-8")
    folders = {name.partition("/")[0] for name in MODULES if "/" in name}
    assert [folder for folder in folders if f"`{folder}/`" not in manual] == []
