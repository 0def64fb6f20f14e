"""BaSIC's answers to what the engine asks of every game."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from encounter_tui.engine import turns
from encounter_tui.engine.base.records import Record
from encounter_tui.engine.files import stock
from encounter_tui.engine.files.guesses import Guesses
from encounter_tui.engine.files.layout import Layout
from encounter_tui.engine.names import exactly, fold_key
from encounter_tui.engine.specs import StatBlock
from encounter_tui.engine.state import Combatant, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter, System
from encounter_tui.engine.text import listed, possessive
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.basic.combat.turn import Bout
from encounter_tui.systems.basic.figures import wounds
from encounter_tui.systems.basic.figures.characters import Character, everyone
from encounter_tui.systems.basic.figures.gear import RULED
from encounter_tui.systems.basic.figures.skills import CHARACTERISTICS, SKILLS, shown
from encounter_tui.systems.basic.files import library, rulings, upkeep
from encounter_tui.systems.basic.files.blocks import CharacterBlock
from encounter_tui.systems.basic.files.written import block_of
from encounter_tui.systems.basic.magic.judging import carry_postponed
from encounter_tui.systems.basic.magic.lasting import sunrise
from encounter_tui.systems.basic.panes import by_dex

if TYPE_CHECKING:
    from encounter_tui.engine.edges.shelf import Shelf
    from encounter_tui.engine.preparing.pasting.reading import Reader
    from encounter_tui.engine.preparing.tactics import Tactics
    from encounter_tui.engine.views.paper import Paper

RULES = Chapter()
RULES.collections.update(library.COLLECTIONS)


def _dex(who: Combatant) -> int | None:
    return as_kind(who, Character).score("dex")


class NoKeys(Record):
    pass


@RULES.reads(NoKeys)
def _stock_the_summoned(layout: Layout, _: NoKeys) -> None:
    """So that `check` finds a wrong name, and a save holds whatever its spells can bring."""
    for path, block, _added in layout.blocks:
        caster = layout.state.roster.get(block.name)
        for at, spell in enumerate(caster.spells if isinstance(caster, Character) else ()):
            roster = layout.state.roster
            with layout.at(*path, "spells", at):
                known = (*roster, *layout.shelf.entries("combatants"))
                if spell.summons and (name := exactly(spell.summons.creature, known, "creature")) not in roster:
                    creature = stock.from_library(name, "combatants", CharacterBlock, layout.shelf)
                    layout.state = layout.state.but(roster={**roster, name: creature})


@RULES.offer
def _dex_unknown(state: State) -> Iterator[Choice]:
    for who in (who for who in everyone(state) if who.able and _dex(who) is None):
        yield Choice(label=f"Give {possessive(who.name)} DEX", line=f"set {who.ref} dex", key="g", asks=True)


class Basic(System):
    name = "basic"
    title = "BaSIC"
    abbreviations = ("hp", "mp", "str", "con", "siz", "dex", "app", "int", "pow")
    casts = {"combatants": CharacterBlock}
    conditions = (*RULED, "prone", "stunned")
    wear = {"hp": "max_hp", "mp": "max_mp", "dead": ""}
    reactions = ("parry", "dodge")
    hurts = ("direct",)
    heals = ("hp", "mp")
    rests = upkeep.RESTS
    examples = (
        ("hp=10 dex=10 attack=30 damage=1d6", "a townsman with a cudgel"),
        ("hp=13 dex=12 attack=50 damage=1d10 armor=2", "a soldier"),
        ("hp=16 dex=15 attack=75 damage=2d6 armor=4 dodge=50", "a champion"),
        ("side=heroes rolls=table", "a hero whose player keeps the sheet"),
    )

    def order(self, state: State) -> list[Combatant]:
        return list(by_dex(state))

    def takes_turn(self, state: State, who: Combatant) -> bool:
        return who.able or (as_kind(who, Character).last_blow == state.round and not (who.away or who.removed))

    def check_turn(self, step: Step, who: Combatant, ahead: Sequence[Combatant]) -> None:
        """Equals go in any order, and so does anyone who has delayed, or whose DEX is not known."""
        if (dex := _dex(who)) is not None and not turns.delayed(step.state, who):
            quicker = (other for other in ahead if _dex(other) not in (dex, None))
            super().check_turn(step, who, [other for other in quicker if not turns.delayed(step.state, other)])

    def rank(self, state: State, who: Combatant) -> str:
        dex = _dex(who)
        if turns.delayed(state, who) and who.id not in state.acted:
            return "waits"
        return who.private("?" if dex is None else dex)

    def callouts(self, typed: str) -> Mapping[str, str]:
        return {"roll": {"/": "chance"}, "damage": {"d": "total"}}.get(typed.split()[0], {})

    def status(self, state: State, who: Combatant) -> tuple[str, ...]:
        who, bout = as_kind(who, Character), state.part(Bout)
        left = "done" if bout.spent else "a struggle, or nothing" if who.bonds else "one attack or spell"
        lines = [f"{left}{', though felled' * who.out}."]
        if bout.riposte and bout.exchange:
            lines.append(f"{state.combatants[bout.exchange[0]]} has earned a riposte, which lapses with this turn.")
        elif not bout.spent:
            lines += [f"{shown(each.effect.name)}: {each.effect.text}" for each, _ in who.under() if each.effect.text]
            equals = [each for each in everyone(state) if each.able and each.side != who.side]
            equals = [each for each in equals if wounds.simultaneous(state, who, each)]
            lines += [f"Simultaneous with {listed(equals, most=4)}."] if equals else []
        return tuple(lines)

    def stats(self, who: Combatant) -> Mapping[str, object]:
        return rulings.stats(as_kind(who, Character))

    def set_stat(self, step: Step, who: Combatant, field: str, value: str) -> None:
        rulings.set_stat(step, as_kind(who, Character), field, value)

    def hurt(self, step: Step, who: Combatant, amount: int, kind: str | None) -> None:
        who = as_kind(who, Character)
        taken = amount if kind else wounds.past_armor(who, amount)
        step.explain(f"{amount} by a ruling", f"-{amount - taken} {who.armor.name}", f"= {taken} damage")
        wounds.wound(step, who, taken)

    def heal(self, step: Step, who: Combatant, amount: int | None, kind: str | None) -> None:
        upkeep.heal(step, as_kind(who, Character), amount, kind)

    def rest(self, step: Step, heroes: Sequence[Combatant], *, long: bool) -> None:
        sunrise(step)
        for who in heroes:
            upkeep.rest(step, as_kind(step.fresh(who), Character), long=long)

    def holdings(self, who: Combatant) -> Mapping[str, str]:
        return upkeep.holdings(as_kind(who, Character))

    def take_away(self, step: Step, who: Combatant, name: str) -> None:
        upkeep.take_away(step, as_kind(who, Character), name)

    def improvise(self, fields: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        """Takes characteristics and skills by their own names, and `attack` and `damage` for the first weapon."""
        table: dict[str, Any] = {}
        weapon: dict[str, Any] = {}
        carried = str(stock.given(fields, "weapons") or stock.given(fields, "weapon") or "").split(",")
        for typed, value in fields.items():
            key = fold_key(typed)
            if key in CHARACTERISTICS:
                table.setdefault("characteristics", {})[key] = value
            elif key in ("attack", "damage"):
                weapon["chance" if key == "attack" else key] = value
            elif key in ("weapon", "weapons", "spells", "tags", "conditions"):
                table["weapons" if key == "weapon" else key] = value.split(",")
            elif key in map(fold_key, (*SKILLS, *carried)) and (key != "shield" or value.isdigit()):
                table.setdefault("skills", {})[typed] = value
            else:
                table[typed] = value
        if weapon:
            first, *rest = table.get("weapons", ["weapon"])
            table["weapons"] = [{"name": first, **weapon}, *rest]
        return "combatants", table

    def carry(self, step: Step, old: State) -> None:
        carry_postponed(step, old)

    def guesses(self) -> Guesses:
        from encounter_tui.systems.basic.files.guesses import GUESSES

        return GUESSES

    def paper(self, table: dict[str, Any], shelf: "Shelf") -> "Paper":
        from encounter_tui.systems.basic.files.paper import paper

        return paper(table, shelf)

    def tactics(self) -> "Tactics":
        from encounter_tui.systems.basic.tactics.playing import BasicTactics

        return BasicTactics(self)

    def reader(self) -> "Reader":
        from encounter_tui.systems.basic.pasting import Sheets

        return Sheets()

    def written(self, state: State, who: Combatant) -> StatBlock:
        return block_of(as_kind(who, Character))
