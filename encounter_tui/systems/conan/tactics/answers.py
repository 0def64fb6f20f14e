"""What the tactics do inside an open action: react, buy dice and spend.

Asked twice at one point, they do nothing the second time.
"""

from functools import partial

from encounter_tui.engine.dice.sums import total
from encounter_tui.engine.state import Combatant, Frame, State
from encounter_tui.engine.step import Step
from encounter_tui.systems.conan.abilities import taking
from encounter_tui.systems.conan.actions import attacks, reactions
from encounter_tui.systems.conan.actions.attacks import Attack
from encounter_tui.systems.conan.checks import contest, offering, paying, reacting
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.checks.standing import Provoking
from encounter_tui.systems.conan.damage import harm
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.damage.hits import PENETRATION, hit_of
from encounter_tui.systems.conan.dice import rolls
from encounter_tui.systems.conan.dice.terms import difficulty_of, terms_of
from encounter_tui.systems.conan.figures import bearing
from encounter_tui.systems.conan.figures.people import BODY, OUT_AT, Person
from encounter_tui.systems.conan.figures.pools import Pools
from encounter_tui.systems.conan.groups.testing import GroupTest
from encounter_tui.systems.conan.scenes.chases import Running
from encounter_tui.systems.conan.sheet.condition_names import PRONE
from encounter_tui.systems.conan.sheet.qualities import KNOCKDOWN, VOLLEY
from encounter_tui.systems.conan.ships import marines
from encounter_tui.systems.conan.ships.marines import Broadside
from encounter_tui.systems.conan.sorcery.casting import Cast
from encounter_tui.systems.conan.spending import after_damage, bonus, spend
from encounter_tui.systems.conan.tactics import arms, gifts, judging, spells
from encounter_tui.systems.conan.tactics.gifts import Sides
from encounter_tui.systems.conan.tactics.judging import DEAREST_REACTION, DOOM_KEPT, could_meet, worth_reacting
from encounter_tui.systems.conan.tactics.ploys import chasing, protecting

DICE_BOUGHT = {"minion": 1, "toughened": 1, "nemesis": 2, "hero": 2}
SHIP_BUYS = 2
MOST_FROM_POOL = 3
"""For the damage of one blow."""


def answer(step: Step, sides: Sides) -> None:
    """Makes the choices that the open question gives to these sides."""
    if not bearing.survey(step.state):
        _plainly(step, step.state.stack[-1], sides)
        return
    gifts.in_an_action(step, sides)
    before = step.state
    _plainly(step, before.stack[-1], sides)
    # Dice bought, a Defend or more damage may have made another worth its cost.
    if step.state is not before:
        gifts.in_an_action(step, sides)


def _plainly(step: Step, frame: Frame, sides: Sides) -> None:
    if type(frame) is not Attack and not isinstance(frame, Contest):
        if isinstance(frame, Provoking):
            _retaliate(step, frame, sides)
    elif type(frame) is GroupTest and not frame.judged:
        _buy_one_each(step, frame, sides)
    elif not frame.judged:
        if not (frame.provoker and _retaliate(step, frame, sides)) and not frame.efforts[0].leader.given:
            _before_the_roll(step, frame, sides)
    elif type(frame) is Cast and frame.won:
        if isinstance(caster := frame.actor(step.state), Person) and caster.side in sides:
            spells.buy(step, caster)
        if (frame := contest.current(step)).blow and frame.blow.rolled:
            _on_damage(step, frame, frame.blow, sides)
    elif frame.blow and frame.blow.rolled:
        _on_damage(step, frame, frame.blow, sides)
    elif frame.tie and not frame.tiebroken and "foes" in sides and step.state.part(Pools).doom:
        bonus.tiebreak(step)


def _retaliate(step: Step, frame: Provoking, sides: Sides) -> bool:
    state = step.state
    if not (frame.provoker and state.combatants[frame.provoker].able):
        return False
    for who in reacting.retaliators(state, frame.provoker, frame.retaliated):
        if who.side in sides and worth_reacting(state, who, reacting.to_retaliate(state, who)):
            weapon = arms.at_hand(who)
            if weapon:
                reactions.retaliate(step, who, weapon.name)
                return True
    return False


def _spare(state: State, who: Combatant) -> int:
    pools = state.part(Pools)
    return pools.momentum if who.hero else pools.doom - DOOM_KEPT if pools.doom > DOOM_KEPT else 0


def _before_the_roll(step: Step, frame: Contest, sides: Sides) -> None:
    state = step.state
    who = state.combatants[frame.efforts[0].who]
    if who.side in sides and who.able:
        _buy_dice(step, frame, 0, who)
    if type(frame) is Attack or type(frame) is Broadside:
        if len(frame.efforts) == 1 and (target := state.combatants[frame.target]).side in sides:
            _meet(step, frame, who, target)
    elif type(frame) is Running:
        chasing.help_out(step, step.top(Running, ""), sides)
        if (pursuer := state.combatants[frame.efforts[1].who]).side in sides:
            _buy_dice(step, contest.current(step), 1, pursuer)
    elif type(frame) is Cast:
        spells.counter(step, frame, sides, DEAREST_REACTION)


def _meet(step: Step, frame: Attack | Broadside, attacker: Combatant, target: Combatant) -> None:
    if (len(target.reach) > (attacker.id in target.reach) and _protect(step, target)) or reacting.cannot_react(target):
        return
    state = step.state
    if isinstance(frame, Attack):
        if isinstance(target, Person):
            _defend(step, frame, target)
    elif worth_reacting(state, target) and (helm := frame.reaction(state)) and helm[1].leader.skill_in(state):
        marines.evade(step)


def _protect(step: Step, ward: Combatant) -> bool:
    frame = step.state.frame
    return type(frame) is Attack and type(ward) is Person and protecting.step_in(step, frame, ward)


def _defend(step: Step, frame: Attack, who: Person) -> None:
    """In the usual way, unless an ability gives a better."""
    state = step.state
    plain = frame.met_by(state, who)
    less = reacting.discounts(state, plain)
    usual = worth_reacting(state, who, less) and who.rating(plain.leader.skill) is not None
    if not (bearing.survey(state) and _defend_better(step, who, plain, usual=usual)) and usual:
        reactions.oppose(step, step.top(Attack, ""), plain, "Defends", less)


def _defend_better(step: Step, who: Person, plain: rolls.Effort, *, usual: bool) -> bool:
    state = step.state
    uses = gifts.among(state, offering.of_defence(state, plain), (who.side,))
    if not (uses := [use for use in uses if could_meet(state, who, plain.with_row(use.row))]):
        return False
    best, most = None, judging.value(step, who, reactions.defend if usual else None, kept=0)
    for use in uses:
        value = judging.value(step, who, partial(taking.take, use=use), kept=0)
        if value is not None and (most is None or value > most):
            best, most = use, value
    return best is not None and gifts.take(step, best)


def _buy_dice(step: Step, frame: Contest, at: int, who: Combatant) -> None:
    effort = frame.efforts[at]
    minion, had = type(who) is Person and who.tier == "minion", dict(effort.bonus) if effort.bonus else ()
    if effort.fortune or effort.leader.given or rolls.BOUGHT in had or (minion and who.headcount()[0] > 1):
        return
    spare = _spare(step.state, who)
    if not (spare or who.hero or (type(who) is Person and (who.loads or who.fortune))):
        return
    terms = terms_of(step.state, effort)
    hard = total(terms.difficulty) > 1
    if terms.room <= 0 or (minion and not hard):
        return
    if type(frame) is Attack and type(who) is Person:
        loaded = who.loads and frame.weapon.has(VOLLEY) and "Volley" not in had
        if loaded and not any(map(paying.is_volley, effort.taken)):
            attacks.loose_a_volley(step, frame, who)
            frame, terms = contest.current(step), terms.but(room=terms.room - 1)
        # The last point is kept for Harm.
        if terms.room and who.fortune > 1 and _is_a_nemesis(step.state.combatants[effort.other or ""]):
            bonus.purchase(step, frame, at, 1, "fortune", terms)
            frame, terms = contest.current(step), terms.but(room=terms.room - 1)
    elif not (hard or type(frame) in (Broadside, Running) or (type(frame) is Cast and frame.spell.hostile)):
        return
    most = DICE_BOUGHT[who.tier] if type(who) is Person else SHIP_BUYS
    if dice := spare and min(most, -(-terms.room // terms.per_point), spare):
        bonus.purchase(step, frame, at, dice, "momentum", terms)
    elif terms.room and who.hero and hard:
        bonus.purchase(step, frame, at, 1, "doom", terms)


def _is_a_nemesis(who: Combatant) -> bool:
    return type(who) is Person and who.tier == "nemesis"


def _buy_one_each(step: Step, frame: GroupTest, sides: Sides) -> None:
    """A hero or a Nemesis buys one die for a group's test at D2 or more, while the pool lasts."""
    for effort in frame.members(step.state):
        who = step.state.get(effort.who, Person)
        wanting = who.side in sides and who.tier in ("hero", "nemesis") and not (effort.leader.given or effort.bonus)
        if wanting and _spare(step.state, who) and difficulty_of(step.state, effort) > 1:
            step.attempt(partial(bonus.buy, dice=1, pool="momentum", who=who))


def _on_damage(step: Step, frame: Contest, blow: Blow, sides: Sides) -> None:
    state = step.state
    target = state.combatants[blow.target]
    if blow.attacker and not (frame.spent or blow.spends or blow.sacrifice or blow.avoided):
        attacker = state.combatants[blow.attacker]
        if attacker.side in sides:
            _press(step, frame, blow, attacker)
    if isinstance(target, Person) and target.tier in ("hero", "nemesis") and target.side in sides:
        _endure(step, target)


def _press(step: Step, frame: Contest, blow: Blow, attacker: Combatant, *, again: bool = True) -> None:
    """Buys the most Harm that can be paid for, at the least cost. Failing any, rerolls the blanks."""
    state = step.state
    pooled = 0 if type(attacker) is Person and attacker.tier == "minion" else _spare(state, attacker)
    own = frame.momentum
    if not (purse := own + (pooled and min(MOST_FROM_POOL, pooled))):
        return
    hit = hit_of(state, blow)
    soak = total(hit.soak())
    through = total(hit.damage()) - soak
    marks = hit.marks()
    for mark in reversed(marks):
        if (short := mark - through) <= 0:
            break
        piercing = min(soak, short) // PENETRATION
        if short - piercing <= purse:
            buy = spend.spend if frame.own_spends() else spend.purchase
            if piercing:
                buy(step, "penetration", piercing, who=attacker)
            if short > PENETRATION * piercing:
                buy(step, "bonus-damage", short - PENETRATION * piercing, who=attacker)
            return
    if again and own and marks and marks[-1] > through and len(blow.blanks) > 1:
        after_damage.reroll(step)
        _press(step, *after_damage.rolled_blow(step), attacker, again=False)


def _endure(step: Step, target: Person) -> None:
    """Stays on its feet for 1 Doom, and gives up armor or a shield to stay in the fight."""
    hit, body = hit_of(step.state, after_damage.rolled_blow(step)[1]), target.body
    if hit.effects == 1 and KNOCKDOWN in hit.edge.ratings and not target.condition(PRONE):
        step.attempt(partial(after_damage.avoid, quality=KNOCKDOWN.lower()))
    if body.harms and body.stress is not None and not target.sacrificed and hit.words is BODY:
        wounds = harm.harms_from(hit.past_soak(), body.stress, hit.manner)
        if body.harms + wounds >= OUT_AT[target.tier]:
            step.attempt(after_damage.sacrifice)
