"""The reaction roll, which says how a creature takes to the party, and the potential combat roll."""

import re
from collections.abc import Iterable
from typing import Any, Literal, Self

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core.no_gm.chair import no_gm
from encounter_tui.engine.edges.events import Attacked, Hurt, Personal
from encounter_tui.engine.state import Combatant, Part, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import gm_only, listed
from encounter_tui.engine.views.pieces import Cell, Pane, Tone, row
from encounter_tui.engine.views.questions import Choice, Question
from encounter_tui.procedures.attitude import minds
from encounter_tui.procedures.attitude.modifiers import BehindTheScreen, Factor, Modifier, itemised, net
from encounter_tui.procedures.attitude.success import chance, throw

RULES = Chapter()
BANDS = (
    (0, "Disastrous"),
    (3, "Very Bad"),
    (6, "Bad"),
    (9, "Poor"),
    (12, "Neutral"),
    (15, "Good"),
    (18, "Very Good"),
)
VERY_BAD, BAD, POOR = 3, 6, 9
GRUDGES = (
    Factor(name="trespass", value=-5, about="the party is on its ground uninvited"),
    Factor(name="otherworldly", value=-5, about="it comes from another dimension"),
    Factor(name="opposites", value=-5, about="true opposites in good and evil"),
    Factor(name="guardian", value=-5, about="it is compelled to guard the place"),
    Factor(name="prey", value=-5, about="it eats their kind"),
)
TALK = Factor(name="smooth talk", value=2, about="Diplomacy or Fast-Talk at 20+, if they can talk")
SAVAGE = Factor(name="savage", value=0, about="no thinking creature: it attacks at 6 or less")
SOCIAL = tuple(Factor(name=name, about="thinking creatures only") for name in ("Charisma", "reputation", "status"))
FIRST = (*GRUDGES, TALK, SAVAGE, *(Factor(name=name) for name in ("role-playing", "biases", "appearance")), *SOCIAL)
COMBAT = tuple(
    Factor(name=name)
    for name in ("language", "leadership", "numbers", "ranged weapons", "size", "uncanny powers", "territory")
)
NATURE = "temper"
"""The name under which a stat block's own `reaction` is itemised."""
Deed = Literal["attacks", "threatens", "weighs a fight", "holds off"]
_TONES: dict[Deed, Tone] = {"attacks": "bad", "threatens": "warn", "weighs a fight": "warn", "holds off": "good"}


def band(total: int) -> str:
    return next((name for highest, name in BANDS if total <= highest), "Excellent")


def deed(total: int, *, savage: bool, combat: bool) -> Deed:
    if total <= (BAD if savage or combat else VERY_BAD):
        return "attacks"
    if combat:
        return "threatens" if total <= POOR else "holds off"
    return "weighs a fight" if total <= BAD else "holds off"


class Mood(Record):
    reaction: str = ""
    combat: str = ""
    deed: Deed = "holds off"
    weighed: tuple[Modifier, ...] = ()
    """The modifiers of the potential combat roll, which bear on morale too."""


class Moods(Part, tag="reactions"):
    groups: dict[str, Mood] = {}


def mood_of(state: State, who: Combatant) -> Mood | None:
    return state.part(Moods).groups.get(minds.group_of(state, who))


def holds_off(state: State, who: Combatant) -> bool:
    mood = mood_of(state, who)
    return bool(mood and mood.deed != "attacks")


@RULES.on(Attacked, given=Moods)
@RULES.on(Hurt, given=Moods)
def _provoked(step: Step, event: Personal) -> None:
    """With no GM to judge it, the heroes' first blow brings everyone to fight (house)."""
    moods = step.state.part(Moods).groups
    if moods and no_gm(step.state) and event.who.hero == isinstance(event, Attacked):
        step.put(Moods(groups={name: mood.but(deed="attacks") for name, mood in moods.items()}))


class Reacting(BehindTheScreen, tag="reaction"):
    combat: bool = False

    @property
    def name(self) -> str:
        return "Potential combat" if self.combat else "Reaction"

    def factors(self) -> tuple[Factor, ...]:
        return COMBAT if self.combat else FIRST

    def ticked(self, step: Step, modifiers: tuple[Modifier, ...]) -> Self:
        social = [each for each in modifiers if each.name in (factor.name for factor in (*SOCIAL, TALK))]
        if SAVAGE.at() in modifiers and not self.has(SAVAGE.name):
            modifiers = tuple(each for each in modifiers if each not in social)
        elif SAVAGE.at() in modifiers and (new := [each.name for each in social if each not in self.modifiers]):
            step.refuse("savage", f"Only a thinking creature heeds {listed(new)}. `tick savage` makes it one.")
        return self.but(modifiers=modifiers)

    def question(self, state: State) -> Question:
        name = minds.called(state, state.combatants[self.who])
        sum_line = f"3d6{net(self.modifiers):+}: {itemised(self.modifiers) or 'no modifiers'}."
        hint = "High keeps the peace: give a plus for what daunts them." if self.combat else ""
        return self.asked(f"{self.name}: {name}", [f"{sum_line} {hint}".strip()], Choice(label="Cancel", line="cancel"))

    def _deed(self, rolled: int) -> Deed:
        return deed(rolled + net(self.modifiers), savage=self.has(SAVAGE.name), combat=self.combat)

    def odds(self, state: State) -> tuple[str, ...]:
        possible = dict.fromkeys(map(self._deed, range(3, 19)))
        shares = (f"{each} {chance(lambda total: self._deed(total) == each)}" for each in possible)  # noqa: B023
        return (", ".join(shares).capitalize(),)

    def roll(self, step: Step, typed: str, who: Combatant | None) -> None:
        who = step.state.combatants[self.who]
        thrown = throw(step, who, 3, typed)
        total, does, name = thrown.total + net(self.modifiers), self._deed(thrown.total), minds.called(step.state, who)
        modified = f", {itemised(self.modifiers)}: {total}" if self.modifiers else ""
        working = f"{self.name} roll for {name}: {thrown}{modified}."
        step.say(gm_only(working), "dice")
        step.explain(working)
        step.say(gm_only(f"{self.name} of {name}: {band(total)}. It {does}."))
        mood, result = mood_of(step.state, who) or Mood(), f"{band(total)} ({total})"
        mood = mood.but(combat=result, weighed=self.modifiers) if self.combat else Mood(reaction=result)
        groups = {**step.state.part(Moods).groups, minds.group_of(step.state, who): mood.but(deed=does)}
        step.put(Moods(groups=groups))
        if does in ("attacks", "threatens") or (does == "holds off" and no_gm(step.state)):
            able = [each for each in minds.fellows(step.state, who) if each.able]
            seen = [each for each in able if not each.hidden] or able or [who]
            step.say(f"{listed(seen)} {does if len(seen) == 1 else re.sub(r's(?= |$)', '', does)}.")
        step.close()
        if does == "weighs a fight":
            step.open(Reacting(who=self.who, combat=True))


def _known_modifiers(state: State, who: Combatant) -> Iterable[Modifier]:
    """What the stat blocks already tell."""
    if who.reaction:
        yield Modifier(name=NATURE, value=who.reaction)
    yield from (factor.at() for factor in GRUDGES if minds.level(who, factor.name))
    if minds.savage(who):
        yield SAVAGE.at()
        return
    heroes = [hero for hero in state.able() if hero.hero]
    skills = (each for hero in heroes if isinstance(hero, minds.Creature) for each in hero.skills.items())
    if any(name in ("diplomacy", "fast-talk") and score >= 20 for name, score in skills):
        yield TALK.at()
    if charisma := max((minds.level(hero, "charisma") for hero in heroes), default=0):
        yield Modifier(name="Charisma", value=charisma)


def _begin(step: Step, frame: Reacting) -> None:
    if (who := step.state.combatants[frame.who]).hero:
        raise Refusal("wrong-kind", f"{who} is a hero, and reacts as their player says. Name one of the others.")
    step.open(frame)


@RULES.command("reaction", minds.Group("who"), key="R", label="Reaction roll", group="Scene", settles=True)
def reaction(step: Step, who: Combatant) -> None:
    """Roll how a creature, and its group with it, takes to the party."""
    _begin(step, Reacting(who=who.id, modifiers=tuple(_known_modifiers(step.state, who))))


@RULES.command("potential-combat", minds.Group("who"), group="Scene", settles=True)
def potential_combat(step: Step, who: Combatant) -> None:
    """Roll whether a creature fights, when the party plainly moves to."""
    _begin(step, Reacting(who=who.id, combat=True))


@RULES.offer
def _offer(state: State) -> Iterable[Choice]:
    if state.round > 1 or state.acted:
        return
    for who in minds.one_of_each(state):
        name, mood = minds.called(state, who), mood_of(state, who)
        if mood and not mood.combat and mood.deed != "attacks":
            yield Choice(label="The party moves to fight", detail=name, line=f"potential-combat {who.ref}", key="F")
        elif not mood and who.reaction is not None and not who.hidden:
            yield Choice(label="Reaction roll", detail=name, line=f"reaction {who.ref}")


@RULES.pane
def _pane(state: State) -> Pane | None:
    rows = []
    for who in minds.one_of_each(state) if state.part(Moods).groups else ():
        if mood := mood_of(state, who):
            result = Cell(text=mood.combat or mood.reaction, tone="dim")
            rows.append(row(minds.called(state, who), result, Cell(text=mood.deed, tone=_TONES[mood.deed])))
    return Pane(title="Mood", rows=tuple(rows)) if rows else None


@RULES.projection
def _project(state: State) -> dict[str, Any]:
    moods = state.part(Moods).groups.items()
    return {
        "moods": {
            name: {
                "reaction": mood.reaction.partition(" (")[0] or None,
                "potential_combat": mood.combat.partition(" (")[0] or None,
                "does": mood.deed,
            }
            for name, mood in moods
        }
    }
