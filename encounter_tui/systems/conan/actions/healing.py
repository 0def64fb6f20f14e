"""Getting stress back, treating Harm, and what the end of a scene mends."""

from collections.abc import Iterable
from typing import Self

from encounter_tui.engine import conditions, turns
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.events import Event, SceneEnded
from encounter_tui.engine.params import Context, Pick, Who, one_of
from encounter_tui.engine.state import Combatant, Condition, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import count, listed
from encounter_tui.systems.conan.checks import contest
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.checks.standing import ALL
from encounter_tui.systems.conan.damage import harm
from encounter_tui.systems.conan.dice import rolls
from encounter_tui.systems.conan.dice.terms import own_rows
from encounter_tui.systems.conan.figures import budget
from encounter_tui.systems.conan.figures.budget import ON_TURN
from encounter_tui.systems.conan.figures.people import BODY, DEAD_AT, MIND, Person, Words
from encounter_tui.systems.conan.figures.things import Thing
from encounter_tui.systems.conan.sheet.condition_names import RECOVERING

RULES = Chapter()
OWN_SKILL = {"body": "resistance", "mind": "discipline"}
HEALERS_SKILL = {"body": "healing", "mind": "counsel"}
RECOVERED, TREATED = 2, 3
_STRESS = Pick("stress", optional=True, ask=True, unsaid="", offers=one_of("vigor", "resolve"))


class Rallying(Contest, tag="conan.rallying"):
    """Recover or Treat: a pass gives `each` stress back, and as much again for each Momentum."""

    patient: str
    mental: bool
    each: int

    @property
    def words(self) -> Words:
        return MIND if self.mental else BODY

    def stresses(self, state: State) -> tuple[Words, ...]:
        both = any(row.both_stresses for row in own_rows(state, self.efforts[0]))
        return (BODY, MIND) if both else (self.words,)

    def check(self, step: Step) -> None:
        if self.patient != self.efforts[0].who:
            _check_patient(step, self.actor(step.state), step.state.combatants[self.patient])

    def resumed(self, step: Step) -> Self:
        """Treat is as hard as the patient's Harms are now."""
        frame = Contest.resumed(self, step)
        if self.patient == (effort := frame.efforts[0]).who:
            return frame
        base = ("base", _to_treat(step.state.get(self.patient, Person), self.words))
        return frame.with_effort(0, effort.but(reasons=(base, *effort.reasons[1:])))

    def absorbs(self, state: State) -> int:
        missing = [state.get(self.patient, Person).track(words).missing for words in self.stresses(state)]
        wanted = max(ALL if lost is None else max(0, lost - 1) // self.each for lost in missing)
        return wanted if self.won else 0

    def outlook(self, state: State) -> Iterable[str]:
        if self.won:
            stresses = listed(words.stress for words in self.stresses(state))
            yield f"Up to {self.each * (1 + self.absorbed(state))} {stresses} comes back."

    def conclude(self, step: Step, absorbed: int) -> None:
        for words in self.stresses(step.state) if self.won else ():
            harm.restore(step, step.state.get(self.patient, Person), words, self.each * (1 + absorbed))


def _rally(step: Step, title: str, effort: rolls.Effort, patient: Person, words: Words, each: int) -> None:
    frame = Rallying(
        title=title,
        efforts=(effort,),
        action=True,
        provoker=effort.who,
        patient=patient.id,
        mental=words is MIND,
        each=each,
    )
    contest.declare(step, frame)


def _worse(who: Person, stress: str | None) -> Words:
    if stress:
        return BODY if stress == "vigor" else MIND
    return MIND if (who.mind.missing or 0) > (who.body.missing or 0) else BODY


@RULES.command("recover", _STRESS, key="v", like=ON_TURN)
def recover(step: Step, stress: str | None = None) -> None:
    """Resistance or Discipline D1: 2 Vigor or Resolve back, +2 for each Momentum. Cover dice may be rerolled."""
    who = budget.actor(step)
    words = _worse(who, stress)
    effort = rolls.effort_of(who, OWN_SKILL[words.track], 1, *budget.standard(step, who), doing=("recover",))
    _rally(step, f"{who} tries to recover {words.stress}", effort, who, words, RECOVERED)
    conditions.give(step, who, Condition(name=RECOVERING, until="turn-start", whose=who.id))


def _allies(context: Context) -> Iterable[Combatant]:
    acting = context.state.acting
    return [who for who in context.state.present() if acting and who.side == acting.side and who.id != acting.id]


def _check_patient(step: Step, who: Combatant, ally: Combatant) -> None:
    if ally.id not in who.reach:
        step.refuse("out-of-reach", f"{ally} is not in Reach of {who}. `move {ally.ref}` first.")
    if ally.side != who.side:
        step.refuse("not-an-ally", f"{ally} is no ally of {who}.")


def _to_treat(ally: Person, words: Words) -> int:
    return max(1, ally.track(words).harms)


@RULES.command("treat", Who("patient", among=_allies), _STRESS, like=ON_TURN)
def treat(step: Step, patient: Combatant, stress: str | None = None) -> None:
    """Healing or Counsel on an ally in Reach, at their Harms: 3 stress back, +3 for each Momentum."""
    who, ally = budget.actor(step), as_kind(patient, Person)
    if ally.id == who.id:
        raise Refusal("bad-target", "Treat is for an ally. `recover` gets one's own stress back.")
    _check_patient(step, who, ally)
    words = _worse(ally, stress)
    effort = rolls.effort_of(
        who,
        HEALERS_SKILL[words.track],
        _to_treat(ally, words),
        *budget.standard(step, who),
        doing=("treat",),
        other=ally,
    )
    _rally(step, f"{who} treats {ally}'s {words.stress}", effort, ally, words, TREATED)


class Tending(Contest, tag="conan.tending"):
    """Treating Harm: a pass suppresses 1, and each Momentum 1 more."""

    patient: str
    mental: bool = False

    def harms(self, state: State) -> int:
        who = state.combatants[self.patient]
        return (
            who.track(MIND if self.mental else BODY).harms
            if isinstance(who, Person)
            else as_kind(who, Thing).breaks_taken
        )

    def absorbs(self, state: State) -> int:
        return max(0, self.harms(state) - 1) if self.won else 0

    def conclude(self, step: Step, absorbed: int) -> None:
        who, mended = step.state.combatants[self.patient], min(self.harms(step.state), 1 + absorbed)
        if not self.won:
            return
        if isinstance(who, Person):
            words = MIND if self.mental else BODY
            track = who.track(words)
            who = step.update(
                who, **{words.track: track.but(harms=track.harms - mended, treated=track.treated + mended)}
            )
            step.say(f"{who} has {words.harmed(mended)} treated.")
            turns.set_out(step, who, who.out and who.beaten)
        elif isinstance(who, Thing):
            lethal = min(who.lethal, mended)
            who = step.update(
                who,
                lethal=who.lethal - lethal,
                non_lethal=who.non_lethal - mended + lethal,
                treated=who.treated + lethal,
            )
            step.say(f"{who} has {count(mended, 'Break')} patched.")
            turns.set_out(step, who, who.beaten)


def _harmed(context: Context) -> Iterable[Combatant]:
    return [
        who
        for who in context.state.present()
        if (who.body.harms + who.mind.harms if isinstance(who, Person) else as_kind(who, Thing).breaks_taken)
    ]


@RULES.command(
    "treat-harm",
    Who("patient", among=_harmed),
    Pick("kind", optional=True, offers=one_of("wounds", "trauma")),
    Who("healer", after="by", optional=True, ask=True, unsaid="On their own", among=budget.people),
    settles=True,
)
def treat_harm(step: Step, patient: Combatant, kind: str | None = None, healer: Combatant | None = None) -> None:
    """Once a day, test at the number of Harms to suppress 1, and 1 more for each Momentum. It uses no action."""
    doctor = as_kind(healer or patient, Person)
    if isinstance(patient, Person):
        untended = bool(patient.body.harms) and not (patient.body.tended and patient.mind.harms)
        words = BODY if kind == "wounds" or (kind is None and untended) else MIND
        track = patient.track(words)
        harms, tended, name = track.harms, track.tended, words.harms
        skill = (OWN_SKILL if doctor.id == patient.id else HEALERS_SKILL)[words.track]
        step.update(patient, **{words.track: track.but(tended=True)})
    else:
        thing = as_kind(patient, Thing)
        words, harms, tended, name, skill = BODY, thing.breaks_taken, thing.tended, "Breaks", "craft"
        step.update(thing, tended=True)
    if not harms:
        raise Refusal("no-change", f"{patient} has no untreated {name}.")
    if isinstance(patient, Person) and max(patient.body.harms, patient.mind.harms) >= DEAD_AT:
        step.refuse("unable", f"{patient} is {patient.fate()}, and past treating.")
    if tended:
        step.refuse("once-a-day", f"{patient}'s {name} have been tended today. `day` starts a new one.")
    effort = rolls.effort_of(doctor, skill, harms, doing=("treat-harm",), other=patient)
    contest.declare(
        step,
        Tending(
            title=f"{doctor} tends {patient}'s {name}", efforts=(effort,), patient=patient.id, mental=words is MIND
        ),
    )


class NewDay(Event):
    pass


@RULES.command("day", label="New day", group="Rulings", aside=True)
def day(step: Step) -> None:
    """Start a new day, on which Harm may be treated again, and abilities are fresh."""
    for who in step.state.present():
        if isinstance(who, Person):
            step.update(who, body=who.body.but(tended=False), mind=who.mind.but(tended=False), used={})
        else:
            step.update(who, tended=False)
    step.say("A new day begins.", "ruling")
    step.emit(NewDay())


def catch_breath(step: Step, who: Person) -> None:
    step.update(
        who,
        body=who.body.rested().but(ignored=False),
        mind=who.mind.rested().but(ignored=False),
        followers=who.followers
        and who.followers.but(body=who.followers.body.rested(), mind=who.followers.mind.rested()),
        attacks=tuple(weapon.but(dropped=False) for weapon in who.attacks),
        sacrificed=False,
        faced=(),
        footing=None,
    )


@RULES.on(SceneEnded)
def _rest(step: Step, _: SceneEnded) -> None:
    """All stress returns, except to the dead and the sunk; Harms, Fatigue and Despair stay."""
    for who in step.state.present():
        if who.out and who.fate() in ("dead", "sunk"):
            continue
        if isinstance(who, Person):
            catch_breath(step, who)
        elif isinstance(who, Thing):
            step.update(who, structure=who.max_structure)
