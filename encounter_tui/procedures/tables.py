"""The GM's own random tables."""

import re
from collections.abc import Iterable
from functools import partial
from typing import Annotated

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Check, Problem, Problems, conformed
from encounter_tui.engine.dice.expressions import reach, read_expression
from encounter_tui.engine.files.layout import Layout
from encounter_tui.engine.names import fold
from encounter_tui.engine.params import Context, Number, Pick, Text
from encounter_tui.engine.specs import Expression, Label
from encounter_tui.engine.state import Part
from encounter_tui.engine.step import TABLE, Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import count, faces, gm_only
from encounter_tui.procedures.naming import Named, by_name
from encounter_tui.procedures.triggers import check_line, run_lines

RULES = Chapter()
_ROLLER = f"{TABLE}:tables"
_INLINE = re.compile(r"\{([0-9]*d[0-9][0-9d +-]*)\}", re.IGNORECASE)


def _span(roll: str) -> tuple[int, int]:
    found = re.fullmatch(r"(-?[0-9]{1,6})(?: ?[-–] ?(-?[0-9]{1,6})|(\+))?", roll)
    if not found or (found[2] and int(found[2]) < int(found[1])):
        raise Refusal(
            "bad-row", f'"{roll}" is no roll. Write one number, a span from low to high like "2-4", or "12+".'
        )
    return int(found[1]), limits.NUMBER if found[3] else int(found[2] or found[1])


def _spanning(roll: str) -> str:
    _span(roll)
    return roll


def _with_dice(text: str) -> str:
    for expression in _INLINE.findall(text):
        read_expression(expression)
    return text


class RowBlock(Record):
    roll: Annotated[str, Check(_spanning)]
    """The totals that give this row, such as 7, "2-4" or "12+"."""
    text: Annotated[str, Check(_with_dice)]
    """The result in words. Dice in braces, such as {1d4}, are rolled."""
    do: tuple[Annotated[str, Check(_with_dice)], ...] = ()
    """Commands to run. The same dice in braces come to the same figure as in the text."""


def _said(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}"


class TableBlock(Named):
    name: Label
    """The table's name."""
    dice: Expression | None = None
    """The dice to roll, such as 2d6. If left out, it is one die with a side for each row."""
    rows: tuple[RowBlock | Annotated[str, Check(_with_dice)], ...]
    """The results, which must leave no gap and must not overlap. A row that is only text takes the next number. A
    modified total beyond either end counts as that end."""
    secret: bool = True
    """Only the GM reads the result."""

    def __post_init__(self) -> None:
        if problems := list(self._problems()):
            raise Problems(problems)

    def spans(self) -> list[tuple[int, int]]:
        spans = [(0, self.reach()[0] - 1 if self.dice else 0)]
        for each in self.rows:
            spans.append((spans[-1][1] + 1,) * 2 if isinstance(each, str) else _span(each.roll))
        return spans[1:]

    @property
    def thrown(self) -> str:
        return self.dice or f"1d{max(low if high >= limits.NUMBER else high for low, high in self.spans())}"

    def reach(self) -> tuple[int, int]:
        """The least and the most that the dice can show."""
        return reach(read_expression(self.thrown))

    def _problems(self) -> Iterable[Problem]:
        if not self.rows:
            yield Problem(("rows",), f'The table "{self.name}" has no rows. Give it some.')
            return
        least, most = self.reach()
        ordered = sorted(enumerate(self.spans()), key=lambda pair: pair[1])
        covered = min(least, ordered[0][1][0]) - 1
        for at, (low, high) in ordered:
            if low > covered + 1:
                yield self._gap(at, covered + 1, low - 1)
            elif low <= covered:
                twice = _said(low, low if min(high, covered) >= limits.NUMBER else min(high, covered))
                yield Problem(("rows", at), f'The table "{self.name}" has two rows for {twice}. Narrow one.')
            covered = max(covered, high)
        if covered < most:
            yield self._gap(ordered[-1][0], covered + 1, most)

    def _gap(self, at: int, low: int, high: int) -> Problem:
        gap = f"no row for {_said(low, high)} on {self.thrown}"
        return Problem(("rows", at), f'The table "{self.name}" has a gap: {gap}. Add a row, or widen one.')

    def row(self, total: int) -> RowBlock:
        """A total beyond either end counts as that end."""
        spans = self.spans()
        total = max(min(spans)[0], min(total, max(spans)[1]))
        found = next(each for each, (low, high) in zip(self.rows, spans, strict=True) if low <= total <= high)
        return RowBlock(roll=str(total), text=found) if isinstance(found, str) else found


class TableKeys(Record):
    tables: tuple[TableBlock, ...] = ()
    """Random tables, which `table` rolls on. Those in a library file serve every encounter."""


class Tables(Part, tag="tables"):
    tables: dict[str, TableBlock] = {}


RULES.collections["tables"] = TableBlock


@RULES.reads(TableKeys)
def _read(layout: Layout, keys: TableKeys) -> None:
    for at, block in enumerate(keys.tables):
        for place, each in enumerate(block.rows):
            for line in () if isinstance(each, str) else each.do:
                with layout.at("tables", at, "rows", place):
                    check_line(layout, _INLINE.sub("1", line))
    if tables := by_name(layout, "tables", keys.tables):
        layout.put(Tables(tables=tables))


def _known(context: Context) -> Iterable[tuple[str, str]]:
    names = {fold(name): (name, each.thrown) for name, each in context.state.part(Tables).tables.items()}
    for name in context.shelf.entries("tables"):
        names.setdefault(fold(name), (name, "library"))
    return names.values()


@RULES.command(
    "table",
    Pick("name", offers=_known),
    Text("faces", optional=True),
    Number("modifier", after="plus", optional=True, low=-1000, high=1000),
    key="O",
    label="Roll on a table",
    group="Scene",
    aside=True,
)
def table(step: Step, name: str, faces: str = "", modifier: int = 0) -> None:
    """Roll on a table of the file's or the library's, with the app's dice or the faces or the total that you type."""
    own = step.state.part(Tables).tables.get(name)
    _roll(step, own or conformed(step.shelf.entries("tables")[name], TableBlock), faces, modifier)


def _thrown(step: Step, block: TableBlock, typed: str) -> tuple[int, str]:
    """One number for several dice is their total."""
    if typed.isdecimal() and sum(term.number for term in read_expression(block.thrown) if term.die) > 1:
        least, most = block.reach()
        if len(typed) > 6 or not least <= int(typed) <= most:
            raise Refusal("dice-count", f"{block.thrown} comes to {least} to {most}, not {typed}.")
        return int(typed), typed
    total, rolled = step.total(_ROLLER, block.thrown, typed)
    return total, faces(rolled)


def _roll(step: Step, block: TableBlock, typed: str, modifier: int) -> None:
    total, rolled = _thrown(step, block, typed)
    found, figures = block.row(total + modifier), dict[str, int]()

    def figure(dice: re.Match[str]) -> str:
        if dice[1] not in figures:
            figures[dice[1]] = step.total(_ROLLER, dice[1])[0]
        return str(figures[dice[1]])

    working = f"{block.name}, {block.thrown}{f'{modifier:+}' if modifier else ''}: {rolled} = {total + modifier}."
    step.say(gm_only(working) if block.secret else working, "dice")
    step.say(f"{block.name}: {_INLINE.sub(figure, found.text)}", "secret" if block.secret else "result")
    step.later(partial(run_lines, lines=tuple(_INLINE.sub(figure, line) for line in found.do)))


@RULES.command(
    "table-new",
    Pick("name", open=True),
    Text("rows", label="the rows, parted by commas or by |"),
    label="Make up a table",
    group="Scene",
    aside=True,
)
def table_new(step: Step, name: str, rows: str) -> None:
    """Make up a table of equally likely rows: `table-new Weather rain, fog, clear`. It replaces one of that name."""
    texts = [text.strip() for text in rows.split("|" if "|" in rows else ",") if text.strip()]
    block = conformed({"name": name, "rows": texts}, TableBlock)
    others = {old: each for old, each in step.state.part(Tables).tables.items() if fold(old) != fold(name)}
    step.put(Tables(tables={**others, name: block}))
    step.say(f"The table {name} has {count(len(texts), 'row')}: {'; '.join(texts)}.", "secret")
