"""One side of a test: who rolls what, at which difficulty, and what the dice come to."""

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.dice.faces import Faces
from encounter_tui.engine.dice.sums import Reasons, itemised, total
from encounter_tui.engine.state import State
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import count, faces, titled
from encounter_tui.systems.conan.figures.people import BODY, FOLLOWERS, MIND, Fighter, Person
from encounter_tui.systems.conan.figures.skills import ATTRIBUTE_OF, PHYSICAL, Skill

RULES = Chapter()
HELPERS = RULES.option(
    "helpers",
    "score",
    "Helpers count if the leader scores at all, or only if the leader passes",
    values=("score", "pass"),
)
COMPLICATION_RANGE = RULES.option(
    "complication_range", 1, "How many of a d20's top faces are Complications", low=1, high=10
)
MOST_BONUS_DICE = 3
NEEDS_SENSE = {
    "blind": (
        *("acrobatics", "alchemy", "craft", "healing", "melee"),
        *("observation", "parry", "ranged-weapons", "sailing", "thievery"),
    ),
    "deaf": ("counsel", "insight", "linguistics", "observation"),
}
"""(house) The skills that need each sense."""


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

    @property
    def given(self) -> bool:
        return self.faces is not None or self.called is not None

    @property
    def unrated(self) -> bool:
        """Its faces are in, and wait to be told the skill that they are read against."""
        return self.rating is None and bool(self.faces)

    def skill_in(self, state: State) -> Skill | None:
        return self.rating or state.get(self.who, Fighter).rating(self.skill, self.part)

    def name(self, state: State) -> str:
        who = state.combatants[self.who]
        return f"{who}'s {self.part}" if self.part and self.part != FOLLOWERS else str(who)

    def successes(self) -> int:
        if self.called:
            return self.called.successes
        return sum(map(self.rating.successes, self.faces)) if self.faces and self.rating else 0

    def complications(self, span: int) -> int:
        if self.called:
            return self.called.complications
        lowest = 21 - span - bool(self.rating and self.rating.untrained)
        return sum([face >= lowest for face in self.faces]) if self.faces and max(self.faces) >= lowest else 0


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
    talents: dict[str, int] = {}
    """The GM's adjustments: `dice`, `successes`, `momentum` and `complication-range`."""
    fixed: bool = False
    successes: int = 0
    complications: int = 0
    traded: int = 0

    @property
    def hands(self) -> tuple[Hand, ...]:
        return (self.leader, *self.helpers)

    @property
    def complete(self) -> bool:
        if not self.leader.given or self.leader.unrated:
            return False
        return not self.helpers or all(hand.given and not hand.unrated for hand in self.helpers)

    @property
    def room(self) -> int:
        """How many more bonus d20 it may have."""
        return MOST_BONUS_DICE - self.fortune - total(self.bonus)

    @property
    def dice(self) -> int:
        """The d20s that its leader rolls."""
        return max(0, self.leader.dice + total(self.bonus) + self.talents.get("dice", 0))

    @property
    def passed(self) -> bool:
        return self.successes >= total(self.reasons)

    @property
    def momentum(self) -> int:
        beyond = self.successes - total(self.reasons)
        return max(0, beyond + self.talents.get("momentum", 0)) if beyond >= 0 else 0

    def with_bonus(self, source: str, dice: int) -> "Effort":
        """With as many of these dice as the cap of 3 has room for."""
        dice = min(dice, self.room)
        return self.but(bonus=(*self.bonus, (source, dice))) if dice > 0 else self

    def with_hands(self, hands: list[Hand]) -> "Effort":
        return self.but(leader=hands[0], helpers=tuple(hands[1:]))

    def with_reason(self, reason: str, by: int) -> "Effort":
        return self.but(reasons=(*self.reasons, (reason, by)))


def effort_of(who: Person, skill: str, difficulty: int = 1, *more: tuple[str, int], defending: bool = False) -> Effort:
    """A person's side of a test. The other members of a mob or a squad help unasked."""
    behind = who.behind
    return Effort(
        who=who.id,
        leader=Hand(who=who.id, skill=skill, dice=1 if who.tier == "minion" else 2),
        helpers=(Hand(who=who.id, skill=skill, part=FOLLOWERS, dice=behind),) if behind else (),
        reasons=(("base", difficulty), *more),
        defending=defending,
    )


def reasons_of(state: State, effort: Effort) -> Reasons:
    """The whole difficulty, with the leader's Harms and conditions as they are now."""
    who, skill = state.combatants[effort.leader.who], effort.leader.skill
    if effort.fixed:
        return effort.reasons
    ails = []
    if isinstance(who, Person):
        words = BODY if ATTRIBUTE_OF[skill] in PHYSICAL else MIND
        track = who.track(words)
        if track.harms and not track.ignored:
            ails.append((words.harms, track.harms))
    for condition in who.conditions:
        if condition.name == "dazed" or (condition.name == "sprinting" and not effort.defending):
            ails.append((titled(condition.name), 1))
        elif skill in NEEDS_SENSE.get(condition.name, ()):
            ails.append((titled(condition.name), 2))
    return (*effort.reasons, *ails)


def automatic(state: State, effort: Effort) -> int:
    """The leader's successes that are not rolled: Fortune dice, which show a 1, and an Inhuman attribute's."""
    who = state.combatants[effort.leader.who]
    inhuman = who.inhuman.get(ATTRIBUTE_OF[effort.leader.skill], 0) if isinstance(who, Person) else 0
    rating = effort.leader.skill_in(state) if effort.fortune else None
    return inhuman + effort.fortune * (rating.successes(1) if rating else 1)


def helpers_need(state: State, difficulty: int) -> int:
    """The successes that a leader must score before helpers' count."""
    return 1 if HELPERS.of(state) == "score" else difficulty


def scored(state: State, effort: Effort) -> Effort:
    """A complete side, with its difficulty fixed and its dice counted."""
    reasons = reasons_of(state, effort)
    successes = effort.leader.successes() + effort.talents.get("successes", 0)
    successes = max(0, successes + (0 if effort.leader.called else automatic(state, effort)))
    if effort.helpers and successes >= helpers_need(state, total(reasons)):
        successes += sum([hand.successes() for hand in effort.helpers])
    span = COMPLICATION_RANGE.number(state) + effort.talents.get("complication-range", 0)
    complications = effort.leader.complications(span)
    for hand in effort.helpers:
        complications += hand.complications(span)
    return effort.but(reasons=reasons, fixed=True, successes=successes, complications=complications)


def dice_owed(effort: Effort) -> str:
    """The leader's dice, itemised."""
    extra = (("talent", effort.talents["dice"]),) if effort.talents.get("dice") else ()
    fortune = f"; {effort.fortune} from Fortune, not rolled" if effort.fortune else ""
    return itemised((("base", effort.leader.dice), *effort.bonus, *extra)) + fortune


def heading(state: State, effort: Effort) -> str:
    """`Amra: Melee 14/3 at D2`."""
    rating = effort.leader.skill_in(state)
    figures = state.combatants[effort.who].private(f" {rating}") if rating else ""
    name = effort.leader.part if effort.leader.part and effort.who == state.turn else effort.leader.name(state)
    return f"{name}: {titled(effort.leader.skill)}{figures} at D{total(reasons_of(state, effort))}"


def explained(state: State, efforts: tuple[Effort, ...]) -> tuple[str, ...]:
    lines = (
        f"{heading(state, effort)}: {itemised(reasons_of(state, effort))}. d20s: {dice_owed(effort)}."
        for effort in efforts
    )
    return (*lines, "A test passes with successes equal to its difficulty, and each one more is 1 Momentum.")


def told(state: State, effort: Effort) -> str:
    """A scored side, as the transcript has it."""
    who, leader = state.combatants[effort.who], effort.leader
    groups = [faces(hand.faces or ()) if not hand.called else f"{hand.called.successes}s" for hand in effort.hands]
    inhuman = 0 if leader.called else automatic(state, effort.but(fortune=0))
    groups = [
        groups[0] + " + Fortune" * effort.fortune + f" + Inhuman {inhuman}" * bool(inhuman),
        *filter(None, groups[1:]),
    ]
    rolled = ", called" if leader.called and len(groups) == 1 else who.private(f", rolls {' + '.join(groups)}")
    why = f" ({itemised(effort.reasons)})" if len(effort.reasons) > 1 else ""
    helped = sum(hand.successes() for hand in effort.helpers)
    void = helped and effort.successes < helpers_need(state, total(effort.reasons))
    parts = (
        count(effort.successes, "success", "successes") + (" (too few for the helpers' to count)" if void else ""),
        "fails" if not effort.passed else f"{effort.momentum} Momentum" if effort.momentum else "passes",
        count(effort.complications, "Complication") if effort.complications else "",
    )
    return f"{heading(state, effort)}{why}{rolled}: {', '.join(filter(None, parts))}."
