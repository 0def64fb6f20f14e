"""Morale: when foes must check it, and whether they fight on, flee or surrender."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from encounter_tui.engine import conditions, turns, zones
from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.events import Fell, Hurt, MemberFell, Personal, TurnEnded, TurnStarted
from encounter_tui.engine.params import Pick, one_of
from encounter_tui.engine.state import Combatant, Condition, Part, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import gm_only, listed
from encounter_tui.engine.views.pieces import Cell, Pane, row
from encounter_tui.engine.views.questions import Choice, Question
from encounter_tui.procedures.attitude import minds, reaction
from encounter_tui.procedures.attitude.modifiers import BehindTheScreen, Factor, Modifier, net
from encounter_tui.procedures.attitude.success import chance, outcome, throw

RULES = Chapter()
PROMPTS = RULES.option("morale-checks", True, "A morale check opens by itself when one is due.")
CAP = 13
TRAITS = (
    Factor(name="Combat Reflexes", value=2),
    Factor(name="Combat Paralysis", value=-2),
    Factor(name="Fearlessness", value=1, levels=20, about="for each level"),
    Factor(name="Fearfulness", value=-1, levels=20, about="for each level"),
    Factor(name="Cowardice", value=-1, levels=4, about="for each level, up to 4"),
    Factor(name="Daredevil", value=1),
)
CAUSES = {
    "first": "the first has fallen",
    "half": "half have fallen",
    "blow": "the first hard blow",
    "halved": "half its strength is gone",
}
VERDICTS = {"fights": ("fights on", "fight on"), "flees": ("flees", "flee"), "surrenders": ("surrenders", "surrender")}
FLEEING, FLED, SURRENDERED = "fleeing", "fled", "surrendered"


class Nerve(Record):
    causes: tuple[str, ...] = ()
    """Those that have made a check due. Each does so once."""
    verdict: str = ""
    given: tuple[Modifier, ...] = ()
    """The GM's modifiers at the last check, which are ticked again at the next."""
    carried: tuple[Modifier, ...] = ()
    """What the potential combat roll had brought to that check."""


class Morale(Part, tag="morale"):
    groups: dict[str, Nerve] = {}
    running: str | None = None
    """The one who began this turn Fleeing."""


def _nerve(state: State, who: Combatant) -> Nerve:
    return state.part(Morale).groups.get(minds.group_of(state, who), Nerve())


def _remember(step: Step, who: Combatant, **changes: Any) -> None:
    part, name = step.state.part(Morale), minds.group_of(step.state, who)
    step.put(part.but(groups={**part.groups, name: _nerve(step.state, who).but(**changes)}))


def will(who: Combatant) -> int | None:
    """None where morale is not switched on."""
    if who.morale is None and isinstance(who, minds.Creature) and not who.hero:
        return who.will
    return who.morale


def _steadfast(who: Combatant) -> bool:
    return minds.mindless(who) or bool(minds.level(who, "unfazeable"))


def _traits(who: Combatant) -> tuple[Modifier, ...]:
    levels = ((factor, min(abs(minds.level(who, factor.name)), factor.levels)) for factor in TRAITS)
    return tuple(Modifier(name=factor.name, value=(factor.value or 0) * level) for factor, level in levels if level)


def _standing(state: State, who: Combatant) -> list[Combatant]:
    return [each for each in minds.fellows(state, who) if each.able and not each.condition(FLEEING)]


def _boldest(members: Iterable[Combatant]) -> Combatant:
    """A group rolls once, on its best target (house)."""
    return max(members, key=lambda who: (will(who) or 0) + net(_traits(who)))


class Checking(BehindTheScreen, tag="morale-check"):
    causes: tuple[str, ...] = ()

    @property
    def rolled(self) -> bool:
        # It opens unasked, so it must never stand in the way of the next turn.
        return True

    def factors(self) -> tuple[Factor, ...]:
        return (*TRAITS, *reaction.COMBAT)

    def _target(self, state: State) -> tuple[int, str]:
        who = state.combatants[self.who]
        base = will(who) or 0
        total = base + net(self.modifiers)
        parts = (f"{'Will' if who.morale is None else 'Morale'} {base}", *map(str, self.modifiers))
        return min(total, CAP), ", ".join((*parts, f"capped at {CAP}") if total > CAP else parts)

    def _title(self, state: State) -> str:
        why = f" ({listed(CAUSES[cause] for cause in self.causes)})" if self.causes else ""
        return f"Morale check for {minds.called(state, state.combatants[self.who])}{why}"

    def question(self, state: State) -> Question:
        who = state.combatants[self.who]
        target, working = self._target(state)
        carried = any(each in self.modifiers for each in _carried(state, who))
        weighed = ("Those of its potential combat roll are turned round: a plus here emboldens.",) * carried
        rulings = (
            Choice(label=words[1].capitalize(), line=f"morale {who.ref} {verdict}", key=key, id=f"morale-{verdict}")
            for (verdict, words), key in zip(VERDICTS.items(), "ofs", strict=True)
        )
        lines = (f"3d6 at {target}: {working}.", *weighed)
        return self.asked(self._title(state), lines, *rulings, Choice(label="Skip", line="cancel"))

    def odds(self, state: State) -> tuple[str, ...]:
        target = self._target(state)[0]
        shares = (
            f"{words[0]} {chance(lambda total: _verdict(total, target) == verdict)}"  # noqa: B023
            for verdict, words in VERDICTS.items()
        )
        return (", ".join(shares).capitalize(),)

    def roll(self, step: Step, typed: str, who: Combatant | None) -> None:
        who = step.state.combatants[self.who]
        (target, working), thrown = self._target(step.state), throw(step, who, 3, typed)
        line = f"{self._title(step.state)}, at {target} ({working}): {thrown}, {outcome(thrown.total, target)}."
        step.say(gm_only(line), "dice")
        step.explain(line)
        traits = {factor.name for factor in TRAITS if minds.level(who, factor.name)}
        given = tuple(each for each in self.modifiers if each.name not in traits)
        _remember(step, who, given=given, carried=_carried(step.state, who))
        shaken = [each for each in _standing(step.state, who) if each.id == who.id or not _steadfast(each)]
        _follow(step, who, shaken, _verdict(thrown.total, target))
        step.close()


def _verdict(total: int, target: int) -> str:
    result = outcome(total, target)
    return "fights" if result.success else "surrenders" if result.critical else "flees"


def _follow(step: Step, who: Combatant, members: list[Combatant], verdict: str) -> None:
    _remember(step, who, verdict=verdict)
    for hidden in (False, True):
        if some := [each for each in members if each.hidden == hidden]:
            step.say(f"{listed(some)} {VERDICTS[verdict][len(some) > 1]}.")
    mark = {"flees": (Condition(name=FLEEING),), "surrenders": (Condition(name=SURRENDERED),)}.get(verdict, ())
    for each in members:
        kept = tuple(old for old in each.conditions if old.name not in (FLEEING, FLED, SURRENDERED))
        step.update(each, conditions=(*kept, *mark), away=verdict == "surrenders")
        if verdict == "surrenders":
            zones.disengage(step, each)
            step.later(partial(_stand_down, id=each.id))


def _stand_down(step: Step, id: str) -> None:
    if step.state.turn == id and not step.state.stack:
        turns.finish(step)


def _carried(state: State, who: Combatant) -> tuple[Modifier, ...]:
    """Those of the potential combat roll. A plus there daunts them, so here it is a minus (house)."""
    mood = reaction.mood_of(state, who)
    return tuple(each.but(value=-each.value) for each in mood.weighed) if mood else ()


def _open(step: Step, who: Combatant, causes: tuple[str, ...] = ()) -> None:
    nerve, carried = _nerve(step.state, who), _carried(step.state, who)
    # What the GM has dropped or changed at a check stays so, unless a later potential combat roll differs.
    new = (each for each in carried if each not in nerve.carried)
    modifiers = {each.name: each for each in (*nerve.given, *new, *_traits(who))}
    step.open(Checking(who=who.id, causes=causes, modifiers=tuple(modifiers.values())))


def _causes(state: State, event: Personal) -> Iterable[str]:
    counts = [each.headcount() for each in minds.fellows(state, event.who)]
    standing, size = sum(count[0] for count in counts), sum(count[1] for count in counts)
    if size > 1:
        yield from ("first",) if standing < size else ()
        yield from ("half",) if 2 * standing <= size else ()
    elif isinstance(event, Hurt) and event.maximum and event.left is not None:
        yield from ("blow",) if event.amount >= max(1, event.maximum // 10) else ()
        yield from ("halved",) if 2 * event.left <= event.maximum else ()


def _prompt(step: Step, event: Personal) -> None:
    """Causes that come with one blow make one check (house)."""
    state, who = step.state, event.who
    past = _nerve(state, who).causes
    due = tuple(cause for cause in _causes(state, event) if cause not in past)
    members = [each for each in _standing(state, who) if will(each) is not None] if due else []
    if not members:
        return
    _remember(step, who, causes=(*past, *due))
    if proud := [each for each in members if _steadfast(each) and not minds.savage(each)]:
        why = listed(CAUSES[cause] for cause in due)
        step.say(f"A morale check would be due ({why}). Unfazeable, but no fool to die: {listed(proud)}.", "secret")
    if rollers := [each for each in members if not _steadfast(each)]:
        frame = step.state.frame
        if isinstance(frame, Checking) and frame.who in (each.id for each in minds.fellows(state, who)):
            due = (*frame.causes, *due)
            step.close()
        _open(step, _boldest(rollers), due)


@RULES.on(Hurt)
@RULES.on(Fell)
@RULES.on(MemberFell)
def _shaken(step: Step, event: Any) -> None:
    if _any_morale(step.state, event.who) and PROMPTS.of(step.state):
        step.later(partial(_prompt, event=event))


def _any_morale(state: State, hurt: Combatant) -> bool:
    """Most fights have none at all."""
    for who in state.combatants.values():
        if who.morale is not None:
            return True
    return isinstance(hurt, minds.Creature)


@RULES.on(TurnStarted, given=Morale)
def _start_running(step: Step, event: TurnStarted) -> None:
    if event.who.condition(FLEEING) and _nerve(step.state, event.who).verdict == "flees":
        step.put(step.state.part(Morale).but(running=event.who.id))
        step.say(gm_only(f"{event.who} is Fleeing, and is gone when this turn ends unless that is lifted."))


@RULES.on(TurnEnded, given=Morale)
def _get_away(step: Step, event: TurnEnded) -> None:
    """Those who flee get one turn in which to run, so that the heroes may stop them (house)."""
    part = step.state.part(Morale)
    if part.running != event.who.id:
        return
    who = step.fresh(event.who)
    step.put(part.but(running=None))
    if who.able and who.condition(FLEEING):
        conditions.lift(step, step.update(who, away=True), FLEEING)
        zones.disengage(step, who)
        step.update(who, conditions=(*step.fresh(who).conditions, Condition(name=FLED)))
        step.say(f"{who} has fled.")


@RULES.command(
    "morale",
    minds.Group("who"),
    Pick("verdict", optional=True, ask=True, offers=one_of(*VERDICTS), unsaid="Roll", label="roll, or rule"),
    label="Morale check",
    group="Scene",
    aside=True,
)
def morale(step: Step, who: Combatant, verdict: str | None = None) -> None:
    """Check the morale of someone's group now; or rule, whatever the dice said, that it fights, flees or surrenders."""
    fellows = minds.fellows(step.state, who)
    if verdict:
        frame = step.state.frame
        if isinstance(frame, Checking) and frame.who in (each.id for each in fellows):
            step.close()
        gone = [each for each in fellows if not each.out and (each.condition(FLED) or each.condition(SURRENDERED))]
        members = [each for each in fellows if each.able or each in gone]
        if not members:
            raise Refusal("unable", f"{who} is out of the fight, and so are any fellows.")
        step.say(f"The GM rules on the morale of {who}.", "ruling")
        _follow(step, who, members, verdict)
        return
    members = [each for each in _standing(step.state, who) if will(each) is not None]
    if will(who) is None:
        raise Refusal("unknown-stat", f"{who} has no morale to check. `set {who.ref} morale 11` gives a target.")
    if not members:
        raise Refusal("unable", f"{who} has already left the fight. `morale {who.ref} fights` rallies the living.")
    if not (rollers := [each for each in members if not _steadfast(each)]):
        step.refuse("steadfast", f"{who} is {'mindless' if minds.mindless(who) else 'Unfazeable'}, and never rolls.")
    _open(step, _boldest(rollers or members))


@RULES.pane
def _pane(state: State) -> Pane | None:
    rows = []
    for who in minds.one_of_each(state) if state.part(Morale).groups else ():
        if verdict := (nerve := _nerve(state, who)).verdict:
            last = "half" in nerve.causes or {"blow", "halved"} <= set(nerve.causes)
            ahead = "" if verdict != "fights" else "no more checks" if last else "again at half"
            state_of = Cell(text=VERDICTS[verdict][0], tone="plain" if verdict == "fights" else "warn")
            rows.append(row(minds.called(state, who), state_of, Cell(text=ahead, tone="dim")))
    return Pane(title="Morale", rows=tuple(rows)) if rows else None
