"""An ambush: a struggle for the first round."""

from collections.abc import Iterable

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.params import Pick, Who, one_of
from encounter_tui.engine.state import Combatant, Part, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.conan.actions import exploit
from encounter_tui.systems.conan.checks import contest
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.dice import rolls
from encounter_tui.systems.conan.figures import budget, pools
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.sheet.skills import SKILLS

RULES = Chapter()
SEIZING_DOOM = 2


class Ambush(Part, tag="conan.ambush"):
    round: int = 0
    first: str = "heroes"
    """The side that acts first in that round."""
    foiled_by: str | None = None
    """The leader of the targets, who may yet buy the edge."""

    def veiled(self) -> "Ambush":
        return self


def leading_side(state: State) -> str:
    ambush = state.part(Ambush)
    return ambush.first if ambush.round == state.round else "heroes"


def _give_edge(step: Step, leader: Combatant) -> None:
    step.put(Ambush(round=step.state.round, first=leader.side))
    step.say(f"The {leader.side} act first, each with the benefit of Exploit.")
    for who in step.state.able():
        if who.side == leader.side and isinstance(who, Person):
            exploit.give_edge(step, who, 0, None)


class Surprise(Contest, tag="conan.surprise"):
    def verdict(self, state: State) -> str:
        return "The ambush is sprung." if self.won else "The ambush fails."

    def conclude(self, step: Step, absorbed: int) -> None:
        if self.won:
            _give_edge(step, self.actor(step.state))
        else:
            step.put(Ambush(round=step.state.round, foiled_by=self.efforts[1].who))


@RULES.command(
    "surprise",
    Who("ambusher", among=budget.people, label="who leads the ambush"),
    Who(
        "target",
        among=lambda c: (who for who in budget.people(c) if who.side != c.args["ambusher"].side),
        label="who leads its targets",
    ),
    Pick("skill", after="with", optional=True, offers=one_of(*SKILLS)),
    Pick("wariness", after="against", optional=True, offers=one_of(*SKILLS)),
    group="Turns",
    settles=True,
)
def surprise(
    step: Step, ambusher: Combatant, target: Combatant, skill: str = "stealth", wariness: str = "observation"
) -> None:
    """A struggle, Stealth against Observation. Ambushers who win act first, each with the benefit of Exploit."""
    if ambusher.side == target.side:
        raise Refusal("bad-target", f"{ambusher} and {target} are on one side. Name a leader for each.")
    if step.state.acted:
        step.refuse("too-late", "Surprise is settled before the round's first turn.")
    efforts = (
        rolls.effort_of(as_kind(ambusher, Person), skill),
        rolls.effort_of(as_kind(target, Person), wariness, doing=("surprised",)),
    )
    contest.declare(step, Surprise(title=f"{ambusher} leads an ambush on {target}", efforts=efforts))


def _foiler(state: State) -> Combatant | None:
    ambush = state.part(Ambush)
    return (
        state.combatants[ambush.foiled_by]
        if ambush.foiled_by and ambush.round == state.round and not state.acted
        else None
    )


@RULES.command(
    "seize",
    Pick("pool", offers=one_of("fortune", "doom")),
    Who("who", after="for", optional=True),
    group="Turns",
    when=lambda state: None if _foiler(state) else "No ambush has just failed.",
    settles=True,
    players=True,
)
def seize(step: Step, pool: str, who: Combatant | None = None) -> None:
    """After a failed ambush, its targets buy the same edge for 1 Fortune or 2 Doom."""
    leader = _foiler(step.state)
    assert leader
    payer = as_kind(who or leader, Person)
    step.on_behalf(payer)
    if payer.side != leader.side:
        raise Refusal("not-an-ally", f"{payer} was no target of the ambush.")
    paid = (
        pools.pay_fortune(step, payer)
        if pool == "fortune"
        else pools.pay_doom(step, payer, SEIZING_DOOM, "Turning the ambush")
    )
    step.say(f"{payer} turns the ambush: {paid}.", "action")
    _give_edge(step, leader)


@RULES.offer
def _before_the_fight(state: State) -> Iterable[Choice]:
    if _foiler(state):
        yield Choice(label="Turn the ambush", line="seize", key="g", asks=True, detail="1 Fortune or 2 Doom")
    elif (
        state.round == 1
        and not state.acted
        and not state.part(Ambush).round
        and any(who.side == "foes" for who in state.able())
    ):
        yield Choice(label="Surprise", line="surprise", key="g", asks=True)
