"""The abilities that could be taken just now, and whether this is the time for each."""

from collections.abc import Iterator
from typing import Literal, Self

from encounter_tui.engine.base.records import Value
from encounter_tui.engine.names import quoted
from encounter_tui.engine.state import State
from encounter_tui.systems.conan.checks.standing import Standing
from encounter_tui.systems.conan.dice.rolls import Effort, Hand
from encounter_tui.systems.conan.figures import bearing, openings
from encounter_tui.systems.conan.figures.bearing import Occasion
from encounter_tui.systems.conan.figures.openings import Opening
from encounter_tui.systems.conan.figures.people import Fighter, Person
from encounter_tui.systems.conan.sheet.abilities import Ability
from encounter_tui.systems.conan.sheet.modifiers import ON_A_BLOW, ON_A_TEST, Modifier

Place = Literal["effort", "helping", "defence", "attacked", "hit", "opening", "turn"]
"""What a use bears on: a leader's or a helper's roll, a Defend not yet made, an attack or a blow against the one
whom it serves, an opening, or their turn."""
BEFORE_THE_ROLL = frozenset(("difficulty", "range_penalty", "reach", "dice", "bought_dice", "instead"))


class Use(Value, gc=False):
    """One row of someone's ability, at a moment that it fits."""

    bearer: Person
    ability: Ability
    part: int
    row: Modifier
    """That part, as its bearer has it."""
    served: Fighter
    place: Place
    at: int = 0
    """Which effort of the open action."""
    opening: Opening | None = None

    @classmethod
    def of(
        cls,
        bearer: Person,
        ability: Ability,
        part: int,
        served: Fighter,
        place: Place,
        at: int = 0,
        opening: Opening | None = None,
    ) -> Self:
        return cls(bearer, ability, part, bearing.as_borne(ability.rows[part], bearer), served, place, at, opening)

    @property
    def label(self) -> str:
        """Its part's own name."""
        return self.ability.labelled[self.part][0]

    @property
    def name(self) -> str:
        return f"{self.ability.name}: {self.label}" if self.label else self.ability.name

    @property
    def key(self) -> str:
        """What may be used once on a test or a blow."""
        return f"{self.bearer.id}/{self.ability.name}/{'' if self.ability.either else self.part}"

    @property
    def free(self) -> bool:
        return not (self.row.cost or self.row.uses)

    @property
    def stem(self) -> str:
        """The command that takes it, as far as its name."""
        return f"ability {quoted(self.ability.name)} {quoted(self.label) if self.label else ''}".strip()


def _fitting(state: State, served: Fighter, occasion: Occasion, place: Place, at: int = 0) -> Iterator[Use]:
    """A free attack is left out: it is offered once the action is done."""
    for bearer, ability, part in bearing.on_offer(state, served, occasion):
        if not only_afterwards((use := Use.of(bearer, ability, part, served, place, at)).row):
            yield use


def of_effort(state: State, effort: Effort, at: int, place: Place = "effort") -> Iterator[Use]:
    return _fitting(state, state.get(effort.leader.who, Fighter), effort.occasion, place, at)


def only_afterwards(row: Modifier) -> bool:
    return bool(row.then) and not row.given & (ON_A_TEST | ON_A_BLOW)


def _of_helpers(state: State, effort: Effort, at: int) -> Iterator[Use]:
    for hand in effort.helpers:
        if not hand.part:
            occasion = Occasion(moments=("test", "assist"), skill=hand.skill, other=effort.other)
            every = _fitting(state, state.get(hand.who, Fighter), occasion, "helping", at)
            yield from (use for use in every if use.row.reroll or ("assist" in use.row.on and use.row.dice))


def of_defence(state: State, defence: Effort) -> Iterator[Use]:
    """Those for a Defend that is yet to be made."""
    return (use for use in of_effort(state, defence, 1, "defence") if use.row.instead or use.row.reaction_cost)


def of_frame(state: State, frame: Standing, *, defences: bool = True) -> Iterator[Use]:
    for at, effort in enumerate(frame.efforts):
        if bearing.offered_at(state, effort.leader.who):
            yield from of_effort(state, effort, at)
        if effort.helpers:
            yield from _of_helpers(state, effort, at)
    if defences and not frame.judged and len(frame.efforts) == 1 and (defence := frame.defending(state)):
        yield from of_defence(state, defence)
    attack = frame.efforts[0] if frame.efforts and "attack" in frame.efforts[0].doing else None
    if attack and attack.other and "attacked" in bearing.offered_at(state, attack.other):
        yield from _fitting(state, state.get(attack.other, Fighter), attack.as_attacked, "attacked")
    if (blow := frame.blow) and "hit" in bearing.offered_at(state, blow.target):
        yield from _fitting(state, state.get(blow.target, Fighter), blow.occasion.but(moments=("hit",)), "hit")


def of_openings(state: State) -> Iterator[Use]:
    for opening in openings.now(state):
        bearer, served = state.get(opening.who, Person), state.get(opening.served, Fighter)
        for ability in bearer.every_ability if bearer.able else ():
            if ability.name == opening.ability and opening.row < len(ability.rows):
                yield Use.of(bearer, ability, opening.row, served, "opening", opening=opening)


def uses(state: State) -> list[Use]:
    """All that fit the moment, in a steady order. Whether each can be paid for is found by trying."""
    frame, found = state.frame, list(of_openings(state))
    if isinstance(frame, Standing):
        return [*of_frame(state, frame), *found]
    for who in () if frame else bearing.sharing_the_turn(state, state.acting):
        for ability in who.every_ability:
            for part, row in enumerate(ability.rows):
                mine = row.but(against=(), with_=()) if "turn" in row.on else None
                if mine and bearing.fits(state, mine, who, Occasion(moments=("turn",))):
                    found.append(Use.of(who, ability, part, who, "turn"))
    return found


def used_up(frame: Standing, use: Use) -> bool:
    """As often as one test or blow allows."""
    limit = use.row.repeatable
    return limit is not True and frame.used.count(use.key) >= (limit or 1)


def hands_of(frame: Standing, use: Use) -> list[int]:
    """The places, in its effort, of the hands whose d20s it may reroll."""
    hands: tuple[Hand, ...] = frame.efforts[use.at].hands
    own = [at for at, hand in enumerate(hands) if hand.who == use.served.id][:1]
    return [at for at in (range(len(hands)) if use.row.together else own) if hands[at].faces]


def called_hand(frame: Standing, use: Use) -> int | None:
    """The place of its own hand, if that result was called out: a reroll is then called out too."""
    hands = frame.efforts[use.at].hands
    return next((at for at, hand in enumerate(hands) if hand.who == use.served.id and hand.called), None)


def failed_faces(frame: Standing, use: Use) -> list[tuple[int, int]]:
    """The d20s that it would reroll unasked, as a hand's place and a face: those that score nothing, worst first."""
    hands = frame.efforts[use.at].hands
    failed = [
        (at, face)
        for at in hands_of(frame, use)
        for face in hands[at].faces or ()
        if (rating := hands[at].rating) and not rating.successes((face,))
    ]
    if use.row.reroll == "failed":
        return failed
    return sorted(failed, key=lambda each: -each[1])[: int(use.row.reroll)]


def untimely(frame: Standing, use: Use) -> str:
    """Why it cannot be taken at this stage of the open action, if so."""
    row, blow = use.row, frame.blow
    if use.place in ("opening", "turn", "defence"):
        return ""
    landed = bool(blow and blow.rolled)
    if use.place == "helping" and not row.reroll:
        given = any(hand.given for hand in frame.efforts[use.at].helpers if hand.who == use.served.id)
        return "comes before the roll" if given else ""
    if use.place != "hit":
        effort = frame.efforts[use.at]
        if row.given & {"dice", "bought_dice", "instead", "reach"} and effort.leader.faces is not None:
            return "comes before the roll"
        # A free one that was forgotten may still be counted. To pay only after seeing the dice is another matter.
        if row.given & {"difficulty", "range_penalty"} and effort.leader.given and not use.free:
            return "comes before the roll"
        if row.given & ON_A_TEST and landed:
            return "comes before the damage dice"
        if row.reroll and not hands_of(frame, use) and called_hand(frame, use) is None:
            return "needs the faces of the d20s, once they have fallen"
        if row.given & ON_A_BLOW and not row.given & ON_A_TEST and not _may_strike(frame, use):
            return "needs an attack that hits"
    if row.damage_dice and landed:
        return "comes before the damage dice"
    return "comes after `damage`" if row.reroll_damage and not landed else ""


def _may_strike(frame: Standing, use: Use) -> bool:
    if frame.judged:
        return use.at == 0 and bool(frame.blow and frame.blow.attacker)
    return use.at == 0 and bool({"attack", "cast"} & set(frame.efforts[0].doing))
