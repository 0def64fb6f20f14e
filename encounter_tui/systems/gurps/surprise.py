"""Surprise, roll by roll: direction, distance, who notices, how near they come, and who freezes."""

from collections.abc import Iterable
from typing import Literal

from encounter_tui.engine import conditions
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.events import Afflicted, Revealed
from encounter_tui.engine.params import Pick, Who, one_of
from encounter_tui.engine.state import Combatant, Condition, Frame, State
from encounter_tui.engine.step import TABLE, Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import count, gm_only, listed
from encounter_tui.engine.views.questions import Choice, Question
from encounter_tui.procedures.attitude import minds
from encounter_tui.procedures.attitude.modifiers import Factor, Modifier
from encounter_tui.procedures.attitude.success import throw
from encounter_tui.procedures.stick import OUTDOORS
from encounter_tui.systems.gurps.characters import Character
from encounter_tui.systems.gurps.distances import numbers_bonus, range_penalty
from encounter_tui.systems.gurps.meeting import DIRECTIONS, PARTIES, Meeting, Party, SurpriseBlock, other
from encounter_tui.systems.gurps.rolls import Attempt, Rolling
from encounter_tui.systems.gurps.stun import ASLEEP, FROZEN, REFLEXES, STUNNED

RULES = Chapter()
Stage = Literal["direction", "distance", "closing", "freeze"]
_ROLLER = f"{TABLE}:surprise"
_THE_REST = Choice(label="Roll the rest", line="done", key="d")
_TOO_LATE = "That is for the start of a surprise roll, before the distance is known."


class Approach(Frame, tag="gurps.approach"):
    """One of the rolls that are nobody's."""

    stage: Stage
    freezing: tuple[Party, ...] = ()

    @property
    def dice(self) -> int:
        return 4 if self.stage == "distance" else 1

    def question(self, state: State) -> Question:
        meeting, outdoors = state.part(Meeting), OUTDOORS.of(state)
        sizes = f"SM {meeting.largest(state, 'heroes'):+} and {meeting.largest(state, 'foes'):+}"
        yards = f"{self.dice}d6 yards, {sizes}{', times ten outdoors' if outdoors else ''}."
        title, line = {
            "direction": ("direction", "1d6, counting hex sides clockwise from straight ahead."),
            "distance": ("distance", yards),
            "closing": ("how near they come", f"{meeting.verdict} {yards}"),
            "freeze": ("how long they freeze", f"1d6 turns, for the sleepers among the {listed(self.freezing[:1])}."),
        }[self.stage]
        sneaks = (f"The {listed(meeting.sneaking, 'and the')} sneak.",) if meeting.sneaking else ()
        choices = (
            _THE_REST,
            Choice(label="It is obvious", line="obvious", key="o"),
            *(self._settings(meeting, bool(outdoors)) if self.stage in ("direction", "distance") else ()),
            Choice(label="Cancel", line="cancel"),
        )
        return Question(
            title=gm_only(f"Surprise: {title}", "The GM rolls"),
            lines=(gm_only(" ".join((line, *sneaks))),),
            default=Choice(label="Roll", line="continue"),
            choices=choices,
            typed="roll",
            hint="1 face" if self.dice == 1 else "4 faces, or their total",
        )

    @staticmethod
    def _settings(meeting: Meeting, outdoors: bool) -> Iterable[Choice]:
        yield Choice(label="Indoors" if outdoors else "Outdoors", line=f"option outdoors {not outdoors}", key="w")
        for party in PARTIES:
            label = f"{party.title()} {'stop sneaking' if party in meeting.sneaking else 'sneak'}"
            yield Choice(label=label, line=f"sneak {party}", key=party[0], id=f"sneak-{party}")

    def advance(self, step: Step) -> None:
        self.roll(step, "", None)

    def roll(self, step: Step, typed: str, who: Combatant | None) -> None:
        state, thrown = step.state, throw(step, _ROLLER, self.dice, typed)
        meeting = state.part(Meeting)
        if self.stage == "direction":
            step.say(gm_only(f"Direction: {thrown}, {DIRECTIONS[thrown.total - 1]}."), "dice")
            step.put(meeting.but(direction=thrown.total))
            step.revise(Approach(stage="distance"))
        elif self.stage == "freeze":
            step.say(gm_only(f"The sleepers freeze for 1d6 turns: {thrown}."), "dice")
            _surprise(step, _totally_surprised(state, self.freezing[0]), Condition(name=FROZEN, rating=thrown.total))
            _meet(step, self.freezing[1:])
        else:
            sizes, scale = [meeting.largest(state, party) for party in PARTIES], 10 if OUTDOORS.of(state) else 1
            yards = max(1, thrown.total + sum(sizes)) * scale
            working = f"{thrown}, SM {sizes[0]:+} and {sizes[1]:+}{', times ten outdoors' if scale > 1 else ''}"
            step.say(gm_only(f"Distance: {working}: {count(yards, 'yard')}."), "dice")
            step.put(meeting.but(yards=yards))
            if self.stage == "distance":
                step.revise(Noticing(attempts=tuple(_attempts(step.state))))
            else:
                _meet(step, tuple(party for party in meeting.surprised if _totally_surprised(step.state, party)))


def _attempts(state: State) -> Iterable[Attempt]:
    meeting = state.part(Meeting)
    for party in PARTIES:
        members, them = meeting.members(state, party), other(party)
        largest, numbers = meeting.largest(state, them), numbers_bonus(len(meeting.members(state, them)))
        for who in members:
            terms = (
                ("size", largest - who.sm),
                ("range", range_penalty(meeting.yards or 0)),
                ("numbers", numbers),
                (ASLEEP, -10 if who.condition(ASLEEP) else 0),
            )
            modifiers = tuple(Modifier(name=name, value=value) for name, value in terms if value)
            skill = "observation" if them in meeting.sneaking else "per"
            yield Attempt(who=who.id, skill=skill, modifiers=modifiers, opposing=party == "foes")
        if party in meeting.sneaking:
            # A side is as quiet as its loudest (house).
            loudest = min(members, key=lambda who: (who.score("stealth") is None, who.score("stealth") or 0))
            yield Attempt(who=meeting.sneaking[party] or loudest.id, skill="stealth", opposing=party == "foes")


class Noticing(Rolling, tag="gurps.noticing"):
    def title(self, state: State) -> str:
        return gm_only("Surprise: who notices", "Perception rolls")

    def factors(self) -> tuple[Factor, ...]:
        return tuple(Factor(name=name, about="for both sides") for name in ("darkness", "weather", "noise", "cover"))

    def offers(self) -> tuple[Choice, ...]:
        return (_THE_REST,)

    def modifiers_of(self, attempt: Attempt) -> tuple[Modifier, ...]:
        return () if attempt.skill == "stealth" else (*attempt.modifiers, *self.modifiers)

    def _alert(self, state: State, party: Party) -> list[Combatant]:
        """Against Stealth a tie is not enough (house)."""
        foes = party == "foes"
        margins = [(each, each.result.margin) for each in self.attempts if each.result]
        beat = next((margin for each, margin in margins if each.skill == "stealth" and each.opposing != foes), -1)
        ours = (pair for pair in margins if pair[0].skill != "stealth" and pair[0].opposing == foes)
        return [state.combatants[each.who] for each, margin in ours if margin > beat]

    def conclude(self, step: Step) -> None:
        alert = {party: self._alert(step.state, party) for party in PARTIES}
        for party, people in alert.items():
            news = f"{listed(people)} {'notices' if len(people) == 1 else 'notice'} the {other(party)}."
            if people:
                step.say(news if party == "heroes" else gm_only(news))
        surprised = tuple(party for party in PARTIES if not alert[party])
        step.put(step.state.part(Meeting).but(surprised=surprised))
        if surprised:
            step.revise(Approach(stage="closing"))
        else:
            _meet(step, ())


def _totally_surprised(state: State, party: Party) -> list[Character]:
    members = state.part(Meeting).members(state, party)
    return [who for who in members if who.condition(ASLEEP) and not minds.level(who, REFLEXES)]


def _surprise(step: Step, people: list[Character], condition: Condition) -> None:
    for who in people:
        kept = (each for each in who.conditions if each.name not in (ASLEEP, STUNNED, FROZEN))
        step.emit(Afflicted(who=step.update(who, conditions=(*kept, condition)), condition=condition.name))
    if people:
        step.say(f"{listed(people)} {'is' if len(people) == 1 else 'are'} {condition}.")


def _meet(step: Step, freezing: tuple[Party, ...]) -> None:
    if freezing:
        step.revise(Approach(stage="freeze", freezing=freezing))
        return
    meeting = step.state.part(Meeting).but(met=True, round=step.state.round)
    step.put(meeting)
    unseen = [step.update(who, hidden=False) for who in meeting.members(step.state, "foes") if who.hidden]
    step.say(f"The heroes meet {listed(meeting.members(step.state, 'foes'))}, {meeting.where}. {meeting.verdict}")
    for who in unseen:
        step.emit(Revealed(who=who))
    for party in PARTIES:
        members = meeting.members(step.state, party)
        if party in meeting.surprised:
            _surprise(step, [who for who in members if not who.condition(FROZEN)], Condition(name=STUNNED))
        for who in members:
            conditions.lift(step, who, ASLEEP)
    step.close()


@RULES.command("surprise", minds.Group("who", after="with", optional=True), key="s", settles=True)
def surprise(step: Step, who: Combatant | None = None) -> None:
    """Roll how the heroes meet the others, or one group of them: from where, how far off, and who is surprised."""
    state = step.state
    others = [each for each in (minds.fellows(state, who) if who else state.able()) if each.able and not each.hero]
    foes = [each for each in others if each.side == "foes"] or others
    # Those who lurk behind a side that is in plain view stay hidden.
    foes = foes if who else [each for each in foes if not each.hidden] or foes
    heroes = [each for each in state.able() if each.hero]
    if not (heroes and foes):
        raise Refusal("no-sides", "A meeting needs heroes and someone to meet. `add` or `create` brings them in.")
    plan = state.part(Meeting).planned or SurpriseBlock()
    step.put(
        Meeting(
            heroes=tuple(each.id for each in heroes),
            foes=tuple(each.id for each in foes),
            sneaking=dict.fromkeys(plan.sneaking),
            direction=plan.direction if isinstance(plan.direction, int) else None,
        )
    )
    step.say(gm_only(f"Surprise: the heroes and {listed(foes)}."), "action")
    step.open(Approach(stage="distance" if plan.direction else "direction"))


@RULES.command("obvious", group="Dice", answers=True)
def obvious(step: Step) -> None:
    """In a surprise roll, pass over the direction."""
    if step.top(Approach, _TOO_LATE).stage != "direction":
        raise Refusal("not-now", "The direction is already settled.")
    step.revise(Approach(stage="distance"))


@RULES.command(
    "sneak", Pick("side", offers=one_of(*PARTIES)), Who("who", after="by", optional=True), group="Dice", answers=True
)
def sneak(step: Step, side: Party, who: Combatant | None = None) -> None:
    """In a surprise roll, say that a side sneaks, or no longer does. Its worst Stealth is rolled, or the one named."""
    if step.top(Approach, _TOO_LATE).stage not in ("direction", "distance"):
        raise Refusal("not-now", _TOO_LATE)
    meeting = step.state.part(Meeting)
    if who and who not in meeting.members(step.state, side):
        raise Refusal("wrong-side", f"{who} is not among the {side} in this meeting.")
    sneaking = {party: id for party, id in meeting.sneaking.items() if party != side}
    if who or side not in meeting.sneaking:
        sneaking[side] = who.id if who else None
    step.put(meeting.but(sneaking=sneaking))
