"""Simple and Difficult actions: a total to reach on special dice."""

from collections.abc import Callable, Iterable

from encounter_tui.engine import conditions, turns
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core.arguments import Each
from encounter_tui.engine.edges.events import Relieved
from encounter_tui.engine.params import Context, Pick, Where, Who, one_of
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import gm_only, percent
from encounter_tui.procedures.triggers import Deed
from encounter_tui.systems.crom import house
from encounter_tui.systems.crom.dice import odds, stakes
from encounter_tui.systems.crom.dice.stakes import Stake
from encounter_tui.systems.crom.dice.throws import ACTION, BURN, DICE, Throw, actor, begin
from encounter_tui.systems.crom.figures import hits
from encounter_tui.systems.crom.figures.fighters import ASLEEP, CAPTIVE, Fighter, acting, fighters
from encounter_tui.systems.crom.terrain import ground, watch

RULES = Chapter()


class Task(Throw, tag="crom.task"):
    goal: int
    deed: str
    """What is tried, such as `free Conan`."""
    subject: str = ""
    """The id or name of what it is done to."""

    def title(self, state: State) -> str:
        return f"{self.stakes[0].fighter(state)} tries to {self.deed}"

    def concerns(self, id: str) -> bool:
        return id == self.subject or super().concerns(id)

    def terms(self, state: State) -> tuple[str, ...]:
        return (f"A total of {self.goal} is needed.",)

    def succeed(self, step: Step, who: Fighter) -> None:
        pass

    def resolve(self, step: Step) -> None:
        stake = self.stakes[0]
        made = (stake.total or 0) >= self.goal
        step.explain(f"{stake.fighter(step.state)}: {stake.shown}", *self.terms(step.state))
        said = f"{stake.total} against {self.goal}: {'success' if made else 'failure'}."
        step.say(gm_only(said) if stake.fighter(step.state).hidden else said)
        if made:
            self.succeed(step, stake.fighter(step.state))

    def odds(self, state: State) -> tuple[str, ...]:
        return (goal_odds(state, self.stakes[0], self.goal, f"Reaches {self.goal}"),)


def goal_odds(state: State, stake: Stake, goal: int, said: str) -> str:
    if stake.committed:
        return f"{said}: {percent(odds.at_least(goal, stake.dice, stake.sure))}."
    numbers = range(not stake.sure, stakes.most(state, stake) + 1)
    return f"{said} with {odds.by_dice(numbers, lambda number: odds.at_least(goal, number, stake.sure))}"


def simple(
    step: Step, who: Fighter, kind: Callable[..., Task], deed: str, subject: str, dice: int | None, burn: int
) -> None:
    """Opens a Simple action."""
    goal = house.SIMPLE.number(step.state)
    begin(step, kind(stakes=(Stake(who=who.id, use="special"),), goal=goal, deed=deed, subject=subject), dice, burn)


def check_beside(step: Step, who: Fighter, what: object, zone: str | None) -> None:
    if not ground.is_at(step.state, who, zone):
        step.refuse("out-of-reach", f"{what} is in {zone}, and {who} in {who.zone}. `move` there first.")


def only_if(there: Callable[[State], object], otherwise: str) -> Callable[[State], str | None]:
    """For the `when` of an action that needs something to act on."""
    return lambda state: turns.needs_turn(state) or (None if there(state) else otherwise)


def nearest_first(state: State, people: Iterable[Fighter]) -> list[Fighter]:
    """Those in the zone of whoever is acting; or, if there are none, all."""
    who, every = acting(state), list(people)
    return [each for each in every if who and ground.is_at(state, who, each.zone)] or every


@RULES.command(
    "test",
    Pick("level", offers=one_of("simple", "difficult")),
    DICE,
    BURN,
    key="k",
    label="Action",
    when=turns.needs_turn,
    like=ACTION,
)
def test(step: Step, level: str, dice: int | None = None, burn: int = 0) -> None:
    """Try any Simple or Difficult action on special dice. What comes of it is for the GM to say."""
    stake, goal = Stake(who=actor(step).id, use="special"), house.SIMPLE if level == "simple" else house.DIFFICULT
    begin(step, Task(stakes=(stake,), goal=goal.number(step.state), deed=f"do something {level.title()}"), dice, burn)


def _with(state: State, condition: str) -> list[Fighter]:
    return [who for who in fighters(state) if who.condition(condition) and not who.away]


class Freeing(Task, tag="crom.freeing"):
    def succeed(self, step: Step, who: Fighter) -> None:
        release(step, step.state.get(self.subject, Fighter), who)


def release(step: Step, captive: Fighter, by: Fighter | None = None) -> None:
    if not captive.condition(CAPTIVE):
        return
    kept = tuple(each for each in captive.conditions if each.name != CAPTIVE)
    _loose(step, step.update(captive, conditions=kept), by)


@RULES.on(Relieved)
def _unbind(step: Step, event: Relieved) -> None:
    """Captivity that is lifted, or runs out, ends as any other does."""
    if event.condition == CAPTIVE and isinstance(event.who, Fighter):
        _loose(step, step.update(event.who, away=False))


def _loose(step: Step, captive: Fighter, by: Fighter | None = None) -> None:
    captive = step.update(captive, out=False)
    step.say(f"{captive} is free{', and acts next round' if step.state.acted else ''}.")
    if not captive.pool:
        hits.restore(step, captive, 1 + max(0, captive.missing - captive.toughness - captive.most), "Freed")
    watch.join(step, captive)
    step.emit(Deed(what="freed", who=step.fresh(captive), by=by))


@RULES.command(
    "free",
    Who("captive", among=lambda context: nearest_first(context.state, _with(context.state, CAPTIVE))),
    DICE,
    BURN,
    key="v",
    when=only_if(lambda state: _with(state, CAPTIVE), "Nobody here is a captive."),
    like=ACTION,
)
def free(step: Step, captive: Fighter, dice: int | None = None, burn: int = 0) -> None:
    """Free a captive, who acts next round: a Simple action."""
    who = actor(step)
    if captive.away or not captive.condition(CAPTIVE):
        raise Refusal("bad-target", f"{captive} is not held captive here.")
    check_beside(step, who, captive, captive.zone)
    simple(step, who, Freeing, f"free {captive}", captive.id, dice, burn)


@RULES.command("release", Each("who", among=lambda context: _with(context.state, CAPTIVE)), group="Rulings", aside=True)
def release_(step: Step, who: Fighter) -> None:
    """Let a captive go, with no roll."""
    if not who.condition(CAPTIVE):
        raise Refusal("no-change", f"{who} is no captive.")
    release(step, step.update(who, away=False))


class Waking(Task, tag="crom.waking"):
    def succeed(self, step: Step, who: Fighter) -> None:
        conditions.lift(step, step.state.combatants[self.subject], ASLEEP)


@RULES.command(
    "wake",
    Who("sleeper", among=lambda context: nearest_first(context.state, _with(context.state, ASLEEP))),
    DICE,
    BURN,
    key="w",
    when=only_if(lambda state: _with(state, ASLEEP), "Nobody is asleep."),
    like=ACTION,
)
def wake(step: Step, sleeper: Fighter, dice: int | None = None, burn: int = 0) -> None:
    """Wake a sleeper: a Simple action."""
    who = actor(step)
    if not sleeper.condition(ASLEEP):
        raise Refusal("bad-target", f"{sleeper} is not asleep.")
    check_beside(step, who, sleeper, sleeper.zone)
    simple(step, who, Waking, f"wake {sleeper}", sleeper.id, dice, burn)


class Unlocking(Task, tag="crom.unlocking"):
    def succeed(self, step: Step, who: Fighter) -> None:
        ground.set_door(step, self.subject, "open")
        step.say(f"{self.subject} is open.")
        step.emit(Deed(what="unlocked", who=who, subject=self.subject))


def _locked(state: State) -> list[str]:
    return [name for name in state.zones if ground.ground(state, name).door == "locked"]


def _locks(context: Context) -> list[str]:
    state, who = context.state, acting(context.state)
    return [name for name in _locked(state) if who and ground.beside(state, who, name)] or _locked(state)


@RULES.command(
    "unlock",
    Where("zone", offers=_locks),
    DICE,
    BURN,
    key="o",
    when=only_if(_locked, "Nothing is locked."),
    like=ACTION,
)
def unlock(step: Step, zone: str, dice: int | None = None, burn: int = 0) -> None:
    """Break the lock of this zone or the next: a Simple action."""
    who = actor(step)
    if zone not in _locked(step.state):
        raise Refusal("bad-target", f"{zone} is not locked.")
    if not ground.beside(step.state, who, zone):
        step.refuse("out-of-reach", f"{who} is in {who.zone}, which is not beside {zone}.")
    simple(step, who, Unlocking, f"break the lock of {zone}", zone, dice, burn)
