"""The group's Momentum, the GM's Doom, and paying from them or from Fortune."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.edges.events import Cancelled, RoundEnded, SceneEnded, SceneOpened
from encounter_tui.engine.files.layout import Layout
from encounter_tui.engine.params import Amount, Change, one_of
from encounter_tui.engine.specs import Count
from encounter_tui.engine.state import Combatant, Part, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.views.pieces import Meter
from encounter_tui.systems.conan.figures.people import Person

RULES = Chapter()
POOL_HOLDS = 6
NEMESIS_PAYS = 3
"""The Doom for each point of Fortune that it lacks."""


class Pools(Part, tag="conan.pools"):
    momentum: int = 0
    doom: int = 0
    given: tuple[str, ...] = ()
    """The pools that the file set. The others carry over from the scene before."""

    def veiled(self) -> "Pools":
        return self


class PoolKeys(Record):
    momentum: Annotated[int, Meta(ge=0, le=POOL_HOLDS)] | None = None
    """The heroes' Momentum at the start. If left out, it is 0, or carries over from the scene before."""
    doom: Count | None = None
    """Doom at the start. If left out, it is the heroes' total Fortune, or carries over from the scene before."""


@RULES.reads(PoolKeys)
def _read(layout: Layout, keys: PoolKeys) -> None:
    fortune = sum(who.fortune for who in layout.state.present() if isinstance(who, Person) and who.hero)
    given = tuple(name for name in ("momentum", "doom") if getattr(keys, name) is not None)
    layout.put(Pools(momentum=keys.momentum or 0, doom=fortune if keys.doom is None else keys.doom, given=given))


def move(step: Step, pool: str, by: int) -> str:
    """Moves a pool as far as it can go, and returns the before and after."""
    pools = step.state.part(Pools)
    before = pools.doom if pool == "doom" else pools.momentum
    after = before + by
    after = 0 if after < 0 else POOL_HOLDS if after > POOL_HOLDS and pool != "doom" else after
    if after != before:
        step.put(pools.but(doom=after) if pool == "doom" else pools.but(momentum=after))
    return _moved(pool, before, after)


@lru_cache(maxsize=256)
def _moved(pool: str, before: int, after: int) -> str:
    return f"{pool.title()} stays {before}" if after == before else f"{pool.title()} {before} → {after}"


def can_pay_doom(state: State, who: Combatant, cost: int) -> bool:
    return who.hero or state.part(Pools).doom >= cost


def pay_doom(step: Step, who: Combatant, cost: int, what: object) -> str:
    """A hero adds to Doom; a foe takes from it, and cannot if it is short."""
    if not cost:
        return "free"
    hero = who.hero
    if not hero and (doom := step.state.part(Pools).doom) < cost:
        step.refuse(
            "doom-short", f"{what} costs {cost} Doom, and the pool has {doom}. `doom +{cost - doom}` adds some."
        )
    return move(step, "doom", cost if hero else -cost)


def pay_pool(step: Step, who: Combatant, cost: int, what: str) -> str:
    """Heroes pay from the group's Momentum, and foes from Doom."""
    if not who.hero:
        return pay_doom(step, who, cost, what)
    momentum = step.state.part(Pools).momentum
    if momentum < cost:
        step.refuse("momentum-short", f"{what} needs {cost} Momentum from the pool, which has {momentum}.")
    return move(step, "momentum", -cost)


def pay_fortune(step: Step, who: Person, points: int = 1) -> str:
    who = step.fresh(who)
    if who.fortune < points and who.tier == "nemesis" and not who.hero:
        step.update(who, fortune=0)
        return pay_doom(step, who, NEMESIS_PAYS * (points - who.fortune), "A Nemesis's Fortune")
    if who.fortune < points:
        step.refuse(
            "fortune-short", f"That takes {points} Fortune, and {who} has {who.private(who.fortune, 'too little')}."
        )
    return f"Fortune {who.fortune} → {step.update(who, fortune=max(0, who.fortune - points)).fortune}"


def bank(step: Step, who: Combatant, momentum: int, *, several: bool = False) -> None:
    """What is left of a test's Momentum goes to the pool, or for a foe to Doom. `who` may be one of `several`."""
    if momentum <= 0:
        return
    pool, room = ("momentum", POOL_HOLDS - step.state.part(Pools).momentum) if who.hero else ("doom", momentum)
    moved = move(step, pool, momentum)
    step.tell(_banked, "dice", who, momentum, room, moved, several)


def _banked(who: Combatant, momentum: int, room: int, moved: str, several: bool) -> str:
    if not room:
        return f"The pool is full, so {momentum} is lost."
    lost = f", and {momentum - room} is lost" if momentum > room else ""
    banks = "Together they bank" if several and not who.hidden else f"{who} banks"
    return f"{banks} {min(room, momentum)}{lost}: {moved}."


def _ruling(step: Step, pool: str, amount: Change) -> None:
    now = getattr(step.state.part(Pools), pool)
    step.say(f"{move(step, pool, amount.of(now) - now)}.", "ruling")


_STEPS = Amount("amount", label="+N, -N or a new figure", offers=one_of("+1", "-1", "+2", "-2", "+3", "-3"))


@RULES.command("momentum", _STEPS, key="+", group="Rulings", aside=True)
def momentum(step: Step, amount: Change) -> None:
    """Change the group's Momentum."""
    _ruling(step, "momentum", amount)


@RULES.command("doom", _STEPS, key="$", group="Rulings", aside=True)
def doom(step: Step, amount: Change) -> None:
    """Change Doom."""
    _ruling(step, "doom", amount)


@RULES.on(RoundEnded)
@RULES.on(SceneEnded)
def _fade(step: Step, _: object) -> None:
    if step.state.part(Pools).momentum:
        step.say(f"The pool fades: {move(step, 'momentum', -1)}.", "dice")


@RULES.on(SceneOpened)
def _announce(step: Step, _: SceneOpened) -> None:
    pools = step.state.part(Pools)
    step.say(f"Momentum is {pools.momentum}, and Doom {pools.doom}.", "dice")


@RULES.on(Cancelled)
def _spill(step: Step, _: Cancelled) -> None:
    move(step, "momentum", 0)


@RULES.meter
def _meters(state: State) -> Iterable[Meter]:
    pools = state.part(Pools)
    yield Meter(label="Momentum", value=pools.momentum, maximum=POOL_HOLDS, tone="hero")
    yield Meter(label="Doom", value=pools.doom, tone="foe")


@RULES.projection
def _project(state: State) -> dict[str, int]:
    pools = state.part(Pools)
    return {"momentum": pools.momentum, "doom": pools.doom}
