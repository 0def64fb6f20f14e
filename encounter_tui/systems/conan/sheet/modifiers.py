"""A modifier: one row that bears on a test or a blow. A condition has one, and an ability one for each part."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Annotated, Literal, Self, get_args

from msgspec import Meta, field

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Check, among
from encounter_tui.engine.dice.sums import Reasons
from encounter_tui.engine.names import fold_key
from encounter_tui.systems.conan.sheet.condition_names import FROM_ACTIONS, LISTED
from encounter_tui.systems.conan.sheet.costs import Cost, Uses
from encounter_tui.systems.conan.sheet.qualities import QUALITIES, Quality, named, read_quality
from encounter_tui.systems.conan.sheet.skills import FIELDS, SKILLS, SkillName

Moment = Literal[
    "test", "attack", "melee", "ranged", "threaten", "defend", "retaliate", "assist",
    "cast", "resist", "recover", "treat", "treat-harm", "terrain", "surprised",
    "attacked", "hit", "parried", "turn", "turn-start", "enter", "fatigued", "sheet",
]  # fmt: skip
MOMENTS: tuple[str, ...] = get_args(Moment)
TESTING = frozenset(MOMENTS[: MOMENTS.index("attacked")])
"""The moments at which the bearer rolls."""
HARM_AT, MOST = 5, 100
BLOW_SPENDS = ("bonus-damage", "penetration", "break-guard", "disarm", "called-shot", "subdue", "secondary-target")
TIERS = ("minion", "toughened", "nemesis", "hero")
STATES = (
    *("no-guard", "mob", "wounded", "moved", "aboard", "bad-ground", "defending", "object"),
    *("commander", "helmsman", "lookout", "piper", "marines"),
)
"""What the app can tell of someone, beside a tier, a tag and a condition."""
WEAPON_WORDS = ("melee", "ranged", "threaten", "physical", "mental", "spell", "unarmed", "siege")


def _one_of(known: Iterable[str]) -> Check:
    """Any word will do, since the GM makes up tags and conditions. Only a near miss is taken for a mistake."""
    words = {fold_key(word): word for word in known}

    def tidy(text: str) -> str:
        word = text.removeprefix("not ").strip()
        if not fold_key(word):
            raise Refusal("bad-value", "This needs a word, such as a condition.")
        if fold_key(word) not in words:
            from difflib import get_close_matches  # slow to import

            if close := get_close_matches(fold_key(word), words, n=1, cutoff=0.8):
                raise Refusal("unknown-name", f'"{word}" means nothing here. Did you mean "{words[close[0]]}"?')
        return text

    return Check(tidy, tuple(words.values()))


Figure = Annotated[int, Meta(ge=-MOST, le=MOST)]
Some = Annotated[int, Meta(ge=0, le=MOST)]
SkillOrField = Annotated[str, among((*SKILLS, *FIELDS), "skill or Field")]
StateWord = Annotated[str, _one_of((*STATES, *TIERS, *LISTED, *FROM_ACTIONS))]
_IMMUNITIES = ("fear", "mental", *LISTED, *QUALITIES, *BLOW_SPENDS)

ON_A_TEST = frozenset(
    ("difficulty", "at_least", "range_penalty", "reach", "dice", "bought_dice", "instead")
) | frozenset(("successes", "momentum", "reroll", "together", "both_stresses", "reaction_cost"))
ON_A_BLOW = frozenset(
    ("damage_dice", "damage", "qualities", "ignores", "reroll_damage", "harm", "spend_costs", "full_secondary")
)
AGAINST_A_BLOW = frozenset(("armor", "courage", "soak", "cover", "morale", "harm_at", "immune", "avoid_cost"))
DEEDS = frozenset(("then", "do", "recover_vigor", "recover_resolve", "doom", "fatigue"))
EFFECTS = ON_A_TEST | ON_A_BLOW | AGAINST_A_BLOW | DEEDS
_CHOSEN = frozenset(("if_", "cost", "uses", "optional", "reroll", "reroll_damage", "instead", "then"))
_GROWING = (
    *("difficulty", "range_penalty", "reach", "dice", "successes", "momentum", "reroll", "reaction_cost"),
    *("damage_dice", "damage", "reroll_damage", "harm", "armor", "courage", "soak", "cover", "morale", "avoid_cost"),
    *("recover_vigor", "recover_resolve", "doom", "fatigue"),
)


class Modifier(Record, omit_defaults=True, dict=True, gc=True):
    """One part of an ability: when it holds, and what it does."""

    name: str = ""
    """A name for this part, by which `ability` can pick it."""
    on: tuple[Moment, ...] = ()
    """The moments at which it holds. If left out, it is "hit" for soak and immunity, "turn" for commands, and otherwise
    "test", which is any test of the bearer's. "attack", "melee", "ranged", "threaten" and "retaliate" cover an attack
    and its blow. "defend" is Defend or Protect, and "parried" is having won a Defend with Parry. "cast" and "resist"
    are for spells, "terrain" for bad ground, and "surprised" for an ambush. "attacked" changes the test of an attack on
    the bearer, and "hit" a blow that is about to land. "turn" is an action, which is Free unless its cost says
    otherwise. "enter" is joining the scene, and "fatigued" is suffering Fatigue. With "sheet", it is only listed."""
    skills: tuple[SkillOrField, ...] = ()
    """It holds only on tests of these skills or Fields."""
    except_: tuple[SkillOrField, ...] = field(default=(), name="except")
    """It never holds on tests of these skills or Fields."""
    against: tuple[StateWord, ...] = ()
    """It holds only if the other party is one of these: a state such as no-guard, a station's role, a tier, a tag or a
    condition. A word after "not", as in "not mob", rules that one out."""
    while_: tuple[StateWord, ...] = field(default=(), name="while")
    """It holds only while the bearer is one of these. The words are the same as for `against`."""
    with_: tuple[Annotated[str, _one_of((*WEAPON_WORDS, *QUALITIES))], ...] = field(default=(), name="with")
    """It holds only if the attack is one of these: a kind of attack, a quality, or a weapon by name."""
    if_: str = field(default="", name="if")
    """When it holds, in words that the app cannot judge, such as "climbing". It is then offered, and never
    automatic."""
    cost: tuple[Cost, ...] = ()
    """What it costs to use, such as "1 momentum", "1 vigor", "2 loads" or "minor". Foes pay Momentum from Doom."""
    uses: Uses | None = None
    """It can be used only once a round, a scene or a day."""
    repeatable: bool | Annotated[int, Meta(ge=1, le=MOST)] = False
    """It may be used more than once on a test or a blow; with a number, up to that often."""
    optional: bool = False
    """It is offered, and does not apply by itself, although it costs nothing."""
    allies: Literal["close", "medium", "long", "extreme"] | None = None
    """It serves the allies within this range, and not the bearer."""
    ranked: bool = False
    """Its figures grow with the rank."""
    per_focus: SkillName | None = None
    """Its figures count once for each point of the bearer's Focus in this skill."""

    difficulty: Figure = 0
    """Steps added to the difficulty, or with a minus taken off, never to below D0."""
    at_least: Some = 0
    """The lowest that its `difficulty` can bring a test."""
    range_penalty: Figure = 0
    """Steps added to the penalty for range, or with a minus taken off, where there is such a penalty."""
    reach: Figure = 0
    """A change to the Reach of the bearer's weapon, which stays at least 1."""
    dice: Figure = 0
    """Bonus d20s, which count towards the cap of 3."""
    bought_dice: Some = 0
    """How many d20s each Momentum or Doom buys, within the cap of 3."""
    successes: Figure = 0
    """Successes that are added if the dice score at least one."""
    momentum: Some = 0
    """Bonus Momentum on a pass. It is spent first, and never banked."""
    reroll: Some | Literal["failed"] = 0
    """How many d20s may be rerolled, or "failed" for all that scored nothing. The new faces stand."""
    together: bool = False
    """The reroll is of anyone's dice on the bearer's side of the test."""
    instead: SkillName | None = None
    """The skill that may be used in place of `skills`."""
    both_stresses: bool = False
    """Recover or Treat gives back both Vigor and Resolve."""
    reaction_cost: Figure = 0
    """A change to a reaction's price in Doom, which never goes below 0. It adds to Parrying."""

    damage_dice: Figure = 0
    """Combat dice added to the blow."""
    damage: Figure = 0
    """Flat damage added to the blow."""
    qualities: tuple[Quality, ...] = ()
    """Qualities added to the blow. Ratings of one quality add up."""
    ignores: tuple[Annotated[str, among(QUALITIES, "quality")], ...] = ()
    """Qualities of the weapon that do not count."""
    reroll_damage: Some = 0
    """How many damage dice may be rerolled for nothing."""
    harm: Figure = 0
    """Harms added to a blow that causes any. On "hit", a minus takes some off."""
    spend_costs: dict[Annotated[str, among(BLOW_SPENDS, "spend")], Some] = {}
    """Other prices for Momentum spends on this blow, such as { secondary-target = 1 }."""
    full_secondary: bool = False
    """A Secondary Target takes all the damage."""

    armor: Figure = 0
    """The bearer's soak against physical damage."""
    courage: Figure = 0
    """The bearer's soak against mental damage."""
    soak: Figure = 0
    """The bearer's soak against damage of either kind."""
    cover: Figure = 0
    """The bearer's dice of Cover."""
    morale: Figure = 0
    """The bearer's dice of Morale."""
    harm_at: Annotated[int, Meta(ge=1, le=MOST)] | None = None
    """The damage in one blow that causes the bearer a Wound, in place of 5."""
    immune: tuple[Annotated[str, _one_of(_IMMUNITIES)], ...] = ()
    """What the bearer is immune to: conditions, qualities, spends, "fear", or "mental" damage."""
    avoid_cost: Figure = 0
    """A change to the Doom that it costs to avoid Stun or Knockdown."""

    then: Literal["attack"] | None = None
    """It gives a free attack on the other party, which is on offer until the next action."""
    recover_vigor: Some = 0
    """The Vigor that the bearer gets back."""
    recover_resolve: Some = 0
    """The Resolve that the bearer gets back."""
    fatigue: Figure = 0
    """A change to the bearer's Fatigue."""
    doom: Figure = 0
    """A change to the Doom pool."""
    do: tuple[str, ...] = ()
    """Commands to run with the GM's authority. {self}, {target} and {rank} stand for the bearer, the other party and
    the rank. On a test, they run only if it is won."""
    text: str = ""
    """What the GM should be reminded of."""

    @cached_property
    def given(self) -> frozenset[str]:
        """The keys that are not at their default."""
        return frozenset(key for key in Modifier.__struct_fields__ if getattr(self, key))

    @cached_property
    def automatic(self) -> bool:
        """It has nothing to pay, to judge or to choose."""
        return not self.given & _CHOSEN and "turn" not in self.on

    @cached_property
    def ratings(self) -> Reasons:
        """Its qualities."""
        return tuple(read_quality(part) for text in self.qualities for part in text.split(",") if part.strip())

    @cached_property
    def immunities(self) -> frozenset[str]:
        return frozenset(map(fold_key, self.immune))

    def times(self, factor: int) -> Self:
        """With its figures grown, as by a rank."""
        if factor == 1:
            return self
        grown: Callable[[int], int] = lambda figure: max(-MOST, min(MOST, figure * factor))  # noqa: E731
        figures = {key: grown(figure) for key in _GROWING if isinstance(figure := getattr(self, key), int)}
        ratings = {name: min(99, grown(rating)) for name, rating in self.ratings if factor}
        harm_at = self.harm_at and max(1, min(MOST, HARM_AT + grown(self.harm_at - HARM_AT)))
        return self.but(**figures, qualities=named(ratings), harm_at=harm_at)


Rows = tuple[Modifier, ...]


def merged(rows: Rows) -> Rows:
    """For telling: one that was taken several times comes once, with its figures grown."""
    return tuple(row.times(rows.count(row)) for at, row in enumerate(rows) if row not in rows[:at])


def shares(rows: Rows, key: str) -> Reasons:
    """What each of these adds to one figure."""
    return tuple([(row.name, number) for row in rows if (number := getattr(row, key))]) if rows else ()


def figure(rows: Rows, key: str) -> int:
    """What they add to it together."""
    return sum([getattr(row, key) for row in rows]) if rows else 0
