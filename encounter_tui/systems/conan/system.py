"""Where Conan 2d20 meets the engine: the order of turns, rulings, and made-up combatants."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from encounter_tui.engine import turns
from encounter_tui.engine.files import stock
from encounter_tui.engine.files.guesses import Guesses
from encounter_tui.engine.names import fold_key
from encounter_tui.engine.specs import Posts, StatBlock
from encounter_tui.engine.state import Combatant, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import System
from encounter_tui.engine.views.pieces import Gauge
from encounter_tui.systems.conan.abilities import granting
from encounter_tui.systems.conan.actions import resting, surprise
from encounter_tui.systems.conan.damage import blows, harm, landing
from encounter_tui.systems.conan.figures import bearing, budget, decks
from encounter_tui.systems.conan.figures.people import BODY, MIND, Fighter, Person
from encounter_tui.systems.conan.figures.pools import Pools
from encounter_tui.systems.conan.figures.terrain import GroundBlock
from encounter_tui.systems.conan.figures.things import Ship
from encounter_tui.systems.conan.files import stats, written
from encounter_tui.systems.conan.files.blocks import PersonBlock
from encounter_tui.systems.conan.files.ship_blocks import ObjectBlock, ShipBlock
from encounter_tui.systems.conan.sheet.condition_names import LISTED
from encounter_tui.systems.conan.sheet.skills import ATTRIBUTES, FIELDS, SKILLS
from encounter_tui.systems.conan.sheet.weapons import LOCATIONS, free_cd
from encounter_tui.systems.conan.ships import voyages
from encounter_tui.systems.conan.spending import fortune

if TYPE_CHECKING:
    from encounter_tui.engine.edges.shelf import Shelf
    from encounter_tui.engine.preparing.foundry import Importer
    from encounter_tui.engine.preparing.pasting.reading import Reader
    from encounter_tui.engine.preparing.tactics import Tactics
    from encounter_tui.engine.views.paper import Paper
    from encounter_tui.engine.views.queries import Maker

_NESTED = {
    fold_key(name): table
    for table, names in (("skills", SKILLS), ("attributes", ATTRIBUTES), ("fields", FIELDS))
    for name in names
}
_OF_WEAPON = ("damage", "reach", "range", "qualities", "kind", "weapon")


class Conan(System):
    name = "conan"
    title = "Conan 2d20"
    casts: ClassVar[Mapping[str, type[StatBlock]]] = {
        "combatants": PersonBlock,
        "ships": ShipBlock,
        "objects": ObjectBlock,
    }
    wear: ClassVar[Mapping[str, str]] = {
        **{"stress": "full", "structure": "max_structure", "crew": "max_crew", "count": "of"},
        **dict.fromkeys(("harms", "treated", "worn", "lethal", "non_lethal", "used"), ""),
    }
    zone_block = GroundBlock
    special_dice: ClassVar[Mapping[str, Any]] = {"cd": (6, free_cd)}
    conditions = LISTED
    terms = (*SKILLS, *LOCATIONS, *LISTED, *resting.HEALS, *dict(fortune.USES))
    reactions = ("defend", "protect", "retaliate", "counter", "evade", "cut", "sacrifice", "avoid", "ability")
    hurts = ("mental", "non-lethal", "fatigue", "despair")
    tried = ("grant", "test", "test-each")
    heals = resting.HEALS
    rests: ClassVar[Mapping[str, str]] = resting.RESTS
    sorts = ("tier", "class")
    posts: ClassVar[Mapping[str, Posts]] = {
        "ships": Posts(
            key="stations",
            leader="leader",
            title="role",
            hands="the crew",
            rest="support, skills, more stations or fewer",
        )
    }
    examples = (
        ("tier=minion vigor=4 resolve=4 melee=9/1 parry=8/0 acrobatics=8/0 discipline=7/0 damage=3", "a Minion"),
        ("mob=4 vigor=4 resolve=4 melee=9/1 parry=8/0 acrobatics=8/0 discipline=7/0 damage=3", "a mob of four"),
        (
            "vigor=8 resolve=7 armor=1 melee=10/1 parry=9/1 acrobatics=9/1 discipline=8/1 damage=4",
            "a Toughened fighter",
        ),
        (
            "vigor=7 resolve=7 ranged-weapons=10/1 parry=8/0 acrobatics=9/1 discipline=8/1 damage=4 range=medium",
            "a Toughened archer",
        ),
        (
            "tier=nemesis vigor=12 resolve=10 armor=2 courage=2 melee=13/3 parry=12/2 "
            "acrobatics=11/1 discipline=11/2 damage=5",
            "a Nemesis",
        ),
        ("side=heroes rolls=table", "a hero whose player keeps the sheet"),
        ("structure=6 soak=2", "an object, such as a door"),
    )

    def order(self, state: State) -> list[Combatant]:
        first, leading, following, neutral = surprise.leading_side(state), [], [], []
        for who in state.combatants.values():
            if who.removed:
                continue
            if who.side == first:
                leading.append(who)
            elif who.side == "neutral":
                neutral.append(who)
            else:
                following.append(who)
        return leading + following + neutral

    def takes_turn(self, state: State, who: Combatant) -> bool:
        if isinstance(who, Person):
            return who.able and not (who.aboard and decks.at_their_post(state, who))
        return who.able and isinstance(who, Ship)

    def may_act(self, state: State, who: Combatant) -> bool:
        if isinstance(who, Person):
            return who.able or (who.spent.rallied and not who.removed)
        return self.takes_turn(state, who)

    def check_turn(self, step: Step, who: Combatant, ahead: Sequence[Combatant]) -> None:
        first = surprise.leading_side(step.state)
        if who.side != first and (waiting := [other for other in ahead if other.side == first]):
            mend = f" `interrupt {who.ref}` pays 1 Doom to go now." if first == "heroes" else ""
            step.refuse("out-of-order", f"The {first} act first, and {waiting[0]} is waiting.{mend}")

    def foregone_turn(self, seen: State) -> str:
        """A person's turn starts with the key of their action, but a ship's keys are offered only in its turn."""
        waiting = turns.waiting(self, seen)
        alone = len(waiting) == 1 and isinstance(waiting[0], Ship) and waiting[0].side == "foes"
        return f"turn {waiting[0].ref}" if alone else ""

    def tallies(self, who: Combatant) -> tuple[Gauge, ...]:
        return who.tallies() if isinstance(who, Person) else ()

    def callouts(self, typed: str) -> Mapping[str, str]:
        return {
            "roll": {"s": "successes", "c": "Complications", "+": "helpers", "vs": "other side"},
            "damage": {"d": "damage", "e": "Effects"},
            "rating": {"/": "Focus"},
        }.get(typed.split()[0], {})

    def status(self, state: State, who: Combatant) -> tuple[str, ...]:
        if isinstance(who, Ship):
            idle = [station.name for station in who.stations if station.name not in who.spent.stations]
            return (f"{', '.join(idle)} yet to act." if idle else "every station has acted.",)
        return (budget.left(who),) if isinstance(who, Person) else ()

    def foremost(self, state: State) -> Sequence[str]:
        who, scene = state.acting, ("chase", "trial", "search", "sway")
        if not isinstance(who, Person):
            return (*scene, "test")
        own = ("fortune",) if who.hero else ()
        if budget.has_standard(who):
            return (*scene, "attack", "move", "test", *own, "attack-with")
        return (*(() if who.spent.minor else ("move",)), "spend", *own, "test")

    def stats(self, who: Combatant) -> Mapping[str, object]:
        return stats.stats(who)

    def set_stat(self, step: Step, who: Combatant, field: str, value: str) -> None:
        stats.set_stat(step, who, field, value)

    def hurt(self, step: Step, who: Combatant, amount: int, kind: str | None) -> None:
        if kind in ("fatigue", "despair"):
            harm.wear(step, as_kind(who, Person), BODY if kind == "fatigue" else MIND, amount)
            return
        target = as_kind(who, Person) if kind == "mental" else as_kind(who, Fighter)
        blow = blows.bare("Ruling", 0, target, mental=kind == "mental")
        landing.land(step, blow.but(called=(amount, 0), spends={"subdue": 1} if kind == "non-lethal" else {}))

    def heal(self, step: Step, who: Combatant, amount: int | None, kind: str | None) -> None:
        resting.heal(step, who, amount, kind)

    def rest(self, step: Step, heroes: Sequence[Combatant], *, long: bool) -> None:
        resting.rest(step, heroes, long=long)

    def holdings(self, who: Combatant) -> Mapping[str, str]:
        return granting.holdings(who) if isinstance(who, Person) else {}

    def take_away(self, step: Step, who: Combatant, name: str) -> None:
        granting.take_away(step, as_kind(who, Person), name)

    def immunity(self, state: State, who: Combatant, condition: str) -> str:
        return bearing.immunity(state, as_kind(who, Fighter), condition)

    def improvise(self, fields: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        if stock.given(fields, "structure") is not None:
            return ("objects" if stock.given(fields, "crew") is None else "ships"), fields
        table: dict[str, Any] = {}
        weapon: dict[str, Any] = {}
        for key, value in fields.items():
            if nest := _NESTED.get(fold_key(key)):
                table.setdefault(nest, {})[key] = value
            elif fold_key(key) in _OF_WEAPON:
                weapon["name" if fold_key(key) == "weapon" else key] = value
            elif fold_key(key) in ("abilities", "spells", "talents", "tags", "conditions"):
                table[key] = [name.strip() for name in value.split(",")]
            else:
                table[key] = value
        return "combatants", {**table, "attacks": [{"name": "Weapon", **weapon}]} if weapon else table

    def guesses(self) -> Guesses:
        from encounter_tui.systems.conan.files.guesses import GUESSES

        return GUESSES

    def paper(self, table: dict[str, Any], shelf: "Shelf") -> "Paper":
        from encounter_tui.systems.conan.files.paper import paper

        return paper(table, shelf)

    def written(self, state: State, who: Combatant) -> StatBlock:
        return written.written(state, who)

    def carry(self, step: Step, old: State) -> None:
        """The pools go on, except one that the new scene's file sets."""
        before, new = old.part(Pools), step.state.part(Pools)
        step.put(new.but(**{pool: getattr(before, pool) for pool in ("momentum", "doom") if pool not in new.given}))
        voyages.carry(step, old)

    def makers(self) -> Mapping[str, "Maker"]:
        from encounter_tui.systems.conan.files.making import MAKERS

        return MAKERS

    def tactics(self) -> "Tactics":
        from encounter_tui.systems.conan.tactics.simulated import PlainTactics

        return PlainTactics(self)

    def reader(self) -> "Reader":
        from encounter_tui.systems.conan.pasting import Sheets

        return Sheets()

    def importer(self) -> "Importer":
        from encounter_tui.systems.conan.foundry import Actors

        return Actors(self.casts)
