"""A spell being cast, from its declaration to what comes of it."""

from collections.abc import Iterable
from typing import Self

from encounter_tui.engine import zones
from encounter_tui.engine.base.orders import COUNTER
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.names import quoted
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import STRANGER, gm_only
from encounter_tui.engine.views.questions import Choice
from encounter_tui.procedures import orders
from encounter_tui.systems.conan.actions import aiming
from encounter_tui.systems.conan.checks import contest, paying, reacting
from encounter_tui.systems.conan.checks.opposing import Opposed
from encounter_tui.systems.conan.checks.standing import spend_key
from encounter_tui.systems.conan.damage import deeds
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.dice import rolls
from encounter_tui.systems.conan.dice.rolls import Effort
from encounter_tui.systems.conan.figures import budget, decks
from encounter_tui.systems.conan.figures.people import MIND, Fighter, Person
from encounter_tui.systems.conan.figures.things import Ship
from encounter_tui.systems.conan.sheet import costs, spells
from encounter_tui.systems.conan.sheet.modifiers import Modifier, Rows
from encounter_tui.systems.conan.sheet.spells import Form, SpellSpend
from encounter_tui.systems.conan.sorcery import lasting

RULES = Chapter()
CONSEQUENCES = RULES.option("consequences", False, "Players may cast for consequences without asking the GM.")
SORCERY = "sorcery"
FARTHEST = {"self": 0, "touch": 0, "close": 0, "medium": 1, "long": 2}
"""In zones."""
SPEND_KEYS = "ZXV"
"""No test, blow or ability has these. Further spends head the list of `spend`."""


def _countering(state: State, who: Person) -> Choice:
    choice = Choice(label=f"{who} Counters", line=f"counter {who.ref}", detail=reacting.price(who))
    return orders.marked(choice, orders.of(state, who, COUNTER), reacting.reaction_cost(who.reactions))


class Cast(Opposed, tag="conan.cast"):
    spell: Form
    target: str | None = None
    countered: bool = False
    """The opposing side is another caster, and not the target."""

    @property
    def assured(self) -> bool:
        return self.efforts[0].assured

    @property
    def bought(self) -> list[SpellSpend]:
        """Each as often as it was."""
        who = self.efforts[0].who
        return [spend for spend in self.spell.spends for _ in range(self.used.count(spend_key(who, spend.name)))]

    @property
    def span(self) -> str | None:
        return next((spend.lasts for spend in reversed(self.bought) if spend.lasts), self.spell.lasts)

    def own_spends(self) -> Rows:
        return self.spell.spend_rows

    def owed(self, state: State) -> Blow | None:
        if not (self.won and self.target and self.spell.damage is not None):
            return None
        return Blow(target=self.target, weapon=self.spell.weapon, attacker=self.efforts[0].who)

    def verdict(self, state: State) -> str:
        if self.winner == 1:
            who = state.combatants[self.efforts[1].who]
            return f"{who} {'counters' if self.countered else 'resists'} {self._spell_name(state)}."
        return f"{self._spell_name(state, 'The spell')} {'works' if self.won else 'fails'}."

    def _spell_name(self, state: State, unknown: str = "the spell") -> str:
        return gm_only(self.spell.name, unknown) if self.actor(state).hidden else self.spell.name

    def outlook(self, state: State) -> Iterable[str]:
        if self.won and not (self.blow and self.blow.rolled):
            span = f"It lasts {spells.span_worded(self.span)}." if self.span else ""
            if said := " ".join(filter(None, (self.spell.effect(), span))):
                yield self.actor(state).private(said)

    def check(self, step: Step) -> None:
        if self.target:
            state = step.state
            _aim(step, state.get(self.efforts[0].who, Person), self.spell, state.get(self.target, Fighter))

    def counterers(self, state: State) -> list[Person]:
        if self.countered or self.assured or (len(self.efforts) > 1 and committed(self.efforts[1])):
            return []
        caster = self.actor(state)
        rivals = (who for who in state.able() if isinstance(who, Person) and who.spells and who.side != caster.side)
        return [who for who in rivals if not reacting.cannot_react(who) and reacting.affords(state, who)]

    def countered_by(self, state: State, who: Person) -> Effort:
        return rolls.effort_of(who, SORCERY, other=self.actor(state))

    def opposable(self, state: State) -> bool:
        # To wait for one who is hidden would give it away.
        foes = (who for who in self.counterers(state) if not (who.hero or who.hidden))
        return any(choice.lull or not choice.ordered for choice in (_countering(state, who) for who in foes))

    def reaction(self, state: State) -> tuple[str, Effort] | None:
        return next((("Countered", self.countered_by(state, who)) for who in self.counterers(state)), None)

    def named_beforehand(self, row: Modifier) -> Self | None:
        if not self.assured:
            return None
        momentum = sum(number for kind, number in costs.prices(row.cost) if kind == "momentum")
        reasons = dict(self.efforts[0].reasons)
        reasons[row.name] = reasons.get(row.name, 0) + momentum
        return self.with_effort(0, self.efforts[0].but(reasons=tuple(reasons.items())))

    def offers(self, state: State) -> Iterable[Choice]:
        caster = self.actor(state)
        if self.judged or self.assured:
            for at, row in enumerate(self.own_spends()):
                yield self._spend(caster, row).but(key=SPEND_KEYS[at : at + 1], id=f"spell-spend-{at + 1}")
            return
        for at, who in enumerate(self.counterers(state)):
            yield _countering(state, who).but(key="" if at else "d")
        yield Choice(label="For consequences", line="consequences", key="c")

    def _spend(self, caster: Combatant, row: Modifier) -> Choice:
        price = costs.worded(row.cost).removesuffix(" Momentum") or "free"
        label = f"{row.name}, {'+' * (self.assured and price.isdigit())}{price}"
        return Choice(label=label, line=f"spend {quoted(row.name)}", detail=caster.private(spells.buys(row)))

    def conclude(self, step: Step, absorbed: int) -> None:
        if not self.won:
            return
        caster, spell = self.actor(step.state), self.spell
        target = step.state.combatants[self.target] if self.target else None
        for name, text in ((spell.name, spell.text), *dict.fromkeys((each.name, each.text) for each in self.bought)):
            if text:
                step.say(f"{name}: {text}", "note" if caster.hero else "secret")
        if spell.do:
            deeds.set_off(step, Modifier(name=spell.name, do=spell.do), caster, target)
        if span := self.span:
            grants = (*spell.grants, *(row for spend in self.bought for row in spend.grants))
            bearer = target if isinstance(target, Person) else step.state.get(caster.id, Person)
            lasting.begin(step, spell.but(lasts=span, grants=grants), caster, bearer)


def committed(effort: Effort) -> bool:
    """Something has been rolled, paid or lent for it."""
    helped = any(not hand.part for hand in effort.helpers)
    return bool(effort.leader.given or effort.bonus or effort.fortune or effort.taken or helped)


def in_range(spell: Form, distance: int | None) -> bool:
    """A spell reaches as far as its range, at no penalty (house)."""
    return spell.range is None or (distance is not None and distance <= FARTHEST.get(spell.range, distance))


def efforts_of(caster: Person, spell: Form, target: Combatant | None, *more: tuple[str, int]) -> tuple[Effort, ...]:
    """The caster's side, and the target's if it resists."""
    weapon = spell.weapon if spell.damage is not None else None
    own = rolls.effort_of(
        caster, SORCERY, spell.difficulty or 0, *more, doing=("cast", "spell"), other=target, weapon=weapon
    ).but(unfocused=not caster.spent.focused)
    if not (spell.resist and isinstance(target, Person) and target.able and target.id != caster.id):
        return (own,)
    resisting = rolls.effort_of(target, spell.resist, doing=("resist",), other=caster, weapon=spell.weapon)
    return own, resisting.but(met="spell")


def _aim(step: Step, caster: Person, spell: Form, target: Fighter) -> None:
    if spell.hostile and isinstance(target, Ship):
        step.refuse("cannot-hurt", f"A spell cannot hurt a ship. {target} is for a ship's stations to attack.")
    if not isinstance(target, Person) and (spell.mental or spell.grants):
        raise Refusal("cannot-hurt", f"{spell.name} works on people, and {target} is not one.")
    if spell.hostile and (target.id == caster.id or not target.able):
        what = "the one casting" if target.able else "out of the fight"
        step.refuse("bad-target", f"{target} is {what}. Choose another target.")
    if target.id == caster.id:
        return
    if spell.range == "self":
        step.refuse("bad-target", f"{spell.name} works only on its caster.")
    elif not in_range(spell, aiming.apart(step, caster, target, melee=False)):
        reach = "needs a touch" if spell.range == "touch" else f"reaches only to {str(spell.range).title()} range"
        step.refuse("out-of-range", f"{target} is in {target.zone}, and {spell.name} {reach}. `move` first.")
    elif spell.range == "touch" and decks.check_touch(step, caster, target, spell.name) and target.able:
        zones.engage(step, caster, target)


def start(step: Step, caster: Person, spell: Form, target: Fighter | None) -> Cast:
    """Takes the Standard action and the Resolve. A spell that is not hostile is on its caster, unless aimed."""
    if target is None and spell.hostile:
        raise Refusal("missing-argument", f"{spell.name} needs a target: cast {quoted(spell.name)} on TARGET")
    if target:
        _aim(step, caster, spell, target)
    target = target or (caster if spell.aimed or spell.range == "self" else None)
    swift = budget.standard(step, caster)
    paid = paying.pay_stress(step, caster, MIND, spell.cost, spell.name) if spell.cost else ""
    caster = step.fresh(caster)
    frame = Cast(
        title=_title(caster, spell, target),
        efforts=efforts_of(caster, spell, target, *swift),
        action=True,
        provoker=caster.id,
        spell=spell,
        target=target.id if target else None,
    )
    frame = contest.declare(step, frame)
    if paid:
        step.say(f"{caster} pays for the spell: {paid}.", "dice")
    return frame


def _title(caster: Person, spell: Form, target: Combatant | None) -> str:
    if target is None or target.id == caster.id:
        return f"{caster} casts {spell.name}"
    if caster.hidden and not target.hidden:
        return f"{gm_only(caster.name, 'Someone unseen')} casts {gm_only(spell.name, 'a spell')} on {target}"
    whom = gm_only(target.name, STRANGER) if target.hidden and not caster.hidden else target
    return f"{caster} casts {spell.name} on {whom}"
