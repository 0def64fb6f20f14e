"""A spell at work, as plain data, and the stages that it has yet to go through."""

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.state import State
from encounter_tui.systems.basic.figures.characters import Character, Influence, character
from encounter_tui.systems.basic.figures.gear import Effect
from encounter_tui.systems.basic.figures.spells import Spell


class Work(Record):
    title: str
    """With `{caster}` and `{target}` for the names, which may change while it is open."""
    spell: Spell
    caster: str
    target: str
    points: int = 0
    stages: tuple[str, ...] = ()
    chosen: tuple[str, ...] = ()
    """Those in the area, or those who were summoned."""
    dodged: bool = False
    days: int | None = None

    def people(self, state: State) -> tuple[Character, Character]:
        return character(state, self.caster), character(state, self.target)

    def heading(self, state: State) -> str:
        caster, target = self.people(state)
        first, _, rest = self.title.partition("{target}")
        return first.replace("{caster}", str(caster), 1) + (f"{target}{rest}" if "{target}" in self.title else "")

    @property
    def effect(self) -> Effect:
        return self.spell.effect or Effect(name=self.spell.name.casefold())

    def influence(self) -> Influence:
        spell = self.spell
        return Influence(effect=self.effect, source=spell.name, caster=self.caster, days=self.days, form=spell.form)

    def then(self, *stages: str) -> "Work":
        """On to the next stage, with these put first."""
        return self.but(stages=(*stages, *self.stages[1:]))

    def ended(self) -> "Work":
        return self.but(stages=())


def stages_of(spell: Spell) -> tuple[str, ...]:
    """What a spell's keys call for, in the order in which it happens."""
    effect = spell.effect
    if spell.area or spell.detects_evil:
        due = {"delay": spell.delay, "inside": True, "detect": spell.detects_evil, "fill": spell.area}
        return tuple(stage for stage, needed in due.items() if needed)
    due = {
        "delay": spell.delay,
        "evil": spell.evil_only,
        "resist": spell.resisted,
        "dodge": spell.dodged,
        "damage": spell.damage,
        "drain": spell.drain,
        "heal": spell.heals,
        "cure": spell.cures,
        "revive": spell.revives,
        "days": effect and effect.days,
        "effect": effect,
        "summon": spell.summons,
    }
    return tuple(stage for stage, needed in due.items() if needed)


def touch_of(bearer: Character, other: Character, ward: Influence) -> Work:
    """A warded object meets someone, who may be evil."""
    harm = ward.effect.ward
    spell = Spell(name=ward.source or ward.effect.name, effect=ward.effect)
    if harm:
        spell = spell.but(damage=harm.damage, drain=harm.drain)
    return Work(
        title=f"{{caster}}'s {spell.name} touches {{target}}",
        spell=spell,
        caster=bearer.id,
        target=other.id,
        stages=("evil", "damage", "drain", "spend"),
    )
