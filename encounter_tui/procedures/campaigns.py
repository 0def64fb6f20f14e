"""Going from scene to scene of a campaign. The state holds every scene, so its save needs no file."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, Self

import msgspec

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Param, Vocabulary
from encounter_tui.engine.core import scenes
from encounter_tui.engine.edges.events import TurnStarted
from encounter_tui.engine.edges.plain import from_plain
from encounter_tui.engine.names import begins, fold, match
from encounter_tui.engine.params import Context, Fields, Pick, Text, Word, one_of
from encounter_tui.engine.state import Combatant, Part, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import listed
from encounter_tui.engine.views.pieces import Meter
from encounter_tui.engine.views.queries import Answer, Answers, Query
from encounter_tui.engine.views.questions import Choice
from encounter_tui.procedures import facts, leaving
from encounter_tui.procedures.flags import Flags

RULES = Chapter()
KEY = ">"
_GO_ON, _EMPTY = "Go on to ", "An empty scene"
_HEROES, _OURS, _BOTH = "heroes", "ours", "both"


class Carry(Record):
    """Others who come along with the heroes, if they still stand."""

    who: str
    zone: str | None = None


class Scene(Record):
    title: str
    laid_out: str
    """Its state as JSON. As text it costs next to nothing in each step's patch."""
    facts: tuple[str, ...] = ()
    carry: tuple[Carry, ...] = ()

    def state(self) -> State:
        return from_plain(msgspec.json.decode(self.laid_out))


class Campaign(Part, tag="campaign"):
    title: str = ""
    scenes: tuple[Scene, ...] = ()
    at: int = 0
    """The latest of its scenes to be opened."""
    gone: tuple[str, ...] = ()
    """The folded names of all heroes so far. Whoever of them is not carried on has died or left."""
    over: bool = False

    def veiled(self) -> Self:
        return self.but(scenes=(), gone=(), at=0)

    @property
    def running(self) -> bool:
        return bool(self.scenes) and not self.over


class Conclusion(Part, tag="conclusion"):
    reached: bool = False
    ending: str = ""
    """`won` or `lost`, once the whole game is."""
    conceded: bool = False
    """The scene is decided against the heroes."""
    closed: bool = False
    """The campaign has ended here, and nobody has played on."""

    def veiled(self) -> Self:
        return self.but(reached=False, conceded=False)


def victor(state: State) -> Literal["heroes", "foes"] | None:
    """Who has won the scene by its goal, once it is decided."""
    conclusion = state.part(Conclusion)
    if not conclusion.reached:
        return None
    lost = conclusion.conceded or all(who.out for who in state.present() if who.hero)
    return "heroes" if conclusion.ending == "won" or not (lost or conclusion.ending) else "foes"


_CALLS: dict[tuple[str, ...], Literal["heroes", "foes"]] = {
    ("conclude",): "heroes",
    ("concede",): "foes",
    ("ending", "won"): "heroes",
    ("ending", "lost"): "foes",
}


def called_for(lines: Iterable[str]) -> Literal["heroes", "foes"] | None:
    """The side to which the first of these commands that decides the scene would give it."""
    starts = (tuple(line.casefold().split()[:2]) for line in lines)
    return next((side for words in starts if (side := _CALLS.get(words) or _CALLS.get(words[:1]))), None)


def defeated(state: State) -> bool:
    """Whether a campaign is lost. No rest or reward follows that, so the heroes stay as it left them."""
    return bool(state.part(Campaign).scenes) and state.part(Conclusion).ending == "lost"


def last_words(state: State) -> str:
    """Nothing, unless the campaign has just ended."""
    conclusion = state.part(Conclusion)
    verdict = f" The heroes have {conclusion.ending}." * bool(conclusion.ending)
    return f"Here ends {state.part(Campaign).title}.{verdict}" if conclusion.closed else ""


def following(system: Vocabulary, state: State) -> int | None:
    """The place of the first later scene whose facts hold. None comes after an ending."""
    if state.part(Conclusion).ending:
        return None
    campaign = state.part(Campaign)
    later = range(campaign.at + 1, len(campaign.scenes))
    return next((at for at in later if facts.all_hold(system, state, campaign.scenes[at].facts)), None)


def _followers(state: State, due: int) -> list[Combatant]:
    return [who for who in _coming(state, state.part(Campaign).scenes[due].carry) if not who.hero]


def _consequences(system: Vocabulary, state: State, due: int | None, *, gm: bool) -> Iterator[str]:
    """What would follow from leaving now, the gravest first."""
    if due is None:
        ending = state.part(Conclusion).ending
        yield f"The heroes have {ending}." if ending else "It is neither won nor lost."
        return
    yield from leaving.fallen(state)
    yield from leaving.pursuit(who for who in _followers(state, due) if gm or not who.hidden)
    yield from leaving.closing(system, state, gm=gm)


def prospect(system: Vocabulary, state: State, *, gm: bool) -> tuple[str, str]:
    """Where a running campaign would go now, and what would follow."""
    campaign, due = state.part(Campaign), following(system, state)
    label = f"End {campaign.title}" if due is None else _GO_ON + campaign.scenes[due].title
    return label, " ".join(_consequences(system, state, due, gm=gm))


def _offered(context: Context) -> Iterable[str | tuple[str, str]]:
    system, state = context.system, context.state
    campaign = state.part(Campaign)
    if campaign.running:
        yield prospect(system, state, gm=True)
    else:
        yield _EMPTY
    yield from (each.title for each in campaign.scenes)
    titles = {each.title for each in campaign.scenes}
    yield from ((each.name, each.title) for each in context.shelf.scenes() if each.title not in titles)


def _is_usual(text: str, state: State) -> bool:
    return text.startswith(_GO_ON) or text in (_EMPTY, f"End {state.part(Campaign).title}")


class Destination(Param):
    """The line up to any `heroes=`. The list's first entry stands for no name at all."""

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        if len(words) > 1 and words[-1].raw.strip().casefold().startswith(f"{_HEROES}="):
            words = words[:-1]
        text = "".join(word.raw for word in words).strip()
        return "" if _is_usual(text, context.state) else text, len(words)

    def shown(self, name: str, detail: str, context: Context) -> tuple[str, str]:
        """A file goes by its title."""
        return (detail, name) if detail and not _is_usual(name, context.state) else (name, detail)


def _place_of(campaign: Campaign, typed: str) -> int | None:
    """The campaign's scene of that number or title, if it has one."""
    if campaign.scenes and typed.isdecimal() and len(typed) < 4:
        if not 1 <= int(typed) <= len(campaign.scenes):
            raise Refusal("out-of-range", f"{campaign.title} has scenes 1 to {len(campaign.scenes)}, and no {typed}.")
        return int(typed) - 1
    titles = [(each.title, at) for at, each in enumerate(campaign.scenes) if fold(typed) and begins(each.title, typed)]
    return match(typed, titles, "scene") if titles else None


def _whose_heroes(context: Context, answers: Answers) -> Query | None:
    """Asked where a file was written for another party. A bundled one's heroes are only samples, so they give way."""
    name, old = context.args.get("encounter", "").strip("\"'"), context.state
    if answers or not name or _place_of(old.part(Campaign), name) is not None:
        return None
    new = context.shelf.scene(name)
    others = [who.name for who in scenes.other_party(old, new)]
    if not others or scenes.hero_names(new) & {fold(who.name) for who in scenes.survivors(old)}:
        return None
    ours = Answer(label="Our heroes play it instead", gives={_HEROES: _OURS})
    both = Answer(label="Both parties play it", gives={_HEROES: _BOTH})
    sample = any(each.bundled and each.name == name.partition("/")[0] for each in context.shelf.scenes())
    return Query(title=f"it is for {listed(others, most=4)}", answers=(ours, both) if sample else (both, ours))


def _ours_only(fields: Answers) -> bool:
    whose = fields.get(_HEROES, _BOTH).casefold()
    if whose not in (_OURS, _BOTH):
        raise Refusal("bad-value", f'Write {_HEROES}={_OURS} or {_HEROES}={_BOTH}, not "{whose}".')
    return whose == _OURS


def _coming(old: State, carry: Iterable[Carry]) -> list[Combatant]:
    coming = {who.id: who for who in scenes.survivors(old)}
    for each in carry:
        others = (who for who in facts.members(old, each.who) if who.able or who.id in coming)
        coming |= {who.id: who.but(zone=each.zone) for who in others}
    return list(coming.values())


def _go(
    step: Step, old: State, new: State, campaign: Campaign, carry: Iterable[Carry] = (), *, ours_only: bool = False
) -> None:
    replaced = scenes.other_party(old, new) if ours_only else []
    if replaced and (its_own := new.part(Campaign)).scenes:  # its later scenes hold them too
        new = new.with_part(its_own.but(gone=tuple(sorted(fold(who.name) for who in replaced))))
    flags = new.part(Flags)
    if raised := old.part(Flags).raised:
        new = new.with_part(flags.but(raised=raised))
    if campaign.scenes and not new.part(Campaign).scenes:
        gone = {*campaign.gone, *scenes.hero_names(old)}
        new = new.with_part(campaign.but(gone=tuple(sorted(gone))))
    scenes.carry_over(step, old, new, _coming(old, carry), campaign.gone, replaced)
    scenes.open_scene(step)


@RULES.command(
    "scene",
    Destination(
        "encounter",
        optional=True,
        ask=True,
        label="pick one, or type a file's name",
        unsaid="",
        offers=_offered,
    ),
    Fields("fields", optional=True, ask=True, asking=_whose_heroes),
    key=KEY,
    label="Next scene",
    group="Turns",
    settles=True,
    files=True,
)
def scene(step: Step, encounter: str = "", fields: Answers | None = None) -> None:
    """End this scene and open another, carrying the surviving heroes and the pools. With no name it is the
    campaign's next, or outside a campaign an empty one. With `heroes=ours`, they replace the file's own heroes."""
    campaign, ours_only = step.state.part(Campaign), _ours_only(fields or {})
    at = _place_of(campaign, encounter.strip("\"'"))
    if at is None and (encounter or not campaign.running):
        new = scenes.scene_named(step, encounter)
        _go(step, scenes.close_scene(step), new, campaign, ours_only=ours_only)
        return
    said = len(step.entries)
    old = step.state if at is None and defeated(step.state) else scenes.close_scene(step)
    at = following(step.system, old) if at is None else at
    if at is None:
        # The transcript ends with the table of who stands in any case.
        step.entries[said:] = [entry for entry in step.entries[said:] if entry[0] != "standing"]
        step.put(campaign.but(over=True))
        step.put(Conclusion(ending=old.part(Conclusion).ending, closed=True))
        step.say(last_words(step.state), "note")
        return
    chosen = campaign.scenes[at]
    _go(step, old, chosen.state(), campaign.but(at=at, over=False), chosen.carry)


@RULES.command("conclude", Text("text", optional=True), label="Call the scene decided", group="Rulings", aside=True)
def conclude(step: Step, text: str = "") -> None:
    """Say that the scene's goal is reached or lost. Play may go on, and the next scene is put forward."""
    if step.state.part(Conclusion).reached:
        raise Refusal("no-change", "This scene is already decided. `scene` goes on to the next.")
    step.put(step.state.part(Conclusion).but(reached=True))
    step.say(text or "The scene is decided.", "note")
    if step.state.part(Campaign).running and (due := following(step.system, step.state)) is not None:
        for warning in leaving.pursuit(who for who in _followers(step.state, due) if not who.hidden):
            step.say(f"If the heroes leave now, {warning}")


@RULES.command("concede", Text("text", optional=True), label="Call the scene lost", group="Rulings", aside=True)
def concede(step: Step, text: str = "") -> None:
    """As `conclude`, for a scene that the heroes have lost though some of them still stand."""
    conclude(step, text or "The scene is lost.")
    step.put(step.state.part(Conclusion).but(conceded=True))


@RULES.command(
    "ending",
    Pick("outcome", offers=one_of("won", "lost", "undecided")),
    Text("text", optional=True),
    label="Call the game won or lost",
    group="Rulings",
    aside=True,
)
def ending(step: Step, outcome: str, text: str = "") -> None:
    """Say that the heroes have `won` or `lost` it all, so that a campaign ends with this scene. `undecided` takes
    that back."""
    outcome = "" if outcome == "undecided" else outcome
    if outcome == step.state.part(Conclusion).ending:
        raise Refusal("no-change", f"The game is already {outcome or 'undecided'}.")
    step.put(Conclusion(reached=bool(outcome), ending=outcome))
    verdict = f"The heroes have {outcome}." if outcome else "The game is not decided after all."
    step.say(f"{text} {verdict}".strip(), "note")


@RULES.on(TurnStarted, given=Conclusion)
def _played_on(step: Step, _: TurnStarted) -> None:
    if (conclusion := step.state.part(Conclusion)).closed:
        step.put(conclusion.but(closed=False))


@RULES.offer
def _offer(state: State) -> Iterable[Choice]:
    conclusion = state.part(Conclusion)
    if conclusion.reached and state.part(Campaign).running:
        label = f"The heroes have {conclusion.ending}: end" if conclusion.ending else "The scene is decided: go on"
        yield Choice(label=label, line="scene", key=KEY, asks=not conclusion.ending)


@RULES.meter
def _meter(state: State) -> Iterable[Meter]:
    if state.part(Campaign).title:
        yield Meter(label="Scene", value=state.scene)


@RULES.projection
def _project(state: State) -> dict[str, Any]:
    campaign = state.part(Campaign)
    return {
        "campaign": {"title": campaign.title, "over": campaign.over} if campaign.title else None,
        "ending": state.part(Conclusion).ending,
    }
