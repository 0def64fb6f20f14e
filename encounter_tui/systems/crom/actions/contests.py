"""Blows and shots: dice against dice, and the higher total wins."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from encounter_tui.engine import turns
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core.arguments import Several
from encounter_tui.engine.edges.events import Attacked
from encounter_tui.engine.names import fold
from encounter_tui.engine.params import Context, Who
from encounter_tui.engine.state import State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import count, gm_only, percent
from encounter_tui.engine.views.pieces import Tick, Ticks
from encounter_tui.engine.views.questions import Choice
from encounter_tui.procedures.facts import goes_by
from encounter_tui.systems.crom import house
from encounter_tui.systems.crom.dice import odds, stakes
from encounter_tui.systems.crom.dice.stakes import Stake
from encounter_tui.systems.crom.dice.throws import ACTION, BURN, DICE, Throw, actor, begin
from encounter_tui.systems.crom.figures import hits
from encounter_tui.systems.crom.figures.fighters import CAPTIVE, Fighter, Source, acting, fighters, standing
from encounter_tui.systems.crom.figures.gear import dice
from encounter_tui.systems.crom.rounds import deck
from encounter_tui.systems.crom.terrain import ground, watch

RULES = Chapter()


class Contest(Throw, tag="crom.contest"):
    source: Source = "blows"

    def sides(self, state: State) -> tuple[Fighter, Fighter]:
        return self.stakes[0].fighter(state), self.stakes[1].fighter(state)

    def title(self, state: State) -> str:
        attacker, defender = self.sides(state)
        return f"{attacker} {'attacks' if self.source == 'blows' else 'shoots at'} {defender}"

    def suggested(self, state: State, stake: Stake) -> int:
        """All for an attack, and die for die in defence."""
        attack = self.stakes[0]
        matched = max(0, attack.dice + attack.sure - attack.drop + stake.drop - stake.sure)
        return stakes.most(state, stake) if stake is attack else min(matched, stakes.most(state, stake))

    def winner(self, state: State) -> int | None:
        attack, defence = (stake.total or 0 for stake in self.stakes)
        if attack == defence:
            return {"attacker": 0, "defender": 1}.get(str(house.TIES.of(state)))
        return int(defence > attack)

    def base_hits(self, state: State, side: int) -> int | None:
        """What that side deals by winning, before sixes; None if it deals none."""
        if not side:
            return house.ATTACK_HITS.number(state)
        return house.DEFENCE_HITS.number(state) if self.source == "blows" or house.COUNTER_SHOTS.of(state) else None

    def source_of(self, side: int) -> Source:
        return "blows" if side else self.source

    def verdict(self, state: State) -> str:
        attack, defence = (stake.total for stake in self.stakes)
        if (side := self.winner(state)) is None:
            return f"{attack} against {defence}: a tie, and nothing happens."
        winner, base = self.sides(state)[side], self.base_hits(state, side)
        dealt = "" if base is None else f", for {count(base + self.stakes[side].sixes, 'hit')}"
        return f"{attack} against {defence}: {winner} {'holds' if side else 'wins'}{dealt}."

    def terms(self, state: State) -> tuple[str, ...]:
        people, lines = self.sides(state), []
        for side in (0, 1):
            if (base := self.base_hits(state, side)) is not None:
                proof = hits.proof_against(people[1 - side], self.source_of(side), people[side])
                lines.append(proof or f"With the higher total, {people[side]} deals {count(base, 'hit')}, +1 per six.")
        return (*lines, self.verdict(state)) if self.rolled else tuple(lines)

    def resolve(self, step: Step) -> None:
        state, verdict = step.state, self.verdict(step.state)
        step.say(verdict)
        step.explain(*(f"{stake.fighter(state)}: {stake.shown}" for stake in self.stakes), verdict)
        watch.alert(step, self.sides(state)[1])
        if (side := self.winner(state)) is not None:
            self.won(step, side)
        step.emit(Attacked(who=self.sides(state)[0], weapon=self.source, hit=side == 0))

    def won(self, step: Step, side: int) -> bool:
        """Deals the winner's hits, and says whether they could harm."""
        if (base := self.base_hits(step.state, side)) is None:
            return False
        people, sixes = self.sides(step.state), self.stakes[side].sixes
        role = "defender" if side else "attacker"
        step.explain(*step.state.why, f"{count(base, 'hit')} for a winning {role}, and {sixes} for sixes.")
        return hits.hit(step, people[1 - side], base + sixes, self.source_of(side), people[side])

    def _wins(self, state: State, attack: Stake, defence: Stake, side: int) -> dict[int, Fraction]:
        mine, theirs = (defence, attack) if side else (attack, defence)
        return odds.wins(
            mine.outcomes(), theirs.outcomes(), ties=house.TIES.of(state) == ("attacker", "defender")[side]
        )

    def chance(self, state: State) -> Fraction:
        """That the attacker wins, once both have committed."""
        return sum(self._wins(state, self.stakes[0], self.stakes[1], 0).values(), Fraction())

    def odds(self, state: State) -> tuple[str, ...]:
        attack, defence = self.stakes
        attacker, defender = self.sides(state)
        warning = hits.proof_against(defender, self.source, attacker)
        if self.rolled:
            return (warning,) if warning and self.winner(state) == 0 else ()
        if self.asked is None:
            line = " ".join(self._prospect(state, side) for side in (0, 1))
        elif self.asked:
            line = f"{attacker} wins against " + odds.by_dice(
                range(stakes.most(state, defence) + 1),
                lambda number: sum(self._wins(state, attack, stakes.tried(state, defence, number), 0).values()),
            )
        elif not (attack.sure or stakes.most(state, attack)):
            line = f"{attacker} has no dice to roll, unless some are burnt."
        else:
            full = stakes.tried(state, defence, 0 if defender.helpless else stakes.most(state, defence))
            line = f"Against {full.describe()}, wins with " + odds.by_dice(
                range(not attack.sure, stakes.most(state, attack) + 1),
                lambda number: sum(self._wins(state, stakes.tried(state, attack, number), full, 0).values()),
            )
        return (line, warning) if warning else (line,)

    def _prospect(self, state: State, side: int) -> str:
        people, won = self.sides(state), self._wins(state, self.stakes[0], self.stakes[1], side)
        said = f"{people[side]} {'holds' if side else 'wins'} {percent(sum(won.values()))}"
        base = self.base_hits(state, side)
        if base is None or hits.proof_against(people[1 - side], self.source_of(side), people[side]):
            return f"{said}."
        needed = hits.hits_to_fell(state, people[1 - side])
        fells = sum(chance for sixes, chance in won.items() if base + sixes >= needed)
        return f"{said}, and fells {percent(fells)}." if fells else f"{said}."


def facing(state: State, attack: Stake, defence: Stake, source: Source) -> tuple[Stake, Stake]:
    """Both stakes, with the dice that cover and dread remove."""

    def hindered(stake: Stake, other: Fighter, shot: bool) -> Stake:
        who = stake.fighter(state)
        causes = {
            "cover": house.COVER_DICE.number(state) if shot and ground.covered(state, other, who) else 0,
            "dread": 0 if who.bane_of(other) else other.daunts,
        }
        cause = " and ".join(name for name, number in causes.items() if number)
        return stake.but(drop=sum(causes.values()), cause=cause, foe=other.id if source == "blows" else None)

    shot = source in ("shots", "magic")
    return hindered(attack, defence.fighter(state), shot), hindered(defence, attack.fighter(state), False)


def within_reach(state: State, who: Fighter, other: Fighter) -> bool:
    return ground.is_at(state, who, other.zone) or fold(other.zone or "") in map(fold, who.strikes)


def uncontrolled(state: State, who: Fighter) -> bool:
    masters = [each for each in state.combatants.values() if who.summoner and goes_by(each, who.summoner)]
    return who.wild or (bool(masters) and all(each.out for each in masters))


def check_target(step: Step, who: Fighter, target: Fighter) -> None:
    if target.id == who.id:
        raise Refusal("bad-target", f"{who} cannot be their own target.")
    if not target.able:
        step.refuse("bad-target", f"{target} is {'away' if target.away else target.fate()}.")
    if uncontrolled(step.state, who):
        step.refuse("uncontrolled", f"Nobody controls {who}. `rampage` picks its victim at random.")
    if who.hunts and target.side != who.hunts:
        step.refuse("bad-target", f"{who} attacks the {who.hunts}, who found it.")


def check_sight(step: Step, who: Fighter, target: Fighter) -> None:
    if not ground.in_sight(step.state, who, target):
        step.refuse("no-sight", f"{who} has no line of sight from {who.zone} to {target} in {target.zone}.")


def enemies(near: Callable[[State, Fighter, Fighter], bool]) -> Callable[[Context], Iterable[Fighter]]:
    """For a pick list: the other sides, with those that are `near` first."""

    def among(context: Context) -> Iterable[Fighter]:
        state, who = context.state, acting(context.state)
        others = [each for each in standing(state) if who and each.side != who.side]
        return [each for each in others if who and near(state, who, each)] or others

    return among


class Target(Who):
    """The pick list tells the GM what each has left."""

    def candidates(self, context: Context) -> list[tuple[str, str]]:
        people = (as_kind(who, Fighter) for who in (self.among(context) if self.among else ()))
        zoned = not ground.on_table(context.state)
        return [(who.name, f"{who.zone if zoned else ''} {who.private(readiness(who))}".strip()) for who in people]


def readiness(who: Fighter) -> str:
    return f"({dice(who.pool)}, {0 if who.helpless else who.available('defence')} to defend)"


def _strike(step: Step, who: Fighter, target: Fighter, source: Source, number: int | None, burn: int) -> None:
    both = facing(step.state, Stake(who=who.id, use="combat"), Stake(who=target.id, use="defence"), source)
    begin(step, Contest(stakes=both, source=source), number, burn)
    deck.note(step, struck=True)


@RULES.command(
    "attack", Target("target", among=enemies(within_reach)), DICE, BURN, key="a", when=turns.needs_turn, like=ACTION
)
def attack(step: Step, target: Fighter, dice: int | None = None, burn: int = 0) -> None:
    """Strike someone in the same zone with some combat dice, and burn more for sixes."""
    who = actor(step)
    check_target(step, who, target)
    if not within_reach(step.state, who, target):
        shot = "" if _armed(step.state) else ", or `shoot`"
        step.refuse("out-of-reach", f"{target} is in {target.zone}, and {who} in {who.zone}. `move` there{shot}.")
    _strike(step, who, target, "blows", dice, burn)


def has_missile(state: State, who: Fighter) -> bool:
    return not house.NEED_MISSILES.of(state) or any(held.item.missile for held in who.items)


def _armed(state: State) -> str | None:
    who = acting(state)
    if who and not has_missile(state, who):
        return f"{who} has nothing to shoot with." + gm_only(f" `grant {who.ref} Bow` gives a missile.")
    return turns.needs_turn(state)


@RULES.command("shoot", Target("target", among=enemies(ground.in_sight)), DICE, BURN, key="f", when=_armed, like=ACTION)
def shoot(step: Step, target: Fighter, dice: int | None = None, burn: int = 0) -> None:
    """Shoot at someone in sight with some combat dice. Hard cover removes the highest."""
    who = actor(step)
    check_target(step, who, target)
    check_sight(step, who, target)
    _strike(step, who, target, "shots", dice, burn)


def prey(state: State, who: Fighter) -> list[Fighter]:
    """Those among whom a creature that nobody controls picks its victim."""
    alive = (each for each in fighters(state) if each.able or (each.condition(CAPTIVE) and each.pool and not each.away))
    return [each for each in alive if each.id != who.id and within_reach(state, who, each)]


def who_of(state: State, title: str, stem: str, people: Sequence[Fighter]) -> Ticks | None:
    """With miniatures, the form on which the GM says which of these are in reach."""
    ticks = tuple(Tick(label=who.name, word=who.ref, ticked=True) for who in people)
    return Ticks(title=title, stem=stem, ticks=ticks, between=", ") if ticks[1:] and ground.on_table(state) else None


def _controlled(state: State) -> str | None:
    who = acting(state)
    return turns.needs_turn(state) or (None if who and uncontrolled(state, who) else f"{who} is under control.")


@RULES.command(
    "rampage",
    DICE,
    BURN,
    Several("victims", after="among", optional=True),
    label="Attack at random",
    when=_controlled,
    settles=True,
)
def rampage(step: Step, dice: int | None = None, burn: int = 0, victims: Sequence[Fighter] = ()) -> None:
    """Have a creature that nobody controls attack at random among those it can reach, captives included.
    With miniatures, `among` says who those are."""
    who = actor(step)
    named = {each.id for each in victims}
    victims = [each for each in prey(step.state, who) if each.id in named or not named]
    if not victims:
        raise Refusal("out-of-reach", f"Nobody is within {who}'s reach.")
    victim = victims[step.roll(f"{who.id}:victim", 1, len(victims))[0] - 1]
    step.say(f"{who} turns on {victim}, picked at random from {len(victims)}.", "dice")
    _strike(step, who, victim, "blows", dice, burn)


@RULES.offer
def _run_wild(state: State) -> Iterable[Choice]:
    if (who := acting(state)) and uncontrolled(state, who):
        form = who_of(state, f"Whom can {who} reach?", "rampage among", prey(state, who))
        yield Choice(label="Attack at random", line="rampage", key="a", form=form)
