"""The one fold for a blow: all that bears on it, as named terms, for its landing, the odds, `why` and the tactics."""

from encounter_tui.engine.base.records import Value
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.faces import read_faces
from encounter_tui.engine.dice.sums import Reasons, itemised, total
from encounter_tui.engine.dice.typed import left_to_app
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.systems.conan.damage import harm
from encounter_tui.systems.conan.damage.blows import Blow, read_called
from encounter_tui.systems.conan.damage.harm import Manner
from encounter_tui.systems.conan.figures import bearing
from encounter_tui.systems.conan.figures.people import BODY, MIND, Fighter, Person, Words
from encounter_tui.systems.conan.figures.terrain import Ground, ground
from encounter_tui.systems.conan.figures.things import Thing
from encounter_tui.systems.conan.sheet.modifiers import HARM_AT, Rows, figure, shares
from encounter_tui.systems.conan.sheet.qualities import Edge, edge_of
from encounter_tui.systems.conan.sheet.weapons import read_cd

RULES = Chapter()
PIERCING = RULES.option(
    "piercing", "rating", "Each Effect of Piercing X ignores X soak, or only 1.", values=("rating", "effects")
)
INTENSE = RULES.option("intense", "harm", "Intense adds a Harm, or 1 damage.", values=("harm", "damage"))
EXPLOIT_PIERCING = 2
PENETRATION = 2


class Hit(Value, gc=False):
    """A blow with its terms. Each sum is given for any fall of the dice, so that the odds can count them all."""

    blow: Blow
    target: Fighter
    wards: Rows
    """All that bears on its target: conditions, abilities that apply by themselves, and those taken."""
    dice: Reasons
    edge: Edge
    flat: Reasons
    """Damage beyond the dice."""
    piercing: int
    """The soak that each Effect ignores."""
    ground: Ground
    """Where its target stands."""
    sting: bool
    """Intense adds 1 damage past soak, and no Harm."""
    manner: Manner
    words: Words
    shown: int
    effects: int
    """With the above, the damage and the Effects on its dice, once they have fallen."""
    proof: str = ""
    """What makes its target immune to all of it."""

    @property
    def soak_dice(self) -> Reasons:
        """Cover or Morale. No Cover stops a hazard or the like, but Morale meets any fright."""
        who, zone = self.target, self.ground
        mental = self.words is MIND
        if mental and isinstance(who, Person):
            return ((zone.name, zone.morale), *shares(self.wards, "morale"))
        if not (self.blow.attacker or mental):
            return ()
        if not isinstance(who, Person):
            return ((zone.name, zone.cover),)
        shield = who.shield
        own = ((zone.name, zone.cover), ("shield", shield if shield and who.has_guard else 0))
        return own + shares(self.wards, "cover") if self.wards else own

    def added(self, effects: int) -> Reasons:
        """The damage beyond what the dice show."""
        if not (effects and self.edge.per_effect):
            return self.flat
        return (*[(name, rating * effects) for name, rating in self.edge.per_effect], *self.flat)

    def fixed_soak(self, where: str | None) -> Reasons:
        target, wards = self.target, self.wards
        if not isinstance(target, Person):
            own: Reasons = (("Soak", target.soak if isinstance(target, Thing) else 0),)
        elif self.words is MIND:
            own = (("Courage", target.courage), *shares(wards, "courage"))
        else:
            own = () if self.blow.fire else (("Armor", target.armor_on(where)),)
            if own and wards:
                own += shares(wards, "armor")
        return own + shares(wards, "soak") if wards else own

    def ignored(self, effects: int) -> Reasons:
        """Soak that does not count, as figures below 0."""
        found: Reasons = (("Piercing", -self.piercing * effects),) if self.piercing and effects else ()
        bought = self.blow.spends.get("penetration")
        return (*found, ("Penetration", -PENETRATION * bought)) if bought else found

    def through(self, damage: int, soak: int) -> int:
        return damage - soak + self.sting if damage > soak and not self.proof else 0

    # As its dice have fallen

    def damage(self) -> Reasons:
        shown = (("dice" if self.blow.faces is not None else "called", self.shown),)
        return shown + self.added(self.effects)

    def soak(self) -> Reasons:
        blow = self.blow
        rolled = ((self.words.shelter, read_cd(blow.cover)[0]),) if blow.cover else ()
        ignored = self.ignored(self.effects) if self.piercing or blow.spends else ()
        return self.fixed_soak(blow.where) + rolled + ignored

    def past_soak(self, damage: int | None = None) -> int:
        """Of its own damage, unless another figure is given."""
        return self.through(total(self.damage()) if damage is None else damage, total(self.soak()))

    def to_avoid(self) -> Reasons:
        """The Doom for its target to shrug off Stun or Knockdown."""
        return (("Effects", self.effects), *shares(self.wards, "avoid_cost"))

    def marks(self) -> list[int]:
        """The amounts of damage past soak at which it does one more Harm, or fells one more member, least first."""
        return [] if self.proof else harm.marks(self.target, self.words, self.manner)


_last_folded: tuple[State, Hit] | None = None


def hit_of(state: State, blow: Blow) -> Hit:
    # A rolled blow is asked about by each party in turn, and then landed, often with nothing changed between.
    if (last := _last_folded) and last[1].blow is blow:
        then = last[0]
        if then.combatants is state.combatants and then.zones is state.zones and then.options is state.options:
            return last[1]
    return _kept(state, _folded(state, blow))


def _kept(state: State, hit: Hit) -> Hit:
    global _last_folded
    _last_folded = state, hit
    return hit


def _folded(state: State, blow: Blow) -> Hit:
    target, weapon, spends = state.get(blow.target, Fighter), blow.weapon, blow.spends
    wards = (
        bearing.applying(state, target, blow.occasion) + blow.wards if bearing.in_play(state, target) else blow.wards
    )
    rows = blow.rows + wards
    altered = rows or blow.exploit or blow.charge
    edge = edge_of(_qualities(blow, rows), blow.exploit, blow.charge) if altered else weapon.edge
    bought = (("Bonus Damage", spends["bonus-damage"]),) if "bonus-damage" in spends else ()
    # Exploit's Piercing adds to the weapon's (house).
    piercing = edge.piercing + EXPLOIT_PIERCING * blow.exploit
    sting = edge.intense and INTENSE.of(state) == "damage"
    shown, effects = blow.fall(blunt=edge.blunt)
    hit = Hit(
        blow=blow,
        target=target,
        wards=wards,
        dice=((weapon.name, weapon.damage or 0), *blow.extra),
        edge=edge,
        flat=bought,
        piercing=1 if piercing > 1 and PIERCING.of(state) == "effects" else piercing,
        ground=ground(state, target.zone),
        sting=sting,
        manner=Manner(
            intense=edge.intense and not sting,
            non_lethal=edge.non_lethal or "subdue" in spends,
            blinding=edge.blinding,
            spared=bool(blow.sacrifice),
            leader=blow.aimed == "leader",
        ),
        words=blow.words,
        shown=shown,
        effects=effects,
    )
    return _modified(hit, rows) if rows else hit


def _qualities(blow: Blow, rows: Rows) -> Reasons:
    ignored = {name for row in rows for name in row.ignores}
    own = [each for each in blow.weapon.qualities.items() if each[0] not in ignored]
    every = (*own, *[each for row in rows for each in row.ratings])
    return tuple([each for each in every if not bearing.proof_in(rows[len(blow.rows) :], each[0])])


def _modified(hit: Hit, rows: Rows) -> Hit:
    wards, bodily = hit.wards, hit.words is BODY
    # Two abilities that each put a Wound further off add up (house).
    further = sum([row.harm_at - HARM_AT for row in wards if row.harm_at]) if bodily else 0
    return hit.but(
        dice=hit.dice + shares(rows, "damage_dice"),
        flat=shares(rows, "damage") + hit.flat,
        manner=hit.manner.but(harm_at=max(1, HARM_AT + further), more=figure(rows, "harm"), wards=wards),
        proof="" if bodily else bearing.proof_in(wards, "mental"),
    )


def cover_dice(state: State, blow: Blow) -> int:
    """The Cover or Morale that the target has, whether or not this blow meets it."""
    return total(hit_of(state, blow.but(attacker=blow.attacker or blow.target)).soak_dice)


def with_damage(step: Step, blow: Blow, roller: Combatant | str, typed: str) -> Blow:
    """The blow with its dice, typed, called or rolled."""
    by_hand = bool(typed) and not left_to_app(typed)
    if by_hand and (called := read_called(typed)):
        return placed(step, blow.but(called=called))
    if by_hand and blow.weapon.damage is None:
        return placed(step, blow.but(faces=read_faces(typed, 6), typed=True))
    if blow.weapon.damage is None:
        raise Refusal(
            "unknown-stat",
            f"The damage of {blow.weapon.name} is not known. Type its faces, or call it out, like `damage 7d 2e`.",
        )
    hit = hit_of(step.state, blow)
    dice = total(hit.dice)
    faces = step.faces(roller, dice, 6, typed, itemised(hit.dice)) if by_hand else step.roll(roller, dice, 6)
    return _placed(step, blow.but(faces=faces, typed=by_hand), hit)


def placed(step: Step, blow: Blow) -> Blow:
    """Rolls where it lands and the Cover against it. `location` and `cover` overrule both."""
    return _placed(step, blow, hit_of(step.state, blow))


def _placed(step: Step, blow: Blow, hit: Hit) -> Blow:
    target = hit.target
    located = isinstance(target, Person) and hit.words is BODY and not blow.fire
    dice = total(hit.soak_dice)
    blow = blow.but(
        location=step.roll(f"{target.id}:location", 1, 20)[0] if located else None,
        cover=step.roll(f"{target.id}:cover", dice, 6) if dice else (),
    )
    # No other term rests on how the dice fell.
    shown, effects = blow.fall(blunt=hit.edge.blunt)
    return _kept(step.state, hit.but(blow=blow, shown=shown, effects=effects)).blow


def resheltered(step: Step, before: Blow, blow: Blow) -> Blow:
    """A blow whose target has gained or lost Cover or Morale since its dice fell: only the new dice are rolled."""
    more = total(hit_of(step.state, blow).soak_dice) - total(hit_of(step.state, before).soak_dice)
    if not (blow.rolled and more):
        return blow
    return blow.but(cover=blow.cover + step.roll(f"{blow.target}:cover", more, 6) if more > 0 else blow.cover[:more])
