"""A summoning: the villain's task, and the clock that it sets."""

from collections.abc import Iterable
from typing import Annotated, Any, Self

from encounter_tui.engine import zones
from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Refers
from encounter_tui.engine.core.cast import bring_in
from encounter_tui.engine.edges.events import RoundStarted
from encounter_tui.engine.files.layout import Layout
from encounter_tui.engine.names import exactly
from encounter_tui.engine.params import Amount, Change, Context, Number, one_of
from encounter_tui.engine.specs import Count, Label, Positive
from encounter_tui.engine.state import Part, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import count, listed
from encounter_tui.engine.views.pieces import Meter
from encounter_tui.engine.views.questions import Choice
from encounter_tui.procedures import triggers
from encounter_tui.systems.crom.actions.powers import spell_stake
from encounter_tui.systems.crom.dice import stakes
from encounter_tui.systems.crom.dice.tasks import Task, check_beside, only_if, simple
from encounter_tui.systems.crom.dice.throws import BURN, DICE, actor
from encounter_tui.systems.crom.figures import hits
from encounter_tui.systems.crom.figures.fighters import CAPTIVE, Fighter, acting, fighters, standing
from encounter_tui.systems.crom.figures.gear import answers_to
from encounter_tui.systems.crom.figures.gear import dice as dice_of

RULES = Chapter()
Someone = Annotated[Label, Refers("combatant")]


class Rite(Record):
    creature: Annotated[Label, Refers("combatants")]
    """Who is summoned. Give a name in the library, or in this file with `count = 0`."""
    needs: Positive = 20
    """The points at which the creature comes."""
    points: Count = 0
    """The points that were made before the scene opens."""
    zone: Annotated[str, Refers("zone")] | None = None
    """Where the summoners must be, and where the creature comes."""
    summoners: dict[Label, Positive]
    """Who can add points, with the dice that a point costs each, as in `{ "High priest" = 3 }`. The dice are spent as
    magic."""
    martyrs: tuple[Someone, ...] = ()
    """Those who may die to add points."""
    martyr_points: Count = 1
    """The points that a martyr's death adds."""
    victim: Someone | None = None
    """A captive, whose sacrifice adds `victim_points` and their fear."""
    victim_points: Count = 3
    """The points that the sacrifice adds, besides the victim's fear."""
    fear: Count = 1
    """The victim's fear in round 1."""
    fear_each_round: Count = 1
    """The fear that the victim gains as each later round starts."""
    sacrificer: Someone | None = None
    """The only one who may sacrifice the victim. If it is left out, any summoner may."""
    flee: bool = True
    """The summoners flee when the creature comes."""


class SummoningKeys(Record):
    summoning: Rite | None = None
    """A ritual that brings a creature when it has enough points. Everyone sees the points and the victim's fear."""


class Summoning(Part, tag="crom.summoning"):
    rite: Rite | None = None
    done: bool = False

    def veiled(self) -> Self:
        """The clock is in everyone's view, but not what it brings."""
        return self.but(rite=self.rite and self.rite.but(creature="", summoners={}, martyrs=(), sacrificer=None))


@RULES.reads(SummoningKeys)
def _read(layout: Layout, keys: SummoningKeys) -> None:
    if (rite := keys.summoning) is None:
        return
    with layout.at("summoning", "creature"):
        rite = rite.but(creature=triggers.stocked(layout, rite.creature))
    with layout.at("summoning", "zone"):
        rite = rite.but(zone=rite.zone and layout.zone(rite.zone))
    people = {
        "summoners": rite.summoners,
        "martyrs": rite.martyrs,
        "victim": [rite.victim],
        "sacrificer": [rite.sacrificer],
    }
    for key, names in people.items():
        for name in filter(None, names):
            with layout.at("summoning", key):
                exactly(name, triggers.group_names(layout), "combatant")
    if rite.points >= rite.needs:
        layout.problem(("summoning", "points"), f"The summoning is over at {rite.needs} points. Start it lower.")
    layout.put(Summoning(rite=rite))


def rite_now(state: State) -> Rite | None:
    summoning = state.part(Summoning)
    return None if summoning.done else summoning.rite


def _under_way(step: Step) -> Rite:
    if (rite := rite_now(step.state)) is None:
        raise Refusal("not-now", "No summoning is under way.")
    return rite


def cost_to(rite: Rite | None, who: Fighter | None) -> int | None:
    return (
        next((cost for name, cost in rite.summoners.items() if answers_to(who, [name])), None) if rite and who else None
    )


def _victim(state: State) -> Fighter | None:
    rite = rite_now(state)
    held = (who for who in fighters(state) if who.condition(CAPTIVE) and not who.away)
    return next((who for who in held if rite and rite.victim and answers_to(who, [rite.victim])), None)


def _advance(step: Step, points: int) -> None:
    rite = _under_way(step)
    reached = max(0, min(rite.needs, rite.points + points))
    step.put(Summoning(rite=rite.but(points=reached), done=reached == rite.needs))
    step.say(f"Summoning {rite.points} → {reached} of {rite.needs}.")
    if reached < rite.needs:
        return
    fleeing = [who for who in standing(step.state) if rite.flee and cost_to(rite, who)]
    creature = step.state.roster[rite.creature]
    (arrived,) = bring_in(step, creature.but(zone=rite.zone or creature.zone, hidden=False))
    if fleeing:
        step.say(f"{listed(fleeing)} {'flees' if len(fleeing) == 1 else 'flee'}.")
    for who in fleeing:
        zones.disengage(step, who)
        step.update(who, removed=True)
    step.emit(triggers.Deed(what="summoned", who=arrived, subject=rite.creature))


def _celebrant(step: Step) -> tuple[Fighter, Rite]:
    who, rite = actor(step), _under_way(step)
    if rite.zone:
        check_beside(step, who, "The summoning", rite.zone)
    return who, rite


class Points(Number):
    @property
    def typed(self) -> bool:
        """All that can be paid for is listed, so that a digit picks at once."""
        return False


def _points(context: Context) -> Iterable[tuple[str, str]]:
    state, who = context.state, acting(context.state)
    if who and (cost := cost_to(rite_now(state), who)):
        most = stakes.most(state, spell_stake(state, who)) // cost
        yield from ((str(points), f"for {dice_of(points * cost)}") for points in range(1, max(1, most) + 1))


@RULES.command(
    "summon",
    Points("points", low=1, high=100, offers=_points),
    key="B",
    settles=True,
    when=only_if(lambda state: cost_to(rite_now(state), acting(state)), "The one acting is summoning nothing."),
)
def summon(step: Step, points: int) -> None:
    """Add points to the summoning. Their dice are spent as magic."""
    who, rite = _celebrant(step)
    owed = points * (cost_to(rite, who) or 0)
    stakes.commit(step, spell_stake(step.state, who), owed)
    step.say(f"{who} chants for {count(points, 'point')}{hits.changed(who, step.fresh(who))}.", "action")
    hits.check_fall(step, who)
    _advance(step, points)


def _may_die(state: State) -> bool:
    rite, who = rite_now(state), acting(state)
    return bool(rite and who and answers_to(who, rite.martyrs))


@RULES.command(
    "martyr", key="F", label="Die for it", settles=True, when=only_if(_may_die, "The one acting is no martyr.")
)
def martyr(step: Step) -> None:
    """Have a priest die for the summoning."""
    who, rite = _celebrant(step)
    step.say(f"{who} dies for the summoning.", "action")
    hits.kill(step, who)
    _advance(step, rite.martyr_points)


class Sacrificing(Task, tag="crom.sacrificing"):
    def succeed(self, step: Step, who: Fighter) -> None:
        if (rite := rite_now(step.state)) and (victim := _victim(step.state)):
            hits.kill(step, victim)
            _advance(step, rite.victim_points + rite.fear)


def may_sacrifice(state: State, who: Fighter | None = None) -> bool:
    rite, who = rite_now(state), who or acting(state)
    if not (rite and who and _victim(state)):
        return False
    return answers_to(who, [rite.sacrificer] if rite.sacrificer else rite.summoners)


@RULES.command(
    "sacrifice",
    DICE,
    BURN,
    key="K",
    settles=True,
    when=only_if(may_sacrifice, "The one acting has no victim to offer."),
)
def sacrifice(step: Step, dice: int | None = None, burn: int = 0) -> None:
    """Sacrifice the summoning's victim, for its points and their fear: a Simple action."""
    who, rite = _celebrant(step)
    if victim := _victim(step.state):
        check_beside(step, who, victim, victim.zone)
        worth = count(rite.victim_points + rite.fear, "point")
        simple(step, who, Sacrificing, f"sacrifice {victim} for {worth}", victim.id, dice, burn)


@RULES.command(
    "summoning",
    Amount("points", label="+N, -N or a new figure", offers=one_of("+1", "-1")),
    group="Rulings",
    aside=True,
    when=lambda state: None if rite_now(state) else "No summoning is under way.",
)
def summoning(step: Step, points: Change) -> None:
    """Move the summoning's clock."""
    now, at = _under_way(step).points, len(step.entries)
    _advance(step, points.of(now) - now)
    step.relabel(at, "ruling")


@RULES.on(RoundStarted)
def _frighten(step: Step, _: RoundStarted) -> None:
    if step.state.round > 1 and (rite := rite_now(step.state)) and (victim := _victim(step.state)):
        step.put(Summoning(rite=rite.but(fear=rite.fear + rite.fear_each_round)))
        step.say(f"{victim}'s fear {rite.fear} → {rite.fear + rite.fear_each_round}.", "dice")


@RULES.offer
def _offer(state: State) -> Iterable[Choice]:
    rite = rite_now(state)
    if rite and (cost := cost_to(rite, acting(state))):
        yield Choice(label="Summon", line="summon", key="B", detail=f"{cost} dice a point", asks=True)
    if rite and _may_die(state):
        yield Choice(label="Die for it", line="martyr", key="F", detail=f"+{rite.martyr_points}")
    if rite and may_sacrifice(state):
        yield Choice(label="Sacrifice", line="sacrifice", key="K", detail=f"+{rite.victim_points + rite.fear}")


@RULES.meter
def _clock(state: State) -> Iterable[Meter]:
    if rite := state.part(Summoning).rite:
        yield Meter(label="Summoning", value=rite.points, maximum=rite.needs, tone="foe")
        if _victim(state):
            yield Meter(label="Fear", value=rite.fear, tone="warn")


@RULES.projection
def _project(state: State) -> dict[str, Any]:
    rite = state.part(Summoning).rite
    return {"summoning": rite and rite.points, "fear": rite.fear if rite and rite.victim else None}
