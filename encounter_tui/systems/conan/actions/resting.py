"""What the GM's `heal` gives back, and what a night's rest or the time between adventures does (house)."""

from collections.abc import Sequence
from functools import partial

from encounter_tui.engine import turns
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.state import Combatant, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import count
from encounter_tui.systems.conan.actions import healing
from encounter_tui.systems.conan.damage import harm
from encounter_tui.systems.conan.figures import openings, pools
from encounter_tui.systems.conan.figures.people import BODY, DEAD_AT, MIND, Person, Words
from encounter_tui.systems.conan.figures.pools import Pools
from encounter_tui.systems.conan.figures.things import Thing

HEALS = ("vigor", "resolve", "wounds", "trauma", "fatigue", "despair")
RESTS = {
    "day": "all stress, 1 Fatigue and 1 Despair; a new day begins",
    "adventure": "all stress, Harm, Fatigue, Despair and Fortune; the pools start afresh",
}


def heal(step: Step, who: Combatant, amount: int | None, kind: str | None) -> None:
    """A ship or an object gets Structure back, or with `wounds` loses Breaks."""
    if isinstance(who, Thing):
        _repair(step, who, amount, kind or "vigor")
        return
    person, at = as_kind(who, Person), HEALS.index(kind or "vigor")
    words = MIND if at % 2 else BODY
    if person.body.harms >= DEAD_AT:
        step.refuse("unable", f"{who} is dead.")
    if not (_restore, _mend, _refresh)[at // 2](step, person, words, amount):
        raise Refusal("no-change", f"{who} has no {HEALS[at].title()} to heal.")


def _share(amount: int | None, lost: int) -> int:
    return lost if amount is None else min(amount, lost)


def _restore(step: Step, who: Person, words: Words, amount: int | None) -> bool:
    track, mob = who.front(words), who.followers
    if track.missing == 0:
        return False
    if mob and mob.mob and mob.count and track.stress is not None:
        after = track.stress + _share(amount, track.missing or 0)
        step.update(who, followers=mob.but(**{words.track: track.but(stress=after)}))
        step.say(f"{who} recovers{who.private(f': {words.stress} {track.stress} → {after}')}.")
    else:
        harm.restore(step, who, words, amount)
    return True


def _mend(step: Step, who: Person, words: Words, amount: int | None) -> bool:
    """Untreated Harms go first."""
    track = who.track(words)
    if not (mended := _share(amount, track.harms + track.treated)):
        return False
    fresh = min(mended, track.harms)
    after = step.update(
        who, **{words.track: track.but(harms=track.harms - fresh, treated=track.treated - mended + fresh)}
    )
    step.say(f"{who} is healed of {words.harmed(mended)}.")
    if who.beaten and not after.beaten:
        turns.set_out(step, after, False)
    return True


def _refresh(step: Step, who: Person, words: Words, amount: int | None) -> bool:
    if eased := _share(amount, who.track(words).worn):
        harm.wear(step, who, words, -eased)
    return bool(eased)


def _repair(step: Step, thing: Thing, amount: int | None, kind: str) -> None:
    if kind == "vigor" and (back := _share(amount, thing.max_structure - thing.structure)):
        after = step.update(thing, structure=thing.structure + back)
        step.say(f"{thing} is repaired{thing.private(f': Structure {thing.structure} → {after.structure}')}.")
    elif kind == "wounds" and (mended := _share(amount, thing.breaks_taken + thing.treated)):
        lethal = min(mended, thing.lethal)
        slight = min(mended - lethal, thing.non_lethal)
        treated = thing.treated - (mended - lethal - slight)
        after = step.update(thing, lethal=thing.lethal - lethal, non_lethal=thing.non_lethal - slight, treated=treated)
        step.say(f"{thing} has {count(mended, 'Break')} repaired.")
        if thing.beaten and not after.beaten:
            turns.set_out(step, after, False)
    else:
        raise Refusal("no-change", f"{thing} has nothing of that kind to repair.")


def rest(step: Step, heroes: Sequence[Combatant], *, long: bool) -> None:
    healing.day(step)
    openings.lapse(step)
    for who in heroes:
        if isinstance(who, Person):
            _rest(step, who, long)
        elif who.fate() != "sunk":
            for kind in ("wounds", "vigor") if long else ("vigor",):
                step.attempt(partial(heal, who=step.fresh(who), amount=None, kind=kind))
    if long:
        now = step.state.part(Pools)
        fortune = sum(who.fortune for who in step.state.present() if isinstance(who, Person) and who.hero)
        momentum, doom = pools.move(step, "momentum", -now.momentum), pools.move(step, "doom", fortune - now.doom)
        step.say(f"{momentum}. {doom}.")


def _rest(step: Step, who: Person, long: bool) -> None:
    for words in (BODY, MIND):
        _refresh(step, step.fresh(who), words, None if long else 1)
        if long and who.track(words).harms < DEAD_AT:
            _mend(step, step.fresh(who), words, None)
        if step.fresh(who).track(words).missing:
            harm.restore(step, who, words, None)
    healing.catch_breath(step, step.fresh(who))
    if long and who.fortune != who.full_fortune:
        step.update(who, fortune=who.full_fortune)
        step.say(f"{who}: Fortune {who.fortune} → {who.full_fortune}.")
