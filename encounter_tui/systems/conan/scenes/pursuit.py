"""A chase as it stands: its terms, its two sides, and the range between them."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self, get_args

from msgspec import Meta

from encounter_tui.engine import zones
from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Check, Refers, among
from encounter_tui.engine.files.layout import Layout
from encounter_tui.engine.names import fold, quoted
from encounter_tui.engine.specs import Count
from encounter_tui.engine.state import Combatant, Side, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.procedures.naming import check_new
from encounter_tui.systems.conan.actions.aiming import Spacing
from encounter_tui.systems.conan.figures.people import Fighter, Person
from encounter_tui.systems.conan.scenes import tasks
from encounter_tui.systems.conan.scenes.tasks import Rating, Task, TaskBlock, Tasks, read_rating
from encounter_tui.systems.conan.scenes.working import read_difficulty
from encounter_tui.systems.conan.sheet.skills import SkillName

RULES = Chapter()
FLEEING, FOLLOWING, RIDING = ("survival", "stealth"), ("observation", "survival"), ("animal-handling",)
GAPS = ("the same zone", "Medium range", "Long range", "out of sight")
OUT_OF_SIGHT = len(GAPS) - 1
SIDES = get_args(Side)


class Preset(Record):
    about: str
    rating: str
    pursuit: int
    skills: tuple[str, ...] = FLEEING
    pursuit_skills: tuple[str, ...] = FOLLOWING


PRESETS = {
    "known-streets": Preset(about="short, dark, known streets", rating="10-D2", pursuit=2),
    "unknown-streets": Preset(about="short, dark, unknown streets", rating="10-D3", pursuit=2),
    "daylight": Preset(about="long, daylight, known streets", rating="15-D1", pursuit=1),
    "forest-road": Preset(
        about="riders after a cart on a forest road", rating="10-D2", pursuit=1, skills=RIDING, pursuit_skills=RIDING
    ),
}


class Bands(Record):
    """The most progress at which the two sides are at each range."""

    close: Count = 0
    """Up to this much progress, the two sides are in one zone."""
    medium: Count = 2
    """Up to this much, they are at Medium range."""
    long: Count = 4
    """Up to this much, they are at Long range."""

    def __post_init__(self) -> None:
        if not self.close <= self.medium <= self.long:
            given = f"close = {self.close}, medium = {self.medium}, long = {self.long}"
            raise Refusal("bad-bands", f"The bands must not fall from close to long, as {given} do.")


class ChaseBlock(TaskBlock):
    quarry: Annotated[str, Refers("combatant")] = "heroes"
    """Who leads those who flee. If it is a side, the best of that side leads."""
    pursuer: Annotated[str, Refers("combatant")] = "foes"
    """Who leads the pursuit. If it is a side, the best of that side leads."""
    preset: Annotated[str, among(PRESETS, "preset")] | None = None
    """A ready-made chase. The quarry's rating and the pursuers' difficulty are 10-D2 and D2 for known-streets, 10-D3
    and D2 for unknown-streets, and 15-D1 and D1 for daylight, with Survival or Stealth against Observation or Survival.
    For forest-road they are 10-D2 and D1, with Animal Handling on both sides."""
    rating: Rating | None = None
    """The progress that the quarry needs and its difficulty, such as 10-D2. It replaces the preset's."""
    pursuit: Annotated[str, Check(lambda text: f"D{read_difficulty(text)}")] | None = None
    """The pursuers' difficulty, such as D2. It replaces the preset's."""
    skills: tuple[SkillName, ...] = ()
    """The skills that the quarry may use, in place of the preset's."""
    pursuit_skills: tuple[SkillName, ...] = ()
    """The skills that the pursuers may use, in place of the preset's."""
    length: Annotated[int, Meta(ge=1, le=999)] = 10
    """The progress needed, where no rating or preset gives it. Both sides then start from D1."""
    dark: bool = False
    """Darkness adds 1 to both difficulties, where no rating or preset gives them."""
    unknown: tuple[Literal["quarry", "pursuers"], ...] = ()
    """Those who do not know the ground. It adds 1 to their difficulty, where no rating or preset gives it."""
    bands: Bands = Bands()
    """The most progress at which the two sides are at each range. Beyond Long, the quarry is out of sight."""


class ChaseKeys(Record):
    chases: tuple[ChaseBlock, ...] = ()
    """Chases, each a run of struggles between a quarry and its pursuers."""


class Chase(Task):
    quarry: str
    """An id, or a side."""
    pursuer: str
    pursuit: int
    pursuit_skills: tuple[str, ...]
    bands: Bands = Bands()
    begun: bool = False
    round: int = 0
    """The last round of a fight that had its struggle."""

    @property
    def following(self) -> dict[str, int]:
        """As `ways`, for the pursuers."""
        return dict.fromkeys(self.pursuit_skills, self.pursuit)

    def gap(self, progress: int | None = None) -> int:
        """In zones."""
        progress = self.progress if progress is None else progress
        return sum(progress > most for most in (self.bands.close, self.bands.medium, self.bands.long))

    def party(self, state: State, *, pursuing: bool) -> list[Combatant]:
        """A leader's whole side runs along, unless both leaders are on it."""
        mine, theirs = (self.pursuer, self.quarry) if pursuing else (self.quarry, self.pursuer)
        side, other = (ref if ref in SIDES else state.combatants[ref].side for ref in (mine, theirs))
        return [who for who in state.able() if who.id == mine or (who.side == side != other and who.id != theirs)]

    def parts(self, state: State, one: Combatant, other: Combatant) -> bool:
        """Whether these two are at its two ends."""
        ahead, behind = ({who.id for who in self.party(state, pursuing=pursuing)} for pursuing in (False, True))
        return (one.id in ahead and other.id in behind) or (other.id in ahead and one.id in behind)

    def ending(self, state: State) -> str:
        return f"{self.name} is over: the quarry {'has escaped' if self.status == 'done' else 'is run to ground'}."

    def keep(self, step: Step) -> None:
        step.put(Chases(chases={**step.state.part(Chases).chases, self.name: self}))

    def moved(self, step: Step) -> None:
        self.but(begun=True).keep(step)
        for who in self.party(step.state, pursuing=False) if self.gap() else ():
            if any(self.parts(step.state, who, near) for near in zones.in_reach(step.state, who)):
                zones.disengage(step, who)


class Chases(Tasks, Spacing, tag="conan.chases"):
    chases: dict[str, Chase] = {}

    def tasks(self) -> Iterable[Task]:
        return self.chases.values()

    def veiled(self) -> Self:
        return self.but(chases={name: each.veiled() for name, each in self.chases.items() if not each.hidden})

    def apart(self, step: Step, attacker: Person, target: Fighter, *, melee: bool) -> int | None:
        for chase in self.chases.values():
            if chase.live and chase.begun and chase.parts(step.state, attacker, target):
                break
        else:
            return None
        gap, ending = chase.gap(), f"`trial-fail {quoted(chase.name)}` ends the chase."
        if gap == OUT_OF_SIGHT:
            step.refuse("out-of-range", f"{target} is out of sight in {chase.name}. {ending}")
        elif melee and gap:
            step.refuse("out-of-reach", f"{target} is at {GAPS[gap]} in {chase.name}, too far for a blow. {ending}")
        return 0 if melee else gap


def made(block: ChaseBlock, quarry: str, pursuer: str) -> Chase:
    """What is given outright comes first, then the preset, then D1 with the dark and the ground."""
    ahead, behind = (1 + block.dark + (party in block.unknown) for party in ("quarry", "pursuers"))
    preset = PRESETS.get(block.preset or "") or Preset(about="", rating=f"{block.length}-D{ahead}", pursuit=behind)
    needed, difficulty = read_rating(block.rating or preset.rating)
    return Chase(
        needed=needed,
        difficulty=difficulty,
        skills=block.skills or preset.skills,
        quarry=quarry,
        pursuer=pursuer,
        pursuit=read_difficulty(block.pursuit) if block.pursuit else preset.pursuit,
        pursuit_skills=block.pursuit_skills or preset.pursuit_skills,
        begun=block.progress > 0 and not block.hidden,
        **{key: getattr(block, key) for key in ("name", "progress", "hidden", "text", "do", "ticks", "bands")},
    )


def _leader(layout: Layout, name: str) -> str:
    copies = (who for who in layout.state.present() if fold(who.stock) == fold(name))
    return fold(name) if fold(name) in SIDES else as_kind(next(copies, None) or layout.who(name), Person).id


@RULES.reads(ChaseKeys)
def _read(layout: Layout, keys: ChaseKeys) -> None:
    for at, block in enumerate(keys.chases):
        leaders = {"quarry": "heroes", "pursuer": "foes"}
        for key in leaders:
            with layout.at("chases", at, key):
                leaders[key] = _leader(layout, getattr(block, key))
        if leaders["quarry"] == leaders["pursuer"]:
            layout.problem(("chases", at, "pursuer"), f'"{block.pursuer}" is the quarry too. Name another pursuer.')
        with layout.at("chases", at, "name"):
            check_new(block.name, tasks.every(layout.state))
        tasks.check(layout, ("chases", at), chase := made(block, **leaders))
        layout.put(Chases(chases={**layout.state.part(Chases).chases, chase.name: chase}))
