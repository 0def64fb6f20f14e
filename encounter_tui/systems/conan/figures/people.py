"""Heroes, foes, mobs and squads."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from msgspec import field

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.state import Combatant, Condition, State
from encounter_tui.engine.text import count, titled
from encounter_tui.engine.views.pieces import Gauge, Section
from encounter_tui.systems.conan.figures.spent import NOTHING, Spent, read
from encounter_tui.systems.conan.sheet.abilities import Ability
from encounter_tui.systems.conan.sheet.conditions import rule_of
from encounter_tui.systems.conan.sheet.costs import Uses
from encounter_tui.systems.conan.sheet.modifiers import Rows
from encounter_tui.systems.conan.sheet.skills import ATTRIBUTE_OF, Skill
from encounter_tui.systems.conan.sheet.spells import Form, Lasting, Spell
from encounter_tui.systems.conan.sheet.weapons import Weapon

Tier = Literal["minion", "toughened", "nemesis", "hero"]
OUT_AT = {"minion": 1, "toughened": 2, "nemesis": 4, "hero": 4}
DEAD_AT = 5
STARTING_FORTUNE = 3
FOLLOWERS = "followers"


class Track(Record):
    """Vigor and Wounds, or Resolve and Trauma. Stress is None where a player keeps it."""

    stress: int | None = None
    full: int | None = None
    """The maximum before Fatigue or Despair."""
    worn: int = 0
    """Fatigue or Despair."""
    harms: int = 0
    """Untreated."""
    treated: int = 0
    ignored: bool = False
    """Fortune was spent to ignore these Harms for the scene."""
    tended: bool = False
    """Treatment has been tried today."""

    @classmethod
    def of(cls, full: int | None) -> Self:
        return cls(stress=full, full=full)

    @property
    def maximum(self) -> int | None:
        return None if self.full is None else max(0, self.full - self.worn)

    @property
    def missing(self) -> int | None:
        return None if self.stress is None or self.maximum is None else max(0, self.maximum - self.stress)

    def rested(self) -> Self:
        return self.but(stress=self.maximum)


class Words(Record):
    """What one kind of damage calls things."""

    track: str
    stress: str
    harm: str
    harms: str
    worn: str
    shelter: str
    """Its dice of soak."""

    def harmed(self, number: int) -> str:
        return count(number, self.harm, self.harms)


BODY = Words(track="body", stress="Vigor", harm="Wound", harms="Wounds", worn="Fatigue", shelter="Cover")
MIND = Words(track="mind", stress="Resolve", harm="Trauma", harms="Trauma", worn="Despair", shelter="Morale")


class Followers(Record):
    """The members of a mob or a squad other than its leader. The tracks are the foremost one's."""

    count: int
    of: int
    skills: dict[str, Skill] = {}
    body: Track = Track()
    mind: Track = Track()
    mob: bool = False
    """They are the same as their leader."""
    attacks: tuple[Weapon, ...] = ()
    armor: int = 0
    courage: int = 0
    """With the two above, what a squad's members have once its leader is down. No attacks means the leader's gear."""

    def track(self, words: Words) -> Track:
        return self.body if words is BODY else self.mind


class Power(Record):
    name: str
    cost: int = 1
    text: str = ""
    do: tuple[str, ...] = ()


class Gifts(Record):
    """What abilities have added to someone's own figures, and take with them when they go."""

    fear: int = 0
    inhuman: dict[str, int] = {}
    attacks: dict[str, str] = {}
    """Each with the name of the ability that gave it."""


class Fighter(Combatant):
    """Anything in a Conan scene: a person, a ship or an object."""

    spent_words: tuple[str, ...] = field(default=(), name="spent")
    """`spent`, as a save keeps it."""

    @property
    def spent(self) -> Spent:
        return read(self.spent_words, False) if self.spent_words else NOTHING

    @property
    def held(self) -> Condition | None:
        """What keeps it from moving and attacking."""
        for condition in self.conditions:
            if rule_of(condition.name).holds:
                return condition
        return None

    @property
    def slowed(self) -> bool:
        return bool(self.conditions) and any(rule_of(each.name).slows for each in self.conditions)

    @property
    def hampered(self) -> Condition | None:
        """What makes its Standard action cost Doom."""
        for condition in self.conditions:
            if rule_of(condition.name).hampers:
                return condition
        return None

    def rating(self, skill: str, part: str = "") -> Skill | None:
        """`part` names a station, or the followers."""
        return None


class Person(Fighter, tag="conan.person"):
    public = ("spent_words", "extra", "tier", "body", "mind", "fear", "exploited", "sacrificed", "aboard", "under")
    tier: Tier = "hero"
    attributes: dict[str, int] = {}
    skills: dict[str, Skill] = {}
    inhuman: dict[str, int] = {}
    body: Track = Track()
    mind: Track = Track()
    armor: int = 0
    armor_at: dict[str, int] = {}
    courage: int = 0
    fortune: int = 0
    starting_fortune: int | None = None
    """If its file gives one."""
    loads: int | None = None
    attacks: tuple[Weapon, ...] = ()
    followers: Followers | None = None
    fear: int = 0
    quick: bool = False
    powers: tuple[Power, ...] = ()
    talents: tuple[str, ...] = ()
    abilities: tuple[Ability, ...] = ()
    recalled: tuple[Ability, ...] = ()
    """The known abilities that lines of `talents` name."""
    spells: tuple[Spell, ...] = ()
    under: tuple[Lasting, ...] = ()
    """The spells that lie on it. What each grants is among its abilities for as long."""
    gifts: Gifts = Gifts()
    used: dict[str, Uses] = {}
    """The abilities and attacks that are used up, each until the end of what."""
    extra: tuple[int, ...] = ()
    """Further Standard actions bought this turn, each as the difficulty that it adds."""
    exploited: str | None = None
    """While Exploiting: against whom, or None for anyone."""
    sacrificed: bool = False
    faced: tuple[str, ...] = ()
    """The fearsome creatures already met."""
    readied: str = ""
    footing: str | None = None
    """The zone that it is in, if it passed that zone's hindrance on the way in."""
    ducked: bool = False
    """It is Prone by choice, and so has Guard again on standing."""
    aboard: str | None = None
    """The ship's id; or in the roster, its name."""

    @property
    def carrier(self) -> str | None:
        return self.aboard

    def starting_in(self, zone: str) -> Self:
        return self.but(zone=zone, aboard=None)

    def rating(self, skill: str, part: str = "") -> Skill | None:
        if part and self.followers and not self.followers.mob:
            return self.followers.skills.get(skill)
        if known := self.skills.get(skill):
            return known
        attribute = self.attributes.get(ATTRIBUTE_OF[skill])
        return None if attribute is None else Skill(tn=attribute, untrained=True)

    @property
    def full_fortune(self) -> int:
        """What an adventure starts with."""
        usual = STARTING_FORTUNE if self.hero and self.tier == "hero" else 0
        return usual if self.starting_fortune is None else self.starting_fortune

    @property
    def every_ability(self) -> tuple[Ability, ...]:
        return self.abilities + self.recalled

    @property
    def own_abilities(self) -> tuple[Ability, ...]:
        """Without what spells grant."""
        granted = {each.ability for each in self.under}
        return tuple(each for each in self.abilities if each.name not in granted)

    @property
    def forms(self) -> list[Form]:
        """All that it can cast: each spell, and then its alternatives."""
        return [form for spell in self.spells for form in spell.forms]

    def bespelled(self, lasting: Lasting, grants: Rows) -> Self:
        who, name = self.freed(lasting.name), lasting.name
        if not grants:
            return who.but(under=(*who.under, lasting))
        name += " (spell)" * any(each.name == name for each in who.every_ability)
        granted = Ability(name=name, parts=grants)
        return who.but(under=(*who.under, lasting.but(ability=name)), abilities=(*who.abilities, granted))

    def freed(self, spell: str) -> Self:
        granted = [each.ability for each in self.under if each.name == spell]
        return self.but(
            under=tuple(each for each in self.under if each.name != spell),
            abilities=tuple(each for each in self.abilities if each.name not in granted),
        )

    def track(self, words: Words) -> Track:
        return self.body if words is BODY else self.mind

    def front(self, words: Words) -> Track:
        """The track that the next blow falls on: the foremost member's in a mob, else this person's own."""
        mob = self.followers
        return mob.track(words) if mob and mob.mob and mob.count else self.track(words)

    @property
    def behind(self) -> int:
        """Members standing beside the leader."""
        return self.followers.count if self.followers else 0

    @property
    def members(self) -> int:
        return self.behind + (not self.out)

    def headcount(self) -> tuple[int, int]:
        return self.members, (self.followers.of if self.followers else 0) + 1

    @property
    def beaten(self) -> bool:
        return self.body.harms >= OUT_AT[self.tier] or self.mind.harms >= OUT_AT[self.tier]

    @property
    def has_guard(self) -> bool:
        for condition in self.conditions:
            if rule_of(condition.name).guardless:
                return False
        return not self.out

    @property
    def in_hand(self) -> list[Weapon]:
        return [weapon for weapon in self.attacks if not weapon.dropped]

    def is_second(self, weapon: Weapon) -> bool:
        """Whether it is a listed weapon other than the one last used this turn, or else than the first (house)."""
        first = self.spent.weapon or next((each.name for each in self.in_hand if each.listed), "")
        return weapon.listed and weapon.name != first

    @property
    def longest_reach(self) -> int:
        longest = 1
        for weapon in self.attacks:
            if weapon.reach > longest and weapon.kind == "melee" and not weapon.dropped:
                longest = weapon.reach
        return longest

    def outreaches(self, reach: int, more: int = 0) -> int:
        """By how much its longest weapon, with `more` Reach, is longer than one of this Reach."""
        longer = self.longest_reach + more - (reach if reach > 1 else 1)
        return longer if longer > 0 else 0

    @property
    def shield(self) -> int:
        """The dice of Cover of the best shield in hand."""
        best = 0
        for weapon in self.attacks:
            if weapon.shield > best and not weapon.dropped:
                best = weapon.shield
        return best

    @property
    def parries(self) -> bool:
        """Whether something in hand makes a Parry cheaper."""
        for weapon in self.attacks:  # noqa: SIM110 (every Defend asks, and a generator is slow to start)
            if weapon.parries and not weapon.dropped:
                return True
        return False

    def with_weapon(self, weapon: Weapon) -> tuple[Weapon, ...]:
        """The attacks, with this in place of the one of its name."""
        return tuple(weapon if old.name == weapon.name else old for old in self.attacks)

    def armor_on(self, location: str | None) -> int:
        return self.armor_at.get(location or "torso", self.armor)

    def veiled(self) -> Self:
        if self.hero:
            return self
        band = self.followers and self.followers.but(skills={}, attacks=(), armor=0, courage=0)
        # What changes a hero's own test is named in it, and so counts in that player's odds. No list may name it.
        felt = tuple(
            Ability(rank=each.rank, parts=parts)
            for each in self.abilities
            if (parts := tuple(part for _, part in each.written if "attacked" in part.on and part.automatic))
        )
        under = tuple(each.but(text="") for each in self.under)
        unknown = (Weapon(name="Weapon", listed=False),)
        return Fighter.veiled(self).but(attacks=unknown, followers=band, abilities=felt, under=under)

    def carried(self, ids: Mapping[str, str]) -> Self:
        under = tuple(each.but(caster=ids.get(each.caster or "")) for each in self.under)
        return self.but(aboard=ids.get(self.aboard or ""), exploited=None, spent_words=(), extra=(), under=under)

    def gauges(self) -> tuple[Gauge, ...]:
        tracks = ((words, self.front(words)) for words in (BODY, MIND))
        return tuple(Gauge(label=words.stress, value=track.stress, maximum=track.maximum) for words, track in tracks)

    def tallies(self) -> tuple[Gauge, ...]:
        counts = {"Fortune": self.fortune if self.fortune or self.full_fortune else None, "Loads": self.loads}
        return tuple(Gauge(label=label, value=left, maximum=None) for label, left in counts.items() if left is not None)

    def badges(self) -> tuple[str, ...]:
        harms = (words.harmed(self.track(words).harms) for words in (BODY, MIND) if self.track(words).harms)
        members = (f"{self.members} of {self.followers.of + 1}",) if self.followers else ()
        treated = (
            count(number, f"treated {words.harm}", f"treated {words.harms}")
            for words in (BODY, MIND)
            if (number := self.track(words).treated)
        )
        return (*members, *harms, *treated, *(each.name for each in self.under))

    def fate(self) -> str:
        if self.body.harms >= DEAD_AT:
            return "dead"
        if self.mind.harms >= DEAD_AT:
            return "broken in mind"
        return "incapacitated" if self.beaten and OUT_AT[self.tier] > 2 else "out"

    def numbers(self) -> dict[str, Any]:
        return {
            "vigor": self.front(BODY).stress,
            "resolve": self.front(MIND).stress,
            "max_vigor": self.body.maximum,
            "max_resolve": self.mind.maximum,
            "wounds": self.body.harms,
            "trauma": self.mind.harms,
            "fatigue": self.body.worn,
            "despair": self.mind.worn,
            "fortune": self.fortune,
            "members": self.members,
        }

    def sheet(self, state: State) -> tuple[Section, ...]:
        from encounter_tui.systems.conan.figures import person_sheet  # not needed for the first paint

        return person_sheet.sections(self, state)


def skills_line(skills: Mapping[str, Skill]) -> str:
    return ", ".join(f"{titled(name)} {skill}" for name, skill in skills.items())
