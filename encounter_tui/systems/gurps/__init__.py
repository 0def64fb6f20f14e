"""GURPS, lightly: turns, HP and 3d6 rolls, as a host for surprise, reaction and morale."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from encounter_tui.engine.core import CORE, autoplay
from encounter_tui.engine.files.guesses import Guesses
from encounter_tui.engine.specs import StatBlock
from encounter_tui.engine.state import Combatant, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import System
from encounter_tui.procedures import SHARED
from encounter_tui.procedures.attitude.morale import FLEEING
from encounter_tui.systems.gurps import attacks, characters, contests, injury, meeting, stun, surprise
from encounter_tui.systems.gurps.characters import Character, CharacterBlock

if TYPE_CHECKING:
    from encounter_tui.engine.edges.shelf import Shelf
    from encounter_tui.engine.preparing.pasting.reading import Reader
    from encounter_tui.engine.preparing.tactics import Tactics
    from encounter_tui.engine.views.paper import Paper


def _quickness(who: Combatant) -> tuple[bool, float, int]:
    """Basic Speed, then DX (house). Those whose players keep the figure come first, and may act when they say."""
    character = as_kind(who, Character)
    return character.speed is not None, -(character.speed or 0), -(character.dx or 0)


class Gurps(System):
    name = "gurps"
    title = "GURPS"
    abbreviations = ("hp", "st", "dx", "iq", "ht", "sm", "dr")
    casts = {"combatants": CharacterBlock}
    conditions = (stun.ASLEEP, stun.STUNNED, stun.FROZEN, FLEEING, "prone", "grappled", "shock")
    wear = {"hp": "max_hp"}
    deeds = ("injure", "test", "contest")
    hurts = ("direct", *injury.WOUNDING)
    special_dice = {"d": (6, lambda faces: (sum(faces), ""))}
    rests = {"day": "1 HP", "adventure": "all HP"}
    examples = (
        ("st=11 dx=11 dr=1", "a brigand"),
        ("st=12 dx=12 ht=11 dr=3 traits=combat-reflexes", "a veteran"),
        ("st=10 dx=12 iq=4 ht=12 will=11 per=14", "a beast"),
        ("st=20 iq=7 ht=13 sm=1 dr=2", "a giant"),
        ("side=heroes rolls=table", "a hero, whose player keeps the sheet"),
    )

    def order(self, state: State) -> list[Combatant]:
        return sorted(state.present(), key=_quickness)

    def check_turn(self, step: Step, who: Combatant, ahead: Sequence[Combatant]) -> None:
        if _quickness(who)[0]:
            quicker = [other for other in ahead if _quickness(other)[0] and _quickness(other) < _quickness(who)]
            super().check_turn(step, who, quicker)

    def rank(self, state: State, who: Combatant) -> str:
        speed = as_kind(who, Character).speed
        return who.private("?" if speed is None else f"{speed:.2f}")

    def callouts(self, typed: str) -> Mapping[str, str]:
        return {"roll": {"s": "made by", "f": "missed by", "at": "skill"}}.get(typed.split()[0], {})

    def status(self, state: State, who: Combatant) -> tuple[str, ...]:
        idle = stun.idle(who)
        return (f"{idle}, and does nothing.",) if idle else ("fleeing.",) if who.condition(FLEEING) else ()

    def stats(self, who: Combatant) -> Mapping[str, object]:
        return injury.stats(as_kind(who, Character))

    def set_stat(self, step: Step, who: Combatant, field: str, value: str) -> None:
        injury.set_stat(step, as_kind(who, Character), field, value)

    def hurt(self, step: Step, who: Combatant, amount: int, kind: str | None) -> None:
        injury.hurt(step, as_kind(who, Character), amount, kind)

    def heal(self, step: Step, who: Combatant, amount: int | None, kind: str | None) -> None:
        injury.heal(step, as_kind(who, Character), amount)

    def rest(self, step: Step, heroes: Sequence[Combatant], *, long: bool) -> None:
        """A night gives 1 HP with no roll (house)."""
        for who in (as_kind(who, Character) for who in heroes):
            if who.hp != who.max_hp or (long and who.hp is None and who.out):
                injury.heal(step, who, None if long else 1)

    def holdings(self, who: Combatant) -> Mapping[str, str]:
        return dict.fromkeys(as_kind(who, Character).traits, "a trait")

    def take_away(self, step: Step, who: Combatant, name: str) -> None:
        step.update(who, traits=tuple(each for each in as_kind(who, Character).traits if each != name))

    def improvise(self, fields: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        """`traits=a,b` is a list, `skills.stealth=12` is a skill, and `damage` is kept as a note."""
        table: dict[str, Any] = {}
        for key, value in fields.items():
            group, dot, name = key.casefold().partition(".")
            if dot:
                table[group] = {**(old if isinstance(old := table.get(group), dict) else {}), name: value}
            elif group == "damage":
                table["notes"] = f"Damage {value}"
            else:
                table[key] = value.split(",") if group in ("traits", "tags", "conditions") else value
        return "combatants", table

    def guesses(self) -> Guesses:
        from encounter_tui.systems.gurps.guesses import GUESSES

        return GUESSES

    def paper(self, table: dict[str, Any], shelf: "Shelf") -> "Paper":
        from encounter_tui.systems.gurps.paper import paper

        return paper(table, shelf)

    def tactics(self) -> "Tactics":
        from encounter_tui.systems.gurps.tactics import GurpsTactics

        return GurpsTactics(self)

    def reader(self) -> "Reader":
        from encounter_tui.systems.gurps.pasting import Sheets

        return Sheets()

    def written(self, state: State, who: Combatant) -> StatBlock:
        return characters.written(as_kind(who, Character))


SYSTEM = Gurps(
    *CORE,
    attacks.RULES,
    contests.RULES,
    injury.RULES,
    meeting.RULES,
    surprise.RULES,
    stun.RULES,
    autoplay.RULES,
    *SHARED,
)
