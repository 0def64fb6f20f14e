"""A group that shares a card moves, or attacks, in one action."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core.arguments import Several
from encounter_tui.engine.params import Context, Number
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import count, listed, percent
from encounter_tui.engine.views.questions import Choice, Question
from encounter_tui.procedures import orders
from encounter_tui.systems.crom.actions import contests, movement
from encounter_tui.systems.crom.actions.contests import Contest
from encounter_tui.systems.crom.actions.movement import Moving
from encounter_tui.systems.crom.dice import odds, stakes
from encounter_tui.systems.crom.dice.stakes import Stake
from encounter_tui.systems.crom.dice.tasks import only_if
from encounter_tui.systems.crom.dice.throws import DICE, actor, as_ordered
from encounter_tui.systems.crom.dice.together import Together, named
from encounter_tui.systems.crom.figures.fighters import Fighter, Source, acting, standing
from encounter_tui.systems.crom.figures.gear import dice
from encounter_tui.systems.crom.figures.splits import MOST_DICE
from encounter_tui.systems.crom.rounds import deck
from encounter_tui.systems.crom.terrain import ground

RULES = Chapter()
_BY = Several("attackers", after="by", optional=True, among=lambda context: group(context.state))
_IN_A_GROUP = only_if(deck.rest_of_card, "Nobody else is waiting on this card.")
_EACH = Number("dice", after="with", optional=True, low=1, high=MOST_DICE)


def group(state: State) -> list[Fighter]:
    """The one acting, and the rest of the card."""
    who = acting(state)
    return [who, *deck.rest_of_card(state)] if who else []


def _with(each: Sequence[Stake]) -> str:
    """`2 dice each`, or what each has where they differ."""
    told = [stake.describe() for stake in each]
    return f"{told[0]}{' each' * (len(told) > 1)}" if len(set(told)) == 1 else " + ".join(told)


class Marching(Together, tag="crom.marching"):
    moves: tuple[Moving, ...]
    """One for each stake, which it is given once the dice have fallen."""

    def title(self, state: State) -> str:
        movers, way = [stake.fighter(state) for stake in self.stakes], self.moves[0].way
        return f"{named(movers)} {'move' if movers[1:] else 'moves'}" + (f" for {way[-1]}" if way else "")

    def staked(self, state: State) -> tuple[str, ...]:
        return (f"With {_with(self.stakes)}",)

    def terms(self, state: State) -> tuple[str, ...]:
        return self.moves[0].terms(state)

    def odds(self, state: State) -> tuple[str, ...]:
        both = zip(self.moves, self.stakes, strict=True)
        chances = [percent(odds.at_least(move.inches, stake.dice)) for move, stake in both if move.way]
        return (f"Each gets there: {', '.join(chances if len(set(chances)) > 1 else chances[:1])}.",) * bool(chances)

    def resolve(self, step: Step) -> None:
        for move, stake in zip(self.moves, self.stakes, strict=True):
            move.but(stakes=(stake,)).resolve(step)


def _marches(context: Context) -> Iterable[Choice]:
    """These name the dice, so that the faces are asked for."""
    most = max(who.available("movement") for who in group(context.state))
    return movement.menu(context, f"march {{}} {max(1, most)}")


@RULES.command(
    "march",
    movement.Goal("zone", optional=True, offers=movement.goals),
    DICE,
    key="g",
    menu=_marches,
    label="Move the group",
    when=_IN_A_GROUP,
    settles=True,
)
def march(step: Step, zone: str | None = None, dice: int | None = None) -> None:
    """Move the one acting and the rest of the card. Name the dice for each, and then `roll` them; or else the app
    rolls all their movement dice."""
    actor(step)
    movers = [who for who in group(step.state) if who.available("movement") and (zone is None or who.zone != zone)]
    if not movers or dice == 0:
        raise Refusal("dice-short", "None of the group has both movement dice and a way to go.")
    moves = tuple(movement.moving(step, who, zone) for who in movers)
    frame = Marching(moves=moves, stakes=tuple(_committed(step, move.stakes[0], dice) for move in moves))
    step.open(frame)
    step.say(f"{frame.title(step.state)}, with {_with(frame.stakes)}.", "action")
    if dice is None and all(who.rolls == "app" for who in movers):
        step.finish()


def _committed(step: Step, stake: Stake, most: int | None) -> Stake:
    return stakes.commit(step, stake, min(most or MOST_DICE, stakes.most(step.state, stake)))


class Assault(Together, tag="crom.assault"):
    """The attacks, with those on one target side by side; and then the defence against each."""

    source: Source = "blows"

    def contests(self) -> list[Contest]:
        half = len(self.stakes) // 2
        pairs = zip(self.stakes[:half], self.stakes[half:], strict=True)
        return [Contest(stakes=pair, source=self.source) for pair in pairs]

    def _by_target(self) -> list[list[Contest]]:
        return [list(each) for _, each in groupby(self.contests(), lambda contest: contest.stakes[1].who)]

    def _declared(self, state: State, each: Sequence[Contest]) -> str:
        attackers = [contest.sides(state)[0] for contest in each]
        targets = {contest.stakes[1].who: contest.sides(state)[1] for contest in each}
        verb = ("attack{}" if self.source == "blows" else "shoot{} at").format("" if attackers[1:] else "s")
        return f"{named(attackers)} {verb} {listed(targets.values())}"

    def title(self, state: State) -> str:
        return self._declared(state, self.contests())

    def declare(self, step: Step) -> None:
        for each in self._by_target():
            step.say(f"{self._declared(step.state, each)}, with {_with([one.stakes[0] for one in each])}.", "action")

    def staked(self, state: State) -> tuple[str, ...]:
        """While a defender is asked, only what concerns them."""
        lines, asked = [], self.asked and self.stakes[self.asked].who
        for each in (each for each in self._by_target() if asked in (None, each[0].stakes[1].who)):
            attacks, defences = ([contest.stakes[side] for contest in each] for side in (0, 1))
            met = [stake for stake in defences if stake.committed or stake.sure]
            line = f"{count(len(attacks), 'attack')} of {_with(attacks)} on {defences[0].fighter(state)}"
            lines.append(line + (f", met with {_with(met)}" if met else ""))
        return tuple(lines)

    def _unmet(self, at: int) -> list[int]:
        """The places of that defender's stakes, from this one on."""
        return [place for place in range(at, len(self.stakes)) if self.stakes[place].who == self.stakes[at].who]

    def contest_at(self, at: int) -> Contest:
        return self.contests()[at - len(self.stakes) // 2]

    def _as_far_as(self, state: State, at: int, wanted: Iterable[int]) -> list[int]:
        numbers: list[int] = []
        for number in wanted:
            numbers.append(min(number, stakes.most(state, self.stakes[at]) - sum(numbers)))
        return numbers

    def _matched(self, state: State, at: int) -> list[int]:
        return [self.contest_at(place).suggested(state, self.stakes[place]) for place in self._unmet(at)]

    def _commitment(self, state: State, question: Question, at: int) -> Question:
        question, wanted = super()._commitment(state, question, at), self._matched(state, at)
        if order := orders.of(state, self.stakes[at].fighter(state)):
            wanted = [as_ordered(order, number) for number in wanted]
        figures = " ".join(map(str, self._as_far_as(state, at, wanted)))
        label = f"Defend {figures.replace(' ', ' + ')} dice" if wanted[1:] else f"Defend {dice(int(figures))}"
        default = Choice(label=label, line=f"defend {figures}")
        hint = f"how many against each, or in turn: {figures}" if wanted[1:] else question.hint
        return question.but(default=orders.obeyed(default) if order else default, hint=hint)

    def commit(self, step: Step, at: int, number: int | None, burn: int = 0) -> None:
        self.defend(step, at, () if number is None else (number,), burn)

    def defend(self, step: Step, at: int, numbers: Sequence[int], burn: int = 0) -> None:
        """One number serves against each attack while the dice last. Burnt dice meet the next attack alone."""
        state, places = step.state, self._unmet(at)
        who = self.stakes[at].fighter(state)
        if len(numbers) > len(places):
            raise Refusal("dice-count", f"{who} has {count(len(places), 'attack')} to meet, not {len(numbers)}.")
        if not numbers:
            numbers = [0] if burn else self._as_far_as(state, at, self._matched(state, at))
        elif len(numbers) == 1 and not (burn or self.stakes[at].burnt):
            numbers = [*numbers, *self._as_far_as(state, at, [numbers[0]] * len(places))[1:]]
        stakes.check_free(step, self.stakes[at], sum(numbers) + burn, burn)
        frame, forced = self, len(step.entries)
        for place, number in zip(places, numbers, strict=False):
            frame = frame.with_stake(place, stakes.commit(step, self.stakes[place], number, burn * (place == at)))
        del step.entries[forced:]  # an overruling is told once
        if any(numbers) or frame.stakes[at].sure:
            step.say(f"{who} defends with {_with(frame.stakes[at : at + len(numbers)])}.", "dice")
        step.revise(frame).committed(step)

    def verdict(self, state: State) -> str:
        return " ".join(contest.verdict(state) for contest in self.contests())

    def terms(self, state: State) -> tuple[str, ...]:
        return self.contests()[0].terms(state)[:2]

    def odds(self, state: State) -> tuple[str, ...]:
        if (at := self.asked) is not None:
            return self.contest_at(at).odds(state)
        if self.rolled:
            return ()
        chances = (f"{contest.sides(state)[0]} {percent(contest.chance(state))}" for contest in self.contests())
        return (f"Wins: {', '.join(chances)}.",)

    def resolve(self, step: Step) -> None:
        """An attack by or on someone who has fallen meanwhile is wasted."""
        why: list[str] = []
        stood = {who.id for who in standing(step.state)}
        for contest in self.contests():
            if all(who.able or who.id not in stood for who in contest.sides(step.state)):
                contest.resolve(step)
                why += step.state.why
        step.explain(*why)
        attackers = {contest.stakes[0].who for contest in self.contests()}
        done = (who.id for who in deck.rest_of_card(step.state) if who.id in attackers and deck.spent(who))
        step.change(acted=(*step.state.acted, *done))


def _can_strike(state: State, who: Fighter, other: Fighter, source: Source) -> bool:
    if source == "blows":
        return other.id != who.id and contests.within_reach(state, who, other)
    return other.id != who.id and contests.has_missile(state, who) and ground.in_sight(state, who, other)


def _fighting(state: State) -> list[Fighter]:
    """One who is hidden is not given away by a group that is seen."""
    every = group(state)
    return [who for who in every if who.able and who.available("combat") and who.hidden == every[0].hidden]


def marks(state: State, source: Source = "blows") -> list[Fighter]:
    """The enemies whom some of the group could attack."""
    fighting = _fighting(state)
    return [
        other
        for other in standing(state)
        if any(
            other.side != who.side and who.hunts in (None, other.side) and _can_strike(state, who, other, source)
            for who in fighting
        )
    ]


def _assail(step: Step, targets: Sequence[Fighter], source: Source, number: int | None, by: Sequence[Fighter]) -> None:
    """Those who can reach the same targets share them out in order."""
    actor(step)
    state = step.state
    targets = [each for each in map(step.fresh, targets) if each.able or len(targets) == 1] or marks(state, source)
    attackers: dict[str, list[Fighter]] = {each.id: [] for each in targets}
    alike: dict[tuple[str, ...], list[Fighter]] = {}
    for who in _fighting(state):
        near = [each for each in targets if _can_strike(state, who, each, source)] or targets * step.forced
        if near and (not by or who.id in {each.id for each in by}):
            alike.setdefault(tuple(each.id for each in near), []).append(who)
    for ids, together in alike.items():
        for at, who in enumerate(together):
            target = state.get(ids[at * len(ids) // len(together)], Fighter)
            contests.check_target(step, who, target)
            attackers[target.id].append(who)
    pairs = [
        contests.facing(state, Stake(who=who.id, use="combat"), Stake(who=id, use="defence"), source)
        for id, each in attackers.items()
        for who in each
    ]
    if not pairs:
        whom = f"{listed(targets, 'or') or 'an enemy'} in {'reach' if source == 'blows' else 'sight of a missile'}"
        said = f"None of the group has both combat dice and {whom}."
        raise Refusal("out-of-reach", said, forceable=bool(targets and _fighting(state)))
    attacks = (_committed(step, attack, number) for attack, _ in pairs)
    frame = Assault(stakes=(*attacks, *(defence for _, defence in pairs)), source=source)
    step.open(frame)
    deck.note(step, struck=True)
    frame.declare(step)
    frame.committed(step)


def _assaults(context: Context) -> Iterable[Choice]:
    state = context.state
    verb, near = "assault", marks(state)
    if not near and (seen := marks(state, "shots")):
        verb, near = "volley", seen
    shot = "Shoot at " * (verb == "volley")
    every = Choice(label=f"{shot}{'them all' if shot else 'Them all'}", line=verb, detail="shared out evenly")
    singly = (
        Choice(label=shot + who.name, line=f"{verb} {who.ref}", detail=who.private(contests.readiness(who)))
        for who in near
    )
    for choice in (*[every] * (len(near) != 1), *singly):
        yield choice.but(form=contests.who_of(state, "Who is in reach?", f"{choice.line} by", _fighting(state)))


@RULES.command(
    "assault",
    Several("targets", optional=True, among=lambda context: marks(context.state)),
    _EACH,
    _BY,
    key="d",
    menu=_assaults,
    label="Group attack",
    when=_IN_A_GROUP,
    settles=True,
)
def assault(
    step: Step, targets: tuple[Fighter, ...] = (), dice: int | None = None, attackers: tuple[Fighter, ...] = ()
) -> None:
    """Have the one acting and the rest of the card attack at once, each with all their combat dice. They share out
    the targets, who are by default all the enemies in reach. `by` names those who take part."""
    _assail(step, targets, "blows", dice, attackers)


@RULES.command(
    "volley",
    Several("targets", optional=True, ask=True, unsaid="Them all", among=lambda context: marks(context.state, "shots")),
    _EACH,
    _BY,
    label="Group shot",
    when=_IN_A_GROUP,
    settles=True,
)
def volley(
    step: Step, targets: tuple[Fighter, ...] = (), dice: int | None = None, attackers: tuple[Fighter, ...] = ()
) -> None:
    """As `assault`, but the group shoots at those in sight."""
    _assail(step, targets, "shots", dice, attackers)
