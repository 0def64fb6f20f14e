"""Changing someone's stat block in play, as the sheet does. What the fight has done to them stays."""

from typing import Any

import msgspec

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import as_table, conformed, fields_of
from encounter_tui.engine.core import cast
from encounter_tui.engine.core.rulings import RULING
from encounter_tui.engine.edges.seats import Seat
from encounter_tui.engine.edges.shelf import Published, Shelf
from encounter_tui.engine.files import stock
from encounter_tui.engine.names import fold_key
from encounter_tui.engine.params import Text, Who
from encounter_tui.engine.specs import StatBlock
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import listed

RULES = Chapter()
_OF_PLAY = ("now", "from", "count", "side", "zone", "hidden", "alias", "conditions")
"""The keys that say how someone stands in the scene, which have commands of their own."""
_THE_GMS = ("name", "rolls", "morale", "reaction", "tier")
"""What a player may not change on their own sheet."""
_CARRIED = ("orders", "name", "side", "rolls", "morale", "reaction", "tags", "notes", "xp", "gold", "renown", "gear")


@RULES.command(
    "revise",
    Who("who"),
    Text("changes", label="a key and its value, such as gold 9 or gear +Rope"),
    label="Revise a stat block",
    like=RULING,
    lengthy=True,
    players=True,
)
def revise(step: Step, who: Combatant, changes: str) -> None:
    """Change a stat block, as its sheet does: `revise Amra gold 9`, `revise Amra gear +Rope`, or several keys as
    JSON. Wounds and position stay."""
    from encounter_tui.engine.base.merging import Merger
    from encounter_tui.engine.edges.plain import from_plain, to_plain
    from encounter_tui.procedures.editing.edits import differences

    system, shelf = step.system, shelf_for(step.seat, step.state, who, step.shelf)
    step.on_behalf(who)
    old = _block(step, who)
    new = old.but(**_read(changes, old))
    kept = (key for key in _THE_GMS if getattr(new, key, None) != getattr(old, key, None))
    if not step.seat.gm and (key := next(kept, None)):
        raise Refusal("not-yours", f'Only the GM can change "{key}".')
    alone = (stock.built(block.but(name=who.name), shelf).but(id=who.id) for block in (old, new))
    was, will, now = (to_plain(step.state.but(combatants={who.id: each})) for each in (*alone, who))
    merger = Merger({"zone": "", "conditions": "", "out": "", **system.wear})
    merged = merger.merged(*(each["combatants"][who.id] for each in (was, will, now)))
    revised = from_plain({**now, "combatants": {who.id: merged}}).combatants[who.id]
    if revised == who and new.name == who.name:
        raise Refusal("no-change", f"That changes nothing of {who}.")
    if revised != who:
        step.update(who, **{name: getattr(revised, name) for name in who.__struct_fields__})
        said = listed(differences(system, who, revised), most=8) if step.seat.gm else _in_full(old, step, who)
        step.say(f"{who} is revised{who.private(f': {said}' * bool(said))}.", "ruling")
    if merger.kept:
        step.say(f"Left as it stands in play: {listed(dict.fromkeys(merger.kept))}.", "secret")
    if new.name != who.name:
        cast.rename(step, step.fresh(who), new.name)


def shelf_for(seat: Seat, state: State, who: Combatant, shelf: Shelf) -> Shelf:
    """What a seat may draw on to revise someone. It refuses if that seat may not do so now."""
    if not (seat.gm or who.id in seat.heroes(state)):
        raise Refusal("not-yours", f"That is for whoever plays {who}, or the GM.")
    if any(frame.concerns(who.id) for frame in state.stack):
        raise Refusal("not-now", f"{who} is in the middle of an action. Finish or cancel that first.")
    return stock.with_own(state, shelf) if seat.gm else Published(shelf)


def _block(step: Step, who: Combatant) -> StatBlock:
    """As if unhurt."""
    block = step.system.written(step.state, who).but(**{name: getattr(who, name) for name in _CARRIED})
    return block.but(**{field.name: field.default for field in msgspec.structs.fields(block) if field.name == "now"})


def _in_full(old: StatBlock, step: Step, who: Combatant) -> str:
    """Nothing that a player changes goes untold."""
    from encounter_tui.procedures.editing.amending import told

    return "; ".join(told(_figured(old), _figured(_block(step, step.fresh(who)))))


def _figured(block: StatBlock) -> dict[str, Any]:
    """With the figures that a file would leave to their defaults."""
    figures = {field.encode_name: getattr(block, field.name) for field in msgspec.structs.fields(block)}
    return {**{key: value for key, value in figures.items() if isinstance(value, int)}, **as_table(block)}


def _read(text: str, old: StatBlock) -> dict[str, Any]:
    """The fields that change. A key that is null goes back to its default."""
    from encounter_tui.procedures.editing.amending import keys_from

    fields = fields_of(type(old))
    try:
        if text[:1].isalpha():
            lists = {key for key, field in fields.items() if isinstance(getattr(old, field.name), tuple)}
            keys = keys_from(text, as_table(old), lists, set(fields))
        else:
            keys = msgspec.json.decode(text.encode(errors="replace"), type=dict[str, Any])
    except (msgspec.MsgspecError, RecursionError):
        mend = "To fill in a sheet instead, show it in the fight and press e."
        raise Refusal("bad-value", f'`revise` takes a JSON object such as {{"gold": 9}}. {mend}') from None
    if barred := [key for key in keys if fold_key(key) in _OF_PLAY]:
        raise Refusal("bad-value", f'`revise` leaves "{barred[0]}" alone. Use `set`, `place` or another ruling.')
    given = {key: value for key, value in keys.items() if value is not None or fold_key(key) not in fields}
    block = conformed(stock.overlaid({"name": old.name}, given), type(old))
    return {name: getattr(block, name) for name in (fields[fold_key(key)].name for key in keys)}
