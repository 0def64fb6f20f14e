"""The one fold for a test: all that bears on an effort, as named terms. The roll, the odds, `why` and the tactics
work from these."""

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.dice.sums import Reasons, total
from encounter_tui.engine.state import State
from encounter_tui.engine.system import Chapter
from encounter_tui.systems.conan.dice.rolls import Effort
from encounter_tui.systems.conan.figures import bearing
from encounter_tui.systems.conan.figures.bearing import shares
from encounter_tui.systems.conan.figures.people import BODY, MIND, Fighter, Person
from encounter_tui.systems.conan.figures.skills import ATTRIBUTE_OF, PHYSICAL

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
FORTUNE, RULED = "Fortune", "talent"


class Terms(Record):
    difficulty: Reasons
    dice: Reasons
    """The d20s that the leader rolls."""
    room: int
    """How many more bonus d20 the cap allows."""
    automatic: Reasons
    """The leader's successes that are not rolled."""
    momentum: Reasons
    """Bonus Momentum on a pass."""
    helpers_need: int
    """The successes that the leader must score before the helpers' count."""
    span: int
    """How many of a d20's top faces are Complications."""

    def own(self, rolled: int) -> int:
        """The leader's successes, when the dice score these."""
        for _, number in self.automatic:
            rolled += number
        return rolled if rolled > 0 else 0

    def successes(self, rolled: int, helped: int) -> int:
        own = self.own(rolled)
        return own + helped if own >= self.helpers_need else own


def terms_of(state: State, effort: Effort) -> Terms:
    """With the leader as they are now, except that the difficulty is fixed once the dice are judged."""
    leader, adjusted = effort.leader, effort.adjusted
    who = state.get(leader.who, Fighter)
    rows = bearing.of_conditions(who, leader.skill, defending=effort.defending) if who.conditions else ()
    difficulty = effort.reasons
    if not effort.fixed:
        difficulty += _harms(who, leader.skill) + shares(rows, "difficulty")
    dice = (("base", leader.dice), *effort.bonus)
    automatic = () if leader.called else _unrolled(state, effort, who)
    return Terms(
        difficulty=difficulty,
        dice=dice + _ruled(adjusted, "dice") if adjusted else dice,
        room=effort.room,
        automatic=automatic + _ruled(adjusted, "successes") if adjusted else automatic,
        momentum=_ruled(adjusted, "momentum") if adjusted else (),
        helpers_need=1 if HELPERS.of(state) == "score" else total(difficulty),
        span=COMPLICATION_RANGE.number(state) + adjusted.get("complication-range", 0),
    )


def _harms(who: Fighter, skill: str) -> Reasons:
    if not isinstance(who, Person):
        return ()
    words = BODY if ATTRIBUTE_OF[skill] in PHYSICAL else MIND
    track = who.track(words)
    return ((words.harms, track.harms),) if track.harms and not track.ignored else ()


def _unrolled(state: State, effort: Effort, who: Fighter) -> Reasons:
    """Fortune dice, which show a 1, and an Inhuman attribute."""
    found: Reasons = ()
    if effort.fortune:
        rating = effort.leader.skill_in(state)
        found += ((FORTUNE, effort.fortune * (rating.successes(1) if rating else 1)),)
    if isinstance(who, Person) and who.inhuman and (inhuman := who.inhuman.get(ATTRIBUTE_OF[effort.leader.skill])):
        found += (("Inhuman", inhuman),)
    return found


def _ruled(adjusted: dict[str, int], what: str) -> Reasons:
    return ((RULED, adjusted[what]),) if adjusted.get(what) else ()


def difficulty_of(state: State, effort: Effort) -> int:
    return total(terms_of(state, effort).difficulty)


def scored(state: State, effort: Effort) -> Effort:
    """A complete effort, with its difficulty fixed and its dice counted."""
    terms = terms_of(state, effort)
    helped, complications = 0, effort.leader.complications(terms.span)
    for hand in effort.helpers:
        helped += hand.successes()
        complications += hand.complications(terms.span)
    successes = terms.successes(effort.leader.successes(), helped)
    return effort.but(reasons=terms.difficulty, fixed=True, successes=successes, complications=complications)
