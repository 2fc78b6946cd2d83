"""Tables in the terminal."""

from collections.abc import Container

from rich import box
from rich.table import Column, Table

from stammtisch.base.messages import Message
from stammtisch.cli.terminal import console


def table(headers: Message, figures: Container[int] = ()) -> Table:
    """`figures` are the columns that are aligned to the right."""
    columns = (
        Column(header, justify="right" if index in figures else "left", overflow="fold")
        for index, header in enumerate(headers.sentences("en"))
    )
    return Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1))


def show(rows: Table) -> None:
    console().print(rows)
    console().print()
