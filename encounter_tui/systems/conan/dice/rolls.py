"""An effort: one party's share of a test or a struggle, with who rolls what."""

from msgspec import field

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.dice.faces import Faces
from encounter_tui.engine.dice.sums import Reasons, total
from encounter_tui.engine.state import Combatant, State
from encounter_tui.systems.conan.figures.bearing import Occasion
from encounter_tui.systems.conan.figures.people import FOLLOWERS, Fighter, Person
from encounter_tui.systems.conan.sheet.modifiers import Modifier, Rows
from encounter_tui.systems.conan.sheet.skills import Skill
from encounter_tui.systems.conan.sheet.weapons import Weapon

MOST_BONUS_DICE = 3
BOUGHT = "bought"


class Called(Record):
    """A result that a player called out, with everything counted in."""

    successes: int
    complications: int = 0


class Hand(Record):
    """One roller's dice. `part` names a ship's station, or a mob's other members."""

    who: str
    skill: str
    part: str = ""
    dice: int = 1
    faces: Faces | None = None
    called: Called | None = None
    rating: Skill | None = None
    """As it stood when the dice fell."""
    typed: bool = False
    """Its faces are from real dice, so a reroll asks for more."""

    @property
    def given(self) -> bool:
        return self.faces is not None or self.called is not None

    @property
    def unrated(self) -> bool:
        """Its faces are in, and wait to be told the skill that they are read against."""
        return self.rating is None and bool(self.faces)

    def skill_in(self, state: State) -> Skill | None:
        roller: Fighter = state.combatants[self.who]  # type: ignore[assignment]
        return self.rating or roller.rating(self.skill, self.part)

    def name(self, state: State) -> str:
        who = state.combatants[self.who]
        return f"{who}'s {self.part}" if self.part and self.part != FOLLOWERS else str(who)

    def successes(self) -> int:
        if self.called:
            return self.called.successes
        return self.rating.successes(self.faces) if self.rating and self.faces else 0

    def blanks(self) -> int:
        """Its dice that score nothing. A result that is called out has these counted in."""
        rating = self.rating
        return sum([not rating.successes((face,)) for face in self.faces or ()]) if rating else 0

    def complications(self, span: int) -> int:
        if self.called:
            return self.called.complications
        lowest = 20 - span if self.rating and self.rating.untrained else 21 - span
        found = 0
        for face in self.faces or ():
            found += face >= lowest
        return found


class Effort(Record):
    who: str
    """Who pays for this side's dice and keeps its Momentum."""
    leader: Hand
    helpers: tuple[Hand, ...] = ()
    reasons: Reasons = ()
    """The difficulty, itemised. What ails the leader is added when the dice fall."""
    defending: bool = False
    bonus: Reasons = ()
    fortune: int = 0
    adjusted: dict[str, int] = field(default_factory=dict, name="talents")
    """The GM's adjustments: `dice`, `successes`, `momentum` and `complication-range`."""
    fixed: bool = False
    successes: int = 0
    complications: int = 0
    traded: int = 0
    doing: tuple[str, ...] = ()
    """The moments that it is, beyond a test, such as `attack` and `melee`."""
    other: str | None = None
    """The other party."""
    weapon: Weapon | None = None
    """That it attacks with, or defends against."""
    met: str = ""
    """The kind of attack that it defends against."""
    taken: Rows = ()
    """The abilities taken for it, and the GM's rulings on the blow that may follow."""
    opposed: Rows = ()
    """The abilities that its target has taken against it."""
    bonus_momentum: int = 0
    """From abilities, as scored."""
    paid: int | None = None
    """The Doom that it cost, if it is a reaction."""
    unfocused: bool = False
    """It is a spell, cast without Focus."""
    assured: bool = False
    """It is a spell cast for consequences, and passes whatever is rolled."""

    @property
    def occasion(self) -> Occasion:
        return Occasion(
            moments=("test", *self.doing),
            skill=self.leader.skill,
            other=self.other,
            weapon=self.weapon,
            how=(self.met,) if self.met else self.doing,
            defending=self.defending,
        )

    @property
    def as_attacked(self) -> Occasion:
        """The occasion of its target."""
        return self.occasion.but(moments=("attacked",), other=self.leader.who)

    @property
    def hands(self) -> tuple[Hand, ...]:
        return (self.leader, *self.helpers)

    @property
    def complete(self) -> bool:
        """Every hand is given, and waits for no skill."""
        for hand in (self.leader, *self.helpers) if self.helpers else (self.leader,):
            if not (hand.rating if hand.faces else hand.given):
                return False
        return True

    @property
    def unfilled(self) -> int:
        """What the cap has left, before abilities' dice."""
        return MOST_BONUS_DICE - self.fortune - (total(self.bonus) if self.bonus else 0)

    @property
    def margin(self) -> int | None:
        """The Momentum that it scored, or None if it failed."""
        bonus = self.adjusted.get("momentum", 0) + self.bonus_momentum
        return momentum_of(self.successes, total(self.reasons), bonus, self.assured)

    @property
    def passed(self) -> bool:
        return self.margin is not None

    @property
    def momentum(self) -> int:
        return self.margin or 0

    def with_bonus(self, source: str, dice: int) -> "Effort":
        """With as many of these dice as the cap of 3 has room for."""
        dice = dice and min(dice, self.unfilled)
        return self.but(bonus=(*self.bonus, (source, dice))) if dice > 0 else self

    def buying(self, points: int) -> "Effort":
        if not self.bonus:
            return self.but(bonus=((BOUGHT, points),))
        bonus = dict(self.bonus)
        bonus[BOUGHT] = bonus.get(BOUGHT, 0) + points
        return self.but(bonus=tuple(bonus.items()))

    def with_row(self, row: Modifier) -> "Effort":
        """With an ability taken, whose skill then stands in for the leader's."""
        effort = self.but(taken=(*self.taken, row))
        if not row.instead:
            return effort
        own = (hand.but(skill=row.instead) if hand.who == self.leader.who else hand for hand in self.hands)
        return effort.with_hands(list(own))

    def with_hands(self, hands: list[Hand]) -> "Effort":
        return self.but(leader=hands[0], helpers=tuple(hands[1:]))

    def thinned(self, state: State) -> "Effort":
        """Without the dice still owed by helpers, or by members of its mob, who are out of the fight."""

        def dice(hand: Hand) -> int:
            who = state.combatants[hand.who]
            return who.behind if hand.part == FOLLOWERS and isinstance(who, Person) else hand.dice * who.able

        hands = (hand if hand.given else hand.but(dice=min(hand.dice, dice(hand))) for hand in self.helpers)
        return self.but(helpers=tuple(hand for hand in hands if hand.dice or hand.given))

    def with_reason(self, reason: str, by: int) -> "Effort":
        return self.but(reasons=(*self.reasons, (reason, by)))


# A record is quicker to copy than to make.
_HAND = Hand(who="", skill="")
_EFFORT = Effort(who="", leader=_HAND)


def momentum_of(successes: int, difficulty: int, bonus: int, assured: bool) -> int | None:
    """None for a test that fails. One that is assured, and falls short, passes with none."""
    if successes < difficulty:
        return 0 if assured else None
    left = successes - difficulty + bonus
    return left if left > 0 else 0


def effort_of(
    who: Person,
    skill: str,
    difficulty: int = 1,
    *more: tuple[str, int],
    defending: bool = False,
    doing: tuple[str, ...] = (),
    other: Combatant | None = None,
    weapon: Weapon | None = None,
    met: str = "",
) -> Effort:
    """A person's side of a test. The other members of a mob or a squad help unasked."""
    leader = _HAND.but(who=who.id, skill=skill, dice=1 if who.tier == "minion" else 2)
    return _EFFORT.but(
        who=who.id,
        leader=leader,
        helpers=(leader.but(part=FOLLOWERS, dice=who.behind),) if who.followers and who.behind else (),
        reasons=(("base", difficulty), *more),
        defending=defending,
        doing=doing,
        other=other.id if other else None,
        weapon=weapon,
        met=met,
    )
