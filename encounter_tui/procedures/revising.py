"""Changing someone's stat block in play, as the sheet does. What the fight has done to them stays."""

from typing import Any

import msgspec

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import conformed, fields_of
from encounter_tui.engine.core import cast
from encounter_tui.engine.core.rulings import RULING
from encounter_tui.engine.files import stock
from encounter_tui.engine.names import fold_key
from encounter_tui.engine.params import Text, Who
from encounter_tui.engine.specs import StatBlock
from encounter_tui.engine.state import Combatant
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import listed

RULES = Chapter()
_OF_PLAY = ("now", "from", "count", "side", "zone", "hidden", "conditions")
"""The keys that say how someone stands in the scene, which have commands of their own."""
_CARRIED = ("name", "side", "rolls", "morale", "reaction", "tags", "notes", "xp", "gold", "renown", "gear")


@RULES.command(
    "revise",
    Who("who"),
    Text("changes", label="the keys that change, as JSON"),
    label="Revise a stat block",
    like=RULING,
    lengthy=True,
)
def revise(step: Step, who: Combatant, changes: str) -> None:
    """Give keys of a stat block new values, as its sheet does: `revise Amra {"gold": 9}`. Wounds and position stay."""
    from encounter_tui.engine.base.merging import Merger
    from encounter_tui.engine.edges.plain import from_plain, to_plain
    from encounter_tui.procedures.edits import differences

    if any(frame.concerns(who.id) for frame in step.state.stack):
        raise Refusal("not-now", f"{who} is in the middle of an action. Finish or cancel that first.")
    system, shelf = step.system, stock.with_own(step.state, step.shelf)
    old = system.written(step.state, who).but(**{name: getattr(who, name) for name in _CARRIED})
    old = old.but(**_unhurt(old))
    new = old.but(**_read(changes, old))
    alone = (stock.built(block.but(name=who.name), shelf).but(id=who.id) for block in (old, new))
    was, will, now = (to_plain(step.state.but(combatants={who.id: each})) for each in (*alone, who))
    merger = Merger({"zone": "", "conditions": "", "out": "", **system.wear})
    merged = merger.merged(*(each["combatants"][who.id] for each in (was, will, now)))
    revised = from_plain({**now, "combatants": {who.id: merged}}).combatants[who.id]
    if revised == who and new.name == who.name:
        raise Refusal("no-change", f"That changes nothing of {who}.")
    if revised != who:
        step.update(who, **{name: getattr(revised, name) for name in who.__struct_fields__})
        said = listed(differences(system, who, revised), most=8)
        step.say(f"{who} is revised{who.private(f': {said}' * bool(said))}.", "ruling")
    if merger.kept:
        step.say(f"Left as it stands in play: {listed(dict.fromkeys(merger.kept))}.", "secret")
    if new.name != who.name:
        cast.rename(step, step.fresh(who), new.name)


def _unhurt(block: StatBlock) -> dict[str, Any]:
    return {field.name: field.default for field in msgspec.structs.fields(block) if field.name == "now"}


def _read(text: str, old: StatBlock) -> dict[str, Any]:
    """The fields that change. A key that is null goes back to its default."""
    try:
        keys = msgspec.json.decode(text.encode(errors="replace"), type=dict[str, Any])
    except (msgspec.MsgspecError, RecursionError):
        mend = "To fill in a sheet instead, show it in the fight and press e."
        raise Refusal("bad-value", f'`revise` takes a JSON object such as {{"gold": 9}}. {mend}') from None
    if barred := [key for key in keys if fold_key(key) in _OF_PLAY]:
        raise Refusal("bad-value", f'`revise` leaves "{barred[0]}" alone. Use `set`, `place` or another ruling.')
    fields = fields_of(type(old))
    given = {key: value for key, value in keys.items() if value is not None or fold_key(key) not in fields}
    block = conformed(stock.overlaid({"name": old.name}, given), type(old))
    return {name: getattr(block, name) for name in (fields[fold_key(key)].name for key in keys)}
