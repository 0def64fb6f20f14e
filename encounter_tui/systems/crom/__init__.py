"""CROM: pulp skirmishes with pools of d6."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from encounter_tui.engine.core import CORE, autoplay
from encounter_tui.engine.files.guesses import Guesses
from encounter_tui.engine.specs import StatBlock
from encounter_tui.engine.state import Combatant, State, Zone, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import System
from encounter_tui.procedures import SHARED
from encounter_tui.systems.crom import house
from encounter_tui.systems.crom.actions import contests, groups, items, movement, powers
from encounter_tui.systems.crom.dice import committing, pools, tasks
from encounter_tui.systems.crom.figures import blocks, fighters, hits
from encounter_tui.systems.crom.figures.fighters import Fighter
from encounter_tui.systems.crom.rounds import deck, hazards, splitting, upkeep
from encounter_tui.systems.crom.scenario import aims, entry, markers, miniatures, summoning
from encounter_tui.systems.crom.terrain import ground, watch

if TYPE_CHECKING:
    from encounter_tui.engine.edges.shelf import Shelf
    from encounter_tui.engine.preparing.tactics import Tactics
    from encounter_tui.engine.views.paper import Paper

_GONE = "out of the fight, so go on to the next."


class Crom(System):
    name = "crom"
    title = "CROM"
    casts = {"combatants": blocks.FighterBlock}
    zone_block = ground.GroundBlock
    conditions = (fighters.POISONED, fighters.BURNING, fighters.IN_COVER, fighters.WAITING, *fighters.HELPLESS)
    wear = dict.fromkeys(("lost", "burnt", "magic"), "")
    foreknown = ("door", "grant", "scenery")
    tried = ("heal",)
    reactions = ("defend",)
    rests = {"day": "a Partial Heal, and dice locked in magic", "adventure": "a Full Heal, and dice locked in magic"}
    examples = (
        ("dice=2/2/0", "a minion"),
        ("dice=2/2/0 count=4", "a group of four minions"),
        ("dice=3/5/0", "a beast"),
        ("dice=10", "a villain who splits a pool"),
        ("dice=10 side=heroes", "a hero"),
    )

    def order(self, state: State) -> list[Combatant]:
        return list(deck.order(state))

    def takes_turn(self, state: State, who: Combatant) -> bool:
        return splitting.has_card(as_kind(who, Fighter))

    def may_act(self, state: State, who: Combatant) -> bool:
        # A newcomer who was given a turn by force may use it.
        return self.takes_turn(state, who) or (who.id == state.turn and who.able and not as_kind(who, Fighter).helpless)

    def check_turn(self, step: Step, who: Combatant, ahead: Sequence[Combatant]) -> None:
        deck.check_bids(step, who, ahead)

    def foregone_turn(self, seen: State) -> str:
        return deck.foregone(seen)

    def rank(self, state: State, who: Combatant) -> str:
        initiative = as_kind(who, Fighter).initiative
        return "" if initiative is None else f"bid {initiative}"

    def zoned(self, state: State) -> bool:
        return not ground.on_table(state)

    def spans(self, state: State, zone: Zone) -> tuple[str, ...]:
        return tuple(f'{ground.inches_between(state, zone.name, there)}"' for there in zone.adjacent)

    def foremost(self, state: State) -> Sequence[str]:
        if not state.acting:
            return "split", "bid", *[autoplay.AUTO_FOES] * deck.may_be_a_foe(state)
        errands = ("take", "free", "unlock") if state.acting.hero else ("wake",)
        return "douse", "assault", "march", "attack", "shoot", "move", "cast", *errands, "test"

    def callouts(self, typed: str) -> Mapping[str, str]:
        return {
            "roll": {"t": "total", "s": "sixes", "+": "next roll", "vs": "other side"},
            "commit": {"burn": "dice"},
            "defend": {"burn": "dice"},
        }.get(typed.split()[0], {})

    def status(self, state: State, who: Combatant) -> tuple[str, ...]:
        return (who.private(f"{pools.free_line(as_kind(who, Fighter))}.") if who.able else _GONE,)

    def stats(self, who: Combatant) -> Mapping[str, object]:
        return pools.stats(as_kind(who, Fighter))

    def set_stat(self, step: Step, who: Combatant, field: str, value: str) -> None:
        pools.set_stat(step, as_kind(who, Fighter), field, value)

    def hurt(self, step: Step, who: Combatant, amount: int, kind: str | None) -> None:
        hits.hit(step, as_kind(who, Fighter), amount)

    def heal(self, step: Step, who: Combatant, amount: int | None, kind: str | None) -> None:
        hits.give_back(step, as_kind(who, Fighter), amount, partly=kind == "partial")

    def rest(self, step: Step, heroes: Sequence[Combatant], *, long: bool) -> None:
        for who in heroes:
            upkeep.sleep(step, as_kind(who, Fighter), long=long)

    def holdings(self, who: Combatant) -> Mapping[str, str]:
        fighter = as_kind(who, Fighter)
        powers = {power.name: power.describe() for power in fighter.powers}
        return {held.name: held.item.describe() for held in fighter.items} | powers

    def take_away(self, step: Step, who: Combatant, name: str) -> None:
        fighter = as_kind(who, Fighter)
        if held := fighter.holding(name):
            items.lose(step, fighter, held)
        else:
            step.update(fighter, powers=tuple(each for each in fighter.powers if each.name != name))

    def improvise(self, fields: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        plain = not any(key.casefold() in ("dice", "from") for key in fields) and fields.get("side") != "heroes"
        return "combatants", {"dice": "2/2/0", **fields} if plain else fields

    def carry(self, step: Step, old: State) -> None:
        miniatures.carry(step, old)

    def guesses(self) -> Guesses:
        from encounter_tui.systems.crom.figures.guesses import GUESSES

        return GUESSES

    def paper(self, table: dict[str, Any], shelf: "Shelf") -> "Paper":
        from encounter_tui.systems.crom.figures.paper import paper

        return paper(table, shelf)

    def tactics(self) -> "Tactics":
        from encounter_tui.systems.crom.tactics.simulated import PlainTactics

        return PlainTactics(self)

    def written(self, state: State, who: Combatant) -> StatBlock:
        return blocks.written(as_kind(who, Fighter))


SYSTEM = Crom(
    *CORE,
    *SHARED,
    house.RULES,
    contests.RULES,
    movement.RULES,
    groups.RULES,
    powers.RULES,
    pools.RULES,
    markers.RULES,
    tasks.RULES,
    items.RULES,
    upkeep.RULES,
    hazards.RULES,
    summoning.RULES,
    splitting.RULES,
    entry.RULES,
    miniatures.RULES,
    deck.RULES,
    committing.RULES,
    ground.RULES,
    hits.RULES,
    watch.RULES,
    aims.RULES,
    autoplay.RULES,
)
