"""The one fold for a test: all that bears on an effort, as named terms. The roll, the odds, `why` and the tactics
work from these."""

from operator import attrgetter, itemgetter

from encounter_tui.engine.base.records import Value
from encounter_tui.engine.dice.sums import Reasons, net, total
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.system import Chapter
from encounter_tui.systems.conan.dice.rolls import BOUGHT, Effort
from encounter_tui.systems.conan.figures import bearing
from encounter_tui.systems.conan.figures.people import BODY, MIND, Fighter, Person
from encounter_tui.systems.conan.sheet.modifiers import Rows, figure, shares
from encounter_tui.systems.conan.sheet.skills import ATTRIBUTE_OF, PHYSICAL

RULES = Chapter()
HELPERS = RULES.option(
    "helpers",
    "score",
    "Helpers count if the leader scores at all, or only if the leader would pass alone.",
    values=("score", "pass"),
)
COMPLICATION_RANGE = RULES.option(
    "complication_range", 1, "This many of a d20's top faces are Complications.", low=1, high=10
)
FORTUNE, RULED = "Fortune", "talent"


class Terms(Value, gc=False):
    rows: Rows
    """The conditions and abilities that apply, of the leader and of an attack's target."""
    difficulty: Reasons
    dice: Reasons
    """The d20s that the leader rolls."""
    room: int
    """How many more bonus d20 the cap allows."""
    span: int
    """How many of a d20's top faces are Complications."""
    automatic: Reasons
    """The leader's successes that are not rolled."""
    on_scoring: Reasons = ()
    """Those added if the dice score any."""
    per_point: int = 1
    """The d20s that each Momentum or Doom buys."""
    momentum: Reasons = ()
    """Bonus Momentum on a pass."""
    helpers_need: int = 1
    """The successes that the leader must score before the helpers' count."""
    blanks: bool = False
    """Each of the leader's dice that scores nothing is one more, as in casting a spell."""
    assured: bool = False
    """It passes whatever is rolled, and each success short is one more."""

    def short(self, successes: int) -> int:
        """The Complications for passing with these."""
        return max(0, total(self.difficulty) - successes) if self.assured else 0

    def scores(self, rolled: int) -> bool:
        """Whether the leader's dice score at all, a Fortune die being one of them."""
        return rolled > 0 or FORTUNE in dict(self.automatic)

    def own(self, rolled: int) -> int:
        """The leader's successes, when the dice score these."""
        if not (self.automatic or self.on_scoring):
            return rolled
        return max(0, rolled + net(self.automatic) + net(self.on_scoring) * self.scores(rolled))

    def successes(self, rolled: int, helped: int) -> int:
        own = self.own(rolled)
        return own + helped if own >= self.helpers_need else own


def own_rows(state: State, effort: Effort) -> Rows:
    """What bears on its leader: conditions, abilities that apply by themselves, and those taken."""
    if not bearing.in_play(state, state.combatants[effort.leader.who]):
        return effort.taken
    return bearing.applying(state, state.get(effort.leader.who, Fighter), effort.occasion) + effort.taken


def targets_rows(state: State, effort: Effort) -> Rows:
    if effort.other is None or "attack" not in effort.doing:
        return ()
    if not bearing.in_play(state, state.combatants[effort.other]):
        return effort.opposed
    return bearing.applying(state, state.get(effort.other, Fighter), effort.as_attacked) + effort.opposed


def terms_of(state: State, effort: Effort) -> Terms:
    """With the leader as they are now, except that the difficulty is fixed once the dice are judged."""
    leader, adjusted = effort.leader, effort.adjusted
    who = state.combatants[leader.who]
    terms = Terms(
        rows=(),
        difficulty=effort.reasons if effort.fixed else effort.reasons + harms_of(who, leader.skill),
        dice=(("base", leader.dice), *effort.bonus) if effort.bonus else (("base", leader.dice),),
        room=effort.unfilled,
        span=COMPLICATION_RANGE.number(state),
        automatic=(),
    )
    if (effort.fortune or (type(who) is Person and who.inhuman)) and not leader.called:
        terms = terms.but(automatic=_unrolled(state, effort, who))
    if not _plain(state, effort):
        own, theirs = own_rows(state, effort), targets_rows(state, effort)
        if own or theirs:
            terms = _modified(terms.but(rows=own + theirs), effort, *_reach(state, effort, own, theirs))
    if "cast" in effort.doing:
        terms = terms.but(span=terms.span + effort.unfocused, blanks=True, assured=effort.assured)
    if adjusted:
        terms = terms.but(
            dice=terms.dice + _ruled(adjusted, "dice"),
            automatic=terms.automatic + _ruled(adjusted, "successes"),
            momentum=terms.momentum + _ruled(adjusted, "momentum"),
            span=terms.span + adjusted.get("complication-range", 0),
        )
    if effort.helpers and HELPERS.of(state) == "pass":
        terms = terms.but(helpers_need=total(terms.difficulty))
    return terms


def _modified(terms: Terms, effort: Effort, harder: Reasons, opened: Reasons) -> Terms:
    rows, room, dice = terms.rows, terms.room, terms.dice
    source, per_point = max(shares(rows, "bought_dice"), key=itemgetter(1), default=("", 1))
    doubled = (source, dict(effort.bonus).get(BOUGHT, 0) * (per_point - 1))
    # Dice that were paid for come first, so that the cap wastes none of them.
    for name, number in (doubled, *opened, *shares(rows, "dice")):
        if number := min(number, max(0, room)):
            dice, room = (*dice, (name, number)), room - max(0, number)
    return terms.but(
        difficulty=terms.difficulty if effort.fixed else eased(terms.difficulty + harder, rows),
        dice=dice,
        room=room,
        per_point=per_point,
        # A result that is called out has everything counted in.
        on_scoring=() if effort.leader.called else shares(rows, "successes"),
        momentum=shares(rows, "momentum"),
    )


def eased(difficulty: Reasons, rows: Rows) -> Reasons:
    """A difficulty with what these rows add to it or take off."""
    penalty = sum([number for name, number in difficulty if name.endswith(" range")])
    for name, number in shares(rows, "range_penalty"):
        if number := max(number, -penalty) * bool(penalty):
            difficulty, penalty = (*difficulty, (name, number)), penalty + number
    for row in sorted(rows, key=attrgetter("at_least")):
        number = max(row.difficulty, min(0, row.at_least - total(difficulty))) if row.at_least else row.difficulty
        difficulty += ((row.name, number),) if number else ()
    return difficulty


def _reach(state: State, effort: Effort, own: Rows, theirs: Rows) -> tuple[Reasons, Reasons]:
    """What counting a Reach otherwise does: to the difficulty against Guard, or to the dice against none."""
    names = [name for name, _ in shares(own + theirs, "reach")]
    if not (names and effort.other and effort.weapon and {"attack", "melee"} <= set(effort.doing)):
        return (), ()
    if not isinstance(target := state.combatants[effort.other], Person):
        return (), ()
    reach = effort.weapon.reach
    change = target.outreaches(reach + figure(own, "reach"), figure(theirs, "reach")) - target.outreaches(reach)
    share = ((names[0], change),) if change else ()
    return (share, ()) if target.has_guard else ((), share)


def harms_of(who: Combatant, skill: str) -> Reasons:
    """What untreated Harms add to a test's difficulty."""
    if type(who) is not Person or not (who.body.harms or who.mind.harms):
        return ()
    words = BODY if ATTRIBUTE_OF[skill] in PHYSICAL else MIND
    track = who.track(words)
    return ((words.harms, track.harms),) if track.harms and not track.ignored else ()


def _unrolled(state: State, effort: Effort, who: Combatant) -> Reasons:
    """Fortune dice, which show a 1, and an Inhuman attribute."""
    found: Reasons = ()
    if effort.fortune:
        rating = effort.leader.skill_in(state)
        found += ((FORTUNE, effort.fortune * (rating.successes((1,)) if rating else 1)),)
    if type(who) is Person and who.inhuman and (inhuman := who.inhuman.get(ATTRIBUTE_OF[effort.leader.skill])):
        found += (("Inhuman", inhuman),)
    return found


def _ruled(adjusted: dict[str, int], what: str) -> Reasons:
    return ((RULED, adjusted[what]),) if adjusted.get(what) else ()


def _plain(state: State, effort: Effort) -> bool:
    """No row or ruling modifies it."""
    if effort.adjusted or effort.taken or effort.opposed:
        return False
    who = state.combatants[effort.leader.who]
    other = state.combatants[effort.other] if effort.other and "attack" in effort.doing else who
    if not (who.conditions or other.conditions or bearing.survey(state)):
        return True
    return not (bearing.in_play(state, who) or bearing.in_play(state, other))


def dice_of(state: State, effort: Effort) -> int:
    if _plain(state, effort):
        return effort.leader.dice + total(effort.bonus) if effort.bonus else effort.leader.dice
    return total(terms_of(state, effort).dice)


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
    if terms.blanks:
        complications += effort.leader.blanks() + terms.short(successes)
    return effort.but(
        reasons=terms.difficulty,
        fixed=True,
        successes=successes,
        complications=complications,
        bonus_momentum=figure(terms.rows, "momentum") if terms.rows else 0,
    )
