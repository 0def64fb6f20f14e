"""Cover, Morale, obstacles, hindrances and hazards."""

from typing import Annotated

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Refers
from encounter_tui.engine.edges.events import Entered
from encounter_tui.engine.files.layout import Layout
from encounter_tui.engine.names import fold
from encounter_tui.engine.params import Context, Number, Pick, Where, one_of
from encounter_tui.engine.specs import Count, DiceCount, Label, ZoneBlock
from encounter_tui.engine.state import State, Zone
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.sheet.skills import SKILLS, SkillName

RULES = Chapter()
HAZARD_DICE = 3


class Terrain(Record):
    """Something that takes a test to get past. With damage, it is a hazard."""

    kind: Label = "rough ground"
    """What it is, such as "bog". A ship with Deep Draft finds it 1 harder if this has the word "shallow"."""
    difficulty: Count = 1
    """The difficulty of the test."""
    skill: SkillName = "athletics"
    """The skill that is tested."""
    damage: DiceCount | None = None
    """The combat dice of damage for one who fails."""

    def __str__(self) -> str:
        return f"{self.kind} D{self.difficulty}" + (f", {self.damage} cd" if self.damage else "")


class Obstacle(Terrain):
    kind: Label = "obstacle"
    """What it is, such as "wall"."""
    to: Annotated[str, Refers("zone")]
    """The neighbouring zone on whose border it lies."""


class Ground(Zone, tag="conan.zone"):
    cover: int = 0
    morale: int = 0
    hindrance: Terrain | None = None
    hazard: Terrain | None = None
    obstacles: tuple[Obstacle, ...] = ()

    @property
    def filling(self) -> list[Terrain]:
        return [*filter(None, (self.hindrance, self.hazard))] if self.hindrance or self.hazard else []

    def marks(self) -> tuple[str, ...]:
        marks = (
            f"Cover {self.cover}" if self.cover else "",
            f"Morale {self.morale}" if self.morale else "",
            *(str(terrain or "") for terrain in (self.hindrance, self.hazard)),
            *(f"{obstacle} to {obstacle.to}" for obstacle in self.obstacles),
        )
        return tuple(filter(None, marks))


class GroundBlock(ZoneBlock):
    """The zones of the scene, with their terrain."""

    cover: DiceCount = 0
    """The combat dice of Cover for those in the zone."""
    morale: DiceCount = 0
    """The combat dice of Morale for those in the zone."""
    hindrance: Terrain | Label | None = None
    """Bad ground that takes a test to enter: its name, or a table."""
    hazard: Terrain | Label | None = None
    """Like a hindrance, but one who fails takes damage, which is 3 cd unless it is given."""
    obstacles: tuple[Obstacle, ...] = ()
    """What takes a test to pass on the way to a neighbouring zone, such as a wall."""

    def build(self) -> Ground:
        hindrance, hazard = (Terrain(kind=it) if isinstance(it, str) else it for it in (self.hindrance, self.hazard))
        if hazard and hazard.damage is None:
            hazard = hazard.but(damage=HAZARD_DICE)
        return Ground(
            name=self.name,
            cover=self.cover,
            morale=self.morale,
            hindrance=hindrance,
            hazard=hazard,
            obstacles=self.obstacles,
        )


_OPEN = Ground(name="")


def ground(state: State, name: str | None) -> Ground:
    zone = state.zones.get(name or "")
    return zone if isinstance(zone, Ground) else _OPEN


def in_the_way(state: State, here: str | None, there: str) -> list[Terrain]:
    """What must be passed to enter one zone from the next: the border's obstacles, then what fills it."""
    start, goal = ground(state, here), ground(state, there)
    for side, beyond in ((start, there), (goal, here)) if start.obstacles or goal.obstacles else ():
        for obstacle in side.obstacles:
            if obstacle.to == beyond:
                return [obstacle, *goal.filling]
    return goal.filling


def holding(state: State, who: Person) -> list[Terrain]:
    """What must be passed to leave a zone, by one who did not pass it on the way in (house)."""
    return [] if who.aboard or who.footing == who.zone else ground(state, who.zone).filling


@RULES.on(Entered)
def _lose_footing(step: Step, event: Entered) -> None:
    if isinstance(event.who, Person) and event.who.footing:
        step.update(event.who, footing=None)


@RULES.reads(Record)
def _check_borders(layout: Layout, _: Record) -> None:
    for at, name in enumerate(layout.state.zones):
        zone, obstacles = ground(layout.state, name), []
        for place, obstacle in enumerate(zone.obstacles):
            with layout.at("zones", at, "obstacles", place, "to"):
                obstacles.append(obstacle.but(to=layout.zone(obstacle.to)))
                if fold(obstacle.to) not in map(fold, zone.adjacent):
                    raise Refusal("no-border", f'{name} has no border with {obstacle.to}. Add it to "adjacent".')
        layout.state = layout.state.but(zones={**layout.state.zones, name: zone.but(obstacles=tuple(obstacles))})


def _borders(context: Context) -> tuple[str, ...]:
    return context.state.zones[context.args["zone"]].adjacent if context.args["feature"] == "obstacle" else ()


@RULES.command(
    "terrain",
    Where("zone"),
    Pick("feature", offers=one_of("cover", "morale", "hindrance", "hazard", "obstacle")),
    Number("rating", high=20, offers=one_of("0", "1", "2", "3", "4"), label="dice or difficulty; 0 for none"),
    Where("beyond", after="to", optional=True, ask=True, unsaid="", label="the zone beyond it", offers=_borders),
    Pick("skill", after="with", optional=True, offers=one_of(*SKILLS)),
    group="Rulings",
    aside=True,
)
def terrain(
    step: Step, zone: str, feature: str, rating: int, beyond: str | None = None, skill: str = "athletics"
) -> None:
    """Give a zone dice of Cover, Morale or hazard, or a hindrance or obstacle of some difficulty. 0 takes it away."""
    old = ground(step.state, zone)
    if feature == "obstacle":
        beyond = beyond or (old.adjacent[0] if len(old.adjacent) == 1 else None)
        if beyond not in old.adjacent:
            raise Refusal("no-border", f"Name a zone beside {zone}: `terrain ZONE obstacle {rating} to OTHER`.")
        far = ground(step.state, beyond)
        far = far.but(obstacles=tuple(each for each in far.obstacles if each.to != zone))
        step.change(zones={**step.state.zones, far.name: far})
        made = (Obstacle(to=far.name, difficulty=rating, skill=skill),) if rating else ()
        new = old.but(obstacles=(*(each for each in old.obstacles if each.to != beyond), *made))
    elif feature == "hindrance":
        new = old.but(hindrance=Terrain(difficulty=rating, skill=skill) if rating else None)
    elif feature == "hazard":
        new = old.but(hazard=(old.hazard or Terrain(kind="hazard", skill=skill)).but(damage=rating) if rating else None)
    else:
        new = old.but(**{feature: rating})
    step.change(zones={**step.state.zones, zone: new})
    step.say(f"{zone} now has {'; '.join(new.marks()) or 'plain ground'}.", "ruling")
