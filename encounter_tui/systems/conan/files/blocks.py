"""People as an encounter file gives them: a short stat block, or a full sheet."""

from typing import Annotated

from msgspec import Meta, field

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Refers, among
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files import stock
from encounter_tui.engine.names import exactly, fold
from encounter_tui.engine.specs import Count, Label, Positive, StatBlock, mirrored
from encounter_tui.engine.state import as_kind
from encounter_tui.systems.conan.figures.people import STARTING_FORTUNE, Followers, Person, Power, Tier, Track
from encounter_tui.systems.conan.files import ability_lists, spell_lists, weapon_lists
from encounter_tui.systems.conan.files.spell_lists import LastingBlock
from encounter_tui.systems.conan.sheet.abilities import Ability
from encounter_tui.systems.conan.sheet.qualities import IMPROVISED, STUN
from encounter_tui.systems.conan.sheet.skills import (
    ATTRIBUTE_OF,
    FIELDS,
    AttributeName,
    FieldName,
    Rating,
    SheetRating,
    Skill,
    SkillName,
    bonus_dice,
    read_rating,
    read_skill,
)
from encounter_tui.systems.conan.sheet.spells import Spell
from encounter_tui.systems.conan.sheet.weapons import BONUS_FROM, LOCATIONS, AttackBlock, Weapon

Location = Annotated[str, among((*LOCATIONS, "arms", "legs"), "location")]
Score = Annotated[int, Meta(ge=1, le=30)]
_MISSILE, _MISSILE_WRITTEN = Weapon(name="Missile", kind="ranged"), AttackBlock(name="Missile", kind="ranged")
"""That of a hero whose player keeps the sheet. Its range stays unknown in a party file that lists it."""


class Training(Record):
    expertise: Annotated[int, Meta(ge=0, le=10)] = 0
    """The skill's Expertise, which is added to its attribute to give the target number."""
    focus: Annotated[int, Meta(ge=0, le=10)] = 0
    """The skill's Focus."""


class FollowersBlock(Record):
    count: Annotated[int, Meta(ge=1, le=4)]
    """How many Minions follow the leader."""
    source: str | None = field(default=None, name="from")
    """The library entry that gives the followers' figures."""
    vigor: Positive | None = None
    """Each follower's Vigor."""
    resolve: Positive | None = None
    """Each follower's Resolve."""
    skills: dict[SkillName, Rating] = {}
    """The followers' skills, each a target number and Focus, such as "9/1"."""
    attacks: tuple[AttackBlock, ...] = ()
    """What the followers fight with once the leader is down."""
    armor: Count | None = None
    """Their Armor once the leader is down."""
    courage: Count | None = None
    """Their Courage once the leader is down."""

    def build(self, shelf: Shelf) -> Followers:
        like = Person(name="")
        if self.source:
            if stock.given(stock.drawn_on({"from": self.source}, "combatants", shelf), "followers"):
                raise Refusal("bad-value", f"{self.source} has followers of its own, and cannot be one.")
            like = as_kind(stock.from_library(self.source, "combatants", PersonBlock, shelf), Person)
        known = {skill: rating for skill in ATTRIBUTE_OF if (rating := like.rating(skill))}
        return Followers(
            count=self.count,
            of=self.count,
            skills={**known, **{name: read_skill(text) for name, text in self.skills.items()}},
            body=Track.of(self.vigor or like.body.full),
            mind=Track.of(self.resolve or like.mind.full),
            attacks=tuple(each.build() for each in self.attacks) or tuple(each for each in like.attacks if each.listed),
            armor=like.armor_on(None) if self.armor is None else self.armor,
            courage=like.courage if self.courage is None else self.courage,
        )


class PowerBlock(Record):
    name: Label
    """The power's name."""
    cost: Count = 1
    """Its price in Doom."""
    text: str = ""
    """What the GM is told when it is used."""
    do: tuple[str, ...] = ()
    """Commands to run, in which {self} and {target} stand for the creature and its target. One may call for a group's
    test, as in "test heroes near {self} resistance D2 or 2cd mental"."""


class PersonNow(Record):
    vigor: Count | None = None
    """The Vigor that is left. If left out, it is full."""
    resolve: Count | None = None
    """The Resolve that is left. If left out, it is full."""
    wounds: Count = 0
    """The Wounds that have not been treated."""
    trauma: Count = 0
    """The Trauma that has not been treated."""
    treated_wounds: Count = 0
    """The Wounds that have been treated."""
    treated_trauma: Count = 0
    """The Trauma that has been treated."""
    fatigue: Count = 0
    """Fatigue, which lowers the maximum of Vigor."""
    despair: Count = 0
    """Despair, which lowers the maximum of Resolve."""
    fortune: Count | None = None
    """The Fortune points that are left."""
    loads: Count | None = None
    """The Loads that are left."""
    members: Positive | None = None
    """How many of a mob or a squad still stand, counting the leader."""
    used: tuple[Label, ...] = ()
    """The abilities and attacks whose one use a day has been made."""
    under: tuple[LastingBlock, ...] = ()
    """The spells that lie on them and outlast a scene."""


class PersonBlock(StatBlock):
    """The stat blocks of heroes, foes and creatures. Their order settles ties."""

    tier: Tier | None = None
    """What kind of character this is. If left out, a mob is of Minions, a hero is a hero, and anyone else is
    Toughened."""
    attributes: dict[AttributeName, Score] = {}
    """The attributes, from which stress, target numbers and bonus damage are worked out."""
    skills: dict[SkillName, SheetRating | Training] = {}
    """Each skill as a target number and Focus, such as "14/3", or as a table of Expertise and Focus. A first number of
    5 or less that is below the attribute is read as Expertise, unless it is written "TN 3/3" or is a foe's with no
    Focus. A skill that is left out is the bare attribute, or is asked for in play if that is not known."""
    fields: dict[FieldName, Annotated[int, Meta(ge=0, le=10)]] = {}
    """A foe's Fields of Expertise, which `skills` overrule. As a house ruling, Combat is Melee, Parry, Ranged Weapons
    and Warfare. Movement is Acrobatics, Athletics, Sailing and Stealth. Fortitude is Discipline, Resistance and
    Survival. Knowledge is Alchemy, Craft, Healing, Linguistics, Lore and Sorcery. Social is Animal Handling, Command,
    Counsel, Persuade and Society. Senses is Insight, Observation and Thievery."""
    inhuman: dict[AttributeName, Positive] = {}
    """The ratings of Inhuman attributes, such as { brawn = 1 }."""
    vigor: Positive | None = None
    """Maximum Vigor. If left out, it follows from Brawn and the tier. Without Brawn, damage is only announced."""
    resolve: Positive | None = None
    """Maximum Resolve. If left out, it follows from Willpower and the tier. Without Willpower, damage is only
    announced."""
    armor: Count | dict[Location, Count] = 0
    """Armor soak: one number, or a number for each hit location."""
    courage: Count = 0
    """Soak against mental damage."""
    fortune: Count | None = None
    """Fortune points at the start of an adventure. If left out, a hero has 3."""
    loads: Count | None = None
    """Loads of ammunition. If left out, they are not counted."""
    attacks: tuple[Annotated[str, Refers("weapons")] | AttackBlock, ...] = ()
    """Each is a weapon's name from the library, or an attack written out. The first is the usual one. Everyone also has
    Unarmed and Glare, unless attacks of those names are listed. A hero with no attacks has a weapon of Reach 2 and a
    missile, whose damage is called out at the table."""
    mob: Annotated[int, Meta(ge=1, le=5)] | None = None
    """It is a mob of this many like Minions."""
    followers: FollowersBlock | None = None
    """It leads a squad of these Minions."""
    fear: Count = 0
    """Its Fear rating."""
    quick: bool = False
    """It may interrupt the heroes for no Doom."""
    powers: tuple[PowerBlock, ...] = ()
    """Its own Doom spends, which `power` uses."""
    abilities: tuple[Annotated[str, Refers("abilities")] | Ability, ...] = ()
    """Talents and special abilities. Each is a name from the library, with any rank, or is written out."""
    spells: tuple[Annotated[str, Refers("spells")] | Spell, ...] = ()
    """The spells that they know. Each is a name from the library, or is written out."""
    talents: tuple[str, ...] = ()
    """Lines for the sheet, which never apply by themselves. One that starts with a known ability's name is offered, and
    one that names the skill being rolled is shown."""
    aboard: Annotated[str, Refers("combatant")] | None = None
    """The ship on which they start. A station's leader is aboard without it."""
    now: PersonNow = PersonNow()
    """Present values, where they differ from those of someone fresh and unhurt."""

    def build(self, shelf: Shelf) -> Person:
        hero, now, skills = self.side == "heroes", self.now, self._skills()
        tier = self.tier or ("minion" if self.mob else "hero" if hero else "toughened")
        vigor = self.vigor or self._stress(tier, "brawn", skills.get("resistance"))
        resolve = self.resolve or self._stress(tier, "willpower", skills.get("discipline"))
        fortune = self.fortune if self.fortune is not None else STARTING_FORTUNE if hero and tier == "hero" else 0
        abilities = ability_lists.built(self.abilities, shelf)
        person = mirrored(
            self,
            Person,
            tier=tier,
            aboard=self.aboard or None,
            skills=skills,
            body=_track("vigor", vigor, now.vigor, now.fatigue, now.wounds, now.treated_wounds),
            mind=_track("resolve", resolve, now.resolve, now.despair, now.trauma, now.treated_trauma),
            armor=self.armor if isinstance(self.armor, int) else 0,
            armor_at={} if isinstance(self.armor, int) else _by_location(self.armor),
            fortune=fortune if now.fortune is None else now.fortune,
            starting_fortune=self.fortune,
            loads=self.loads if now.loads is None else now.loads,
            attacks=self._attacks(hero, shelf),
            followers=self._followers(tier, vigor, resolve, shelf),
            powers=tuple(mirrored(each, Power) for each in self.powers),
            abilities=abilities,
            spells=spell_lists.built(self.spells, shelf),
            recalled=ability_lists.from_talents(self.talents, abilities, shelf),
        )
        person = ability_lists.gifted(person)
        for lasting in now.under:
            person = lasting.lay_on(person)
        known = [*(each.name for each in person.every_ability), *(each.name for each in person.attacks)]
        used = {exactly(name, known, "ability or attack"): "day" for name in now.used}
        return person.but(out=person.beaten, used=used)

    def _skills(self) -> dict[str, Skill]:
        given: dict[str, str | Training] = {
            skill: Training(expertise=rating, focus=rating)
            for name, rating in self.fields.items()
            for skill in FIELDS[name]
            if ATTRIBUTE_OF[skill] in self.attributes or not self.attributes
        }
        skills = {}
        for name, rating in {**given, **self.skills}.items():
            attribute = self.attributes.get(ATTRIBUTE_OF[name])
            if isinstance(rating, str):
                skills[name] = read_rating(rating, attribute, hero=self.side == "heroes")
            elif attribute is None:
                raise Refusal(
                    "bad-value", f"{self.name}'s {name} is built on {ATTRIBUTE_OF[name]}. Add it to attributes."
                )
            else:
                untrained = not (rating.expertise or rating.focus)
                skills[name] = Skill(tn=attribute + rating.expertise, focus=rating.focus, untrained=untrained)
        return skills

    def _stress(self, tier: Tier, attribute: str, skill: Skill | None) -> int | None:
        score = self.attributes.get(attribute)
        if score is None or tier == "toughened":
            return score
        # A skill's target number is the attribute plus its Expertise.
        return (score + 1) // 2 if tier == "minion" else skill.tn if skill else score

    def _attacks(self, hero: bool, shelf: Shelf) -> tuple[Weapon, ...]:
        bonus = {kind: bonus_dice(self.attributes.get(attribute)) for kind, attribute in BONUS_FROM.items()}
        attacks = (weapon_lists.resolved(each, shelf) for each in self.attacks)
        weapons = [_MISSILE if each == _MISSILE_WRITTEN else each.build(bonus[each.sort]) for each in attacks]
        names = [fold(weapon.name) for weapon in weapons]
        if len(set(names)) < len(names):
            raise Refusal("bad-value", f"Two of {self.name}'s attacks have one name. Rename one.")
        if hero and not weapons:
            weapons = [Weapon(name="Weapon", reach=2), _MISSILE]
        everyones = (
            Weapon(name="Unarmed", damage=2 + bonus["melee"], qualities={IMPROVISED: 1, STUN: 1}),
            Weapon(name="Glare", kind="threaten", range=0, damage=2 + bonus["threaten"], qualities={STUN: 1}),
        )
        return (*weapons, *(weapon.but(listed=False) for weapon in everyones if fold(weapon.name) not in names))

    def _followers(self, tier: Tier, vigor: int | None, resolve: int | None, shelf: Shelf) -> Followers | None:
        if self.mob and (self.followers or tier != "minion"):
            raise Refusal("bad-value", f"A mob is all Minions. To give {self.name} a squad, use followers alone.")
        followers = self.followers.build(shelf) if self.followers else None
        if self.mob and self.mob > 1:
            followers = Followers(
                count=self.mob - 1, of=self.mob - 1, body=Track.of(vigor), mind=Track.of(resolve), mob=True
            )
        if (members := self.now.members) is not None and members > (followers.of if followers else 0) + 1:
            raise Refusal("bad-value", f"{self.name} has more members now than in all. Lower now.members.")
        return followers.but(count=members - 1) if followers and members else followers


def _track(name: str, full: int | None, now: int | None, worn: int, harms: int, treated: int) -> Track:
    track = Track(full=now if full is None else full, worn=worn, harms=harms, treated=treated).rested()
    if now is not None and full is not None and now > (track.maximum or 0):
        raise Refusal("bad-value", f"now.{name} is {now}, above its maximum of {track.maximum}. Lower it.")
    return track if now is None else track.but(stress=now)


def _by_location(armor: dict[str, int]) -> dict[str, int]:
    return {where: armor.get(where, armor.get(where.partition("-")[2] + "s", 0)) for where in LOCATIONS}
