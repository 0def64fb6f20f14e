"""Standing by an ally who is about to fall, and taking a blow in an ally's place where the side loses less by it."""

from operator import truediv

from encounter_tui.engine.dice.sums import Reasons
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.systems.conan.actions import movement, reactions
from encounter_tui.systems.conan.actions.attacks import Attack
from encounter_tui.systems.conan.checks import reacting
from encounter_tui.systems.conan.damage import prospects
from encounter_tui.systems.conan.damage.hits import hit_of
from encounter_tui.systems.conan.dice import chances
from encounter_tui.systems.conan.dice.chances import Margins
from encounter_tui.systems.conan.dice.rolls import Effort
from encounter_tui.systems.conan.figures.people import OUT_AT, Person, Track
from encounter_tui.systems.conan.tactics import gifts, judging, worth

USED = "Protect"


def _tottering(who: Person, track: Track) -> bool:
    """One more Harm of that kind would put them out."""
    return track.harms + 1 >= OUT_AT[who.tier] and not who.behind


def _hard_pressed(who: Person) -> bool:
    return who.tier in ("hero", "nemesis") and _tottering(who, who.body)


def stand_by(step: Step, who: Person) -> bool:
    """With the Free move, steps up to a hero or a Nemesis in the same melee whom one more Wound would put out."""
    everyone = step.state.combatants
    for near in who.reach:
        for id in everyone[near].reach:
            if id == who.id or id in who.reach or type(ward := everyone[id]) is not Person:
                continue
            if ward.side == who.side and ward.body.harms > who.body.harms and _hard_pressed(ward) and _free(who):
                movement.start_move(step, who, ward)
                return True
    return False


def _free(who: Person) -> bool:
    able = not (reacting.cannot_react(who) or who.slowed or who.hidden) and who.rating("parry") is not None
    return able and "move" not in who.spent.free


def step_in(step: Step, frame: Attack, ward: Person) -> bool:
    """Has the ally Protect who saves most by it, if any does. Should that fail, the ward can still Defend."""
    state, best, most, unaided = step.state, None, 0.0, None
    for who in frame.protectors(state):
        if who.hidden or (_hard_pressed(who) and not _hard_pressed(ward)):
            continue
        effort = frame.met_by(state, who, protecting=True)
        if not judging.could_meet(state, who, effort):
            continue
        if unaided is None:
            unaided = _unaided(state, frame, ward)
        if (saved := _saved(state, frame, who, effort, unaided)) > most:
            best, most = who, saved
    if best:
        reactions.protect(step, best)
        gifts.note(step, best, USED)
    return best is not None


def _price(who: Person, less: Reasons) -> float:
    return worth.PRICES["doom"] * reacting.reaction_cost(who.reactions, less)


def _to_pass(own: Margins | None) -> float:
    return truediv(*chances.passing(own)) if own else 0


def _to_win(own: Margins | None, theirs: Margins | None, ties: bool) -> float:
    return truediv(*chances.winning(own, theirs, ties)) if own and theirs else 0


def _loss(state: State, frame: Attack, who: Person) -> float:
    """What the side loses if the attack hits this one."""
    blow = frame.but(winner=0, target=who.id).blow_owed(state)
    if blow is None or blow.weapon.damage is None:
        return 0
    loss = worth.of_hit(hit_of(state, blow))
    if not _tottering(who, who.track(blow.words)):
        return loss
    return loss + float(prospects.to_harm(state, blow) or 0) * judging.strength(who, state.round)


def _unaided(state: State, frame: Attack, ward: Person) -> float:
    attacking = chances.margins(state, attack := frame.efforts[0])
    if reacting.cannot_react(ward) or not judging.could_meet(state, ward, defence := frame.met_by(state, ward)):
        return _to_pass(attacking) * _loss(state, frame, ward)
    struck = _to_win(attacking, chances.margins(state, defence), chances.takes_ties(state, attack, defence))
    return _price(ward, reacting.discounts(state, defence)) + struck * _loss(state, frame, ward)


def _saved(state: State, frame: Attack, who: Person, effort: Effort, unaided: float) -> float:
    passes = _to_pass(protecting := chances.margins(state, effort))
    if (saved := passes * unaided - _price(who, reacting.discounts(state, effort))) <= 0:
        return 0
    attacking = chances.margins(state, attack := frame.turned_on(who))
    wins = _to_win(attacking, protecting, chances.takes_ties(state, attack, effort))
    # The struggle's odds include the times that the protector fails, and then the blow is not theirs.
    return saved - (wins - (1 - passes) * _to_pass(attacking)) * _loss(state, frame, who)
