"""The clue board, and the GM's rulings on an investigation."""

from collections.abc import Iterable
from typing import Any, get_args

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Traits
from encounter_tui.engine.names import begins, match_name
from encounter_tui.engine.params import Pick, Text, name_of, one_of
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.views.pieces import Pane, Row, row
from encounter_tui.procedures.naming import OldOrNew, check_new
from encounter_tui.systems.conan.scenes import findings, working
from encounter_tui.systems.conan.scenes.clues import Clue, Investigation, Kind, Sequel, keep, places_in, read_rated
from encounter_tui.systems.conan.scenes.searching import terms

RULES = Chapter()
KINDS = get_args(Kind)
_KIND: dict[Kind | None, str] = {"key": " (key)", "costly": " (costly)", "informative": "", "red-herring": " (herring)"}


def _no_clues(state: State) -> str | None:
    return None if state.part(Investigation).clues else "There are no clues. `clue-new` makes one."


_RULING: Traits = {"group": "Rulings", "aside": True, "when": _no_clues}


@RULES.command(
    "clue",
    Pick("clue", offers=lambda c: [(name, each.status) for name, each in c.state.part(Investigation).clues.items()]),
    Pick("ruling", offers=one_of("found", "understood", "puzzling", "missed")),
    label="Rule on a clue",
    like=_RULING,
)
def rule(step: Step, clue: str, ruling: str) -> None:
    """Rule, with no test, that a clue is found, understood, puzzling (found but not understood) or missed."""
    before = step.state
    step.say(f"The GM rules that {clue} is {ruling}.", "secret")
    if ruling == "missed":
        findings.miss(step, clue)
    else:
        findings.find(step, clue)
    if ruling in ("understood", "puzzling"):
        (findings.understand if ruling == "understood" else findings.puzzle)(step, clue)
    if step.state == before:
        raise Refusal("no-change", f"{clue} is already {findings.clue_named(step, clue).status}.")


@RULES.command("investigation-end", label="End the investigation", like=_RULING)
def end(step: Step) -> None:
    """Stop looking. What follows from each clue that is not found, or not understood, follows now."""
    if (part := step.state.part(Investigation)).closed:
        raise Refusal("no-change", "The investigation is already over. `clue-new` opens it again.")
    step.say("The search is at an end.")
    for name in part.clues:
        findings.miss(step, name)
        findings.puzzle(step, name)
    step.put(step.state.part(Investigation).but(closed=True))


@RULES.command("account", label="What really happened", group="Notes", looks=True, when=_no_clues)
def account(step: Step) -> None:
    """Show the secret account of what happened, and every clue with its places, tests and meaning."""
    part = step.state.part(Investigation)
    for text in part.account:
        step.say(text, "secret")
    for clue in part.clues.values():
        by_place = [
            f"at {place} {terms(clue.but(ways=ways))}" for place, ways in clue.ways_at.items() if not clue.found
        ]
        tests = "; ".join(filter(None, (clue.kind, clue.status, _where(clue), terms(clue), *by_place)))
        step.say(f"{clue.name} ({tests}). {clue.text} {clue.understood.text}".strip(), "secret")


def _place(state: State, typed: str) -> str:
    known = [name for name in places_in(state) if begins(name, typed)]
    return match_name(typed, known, "place") if known else name_of(typed)


def _rated(text: str, usual: int) -> Iterable[tuple[str, int]]:
    return (read_rated(each, usual) for each in text.replace('"', "").split(",") if each.strip())


@RULES.command(
    "clue-new",
    OldOrNew("name", until="|".join(KINDS)),
    Pick("kind", offers=one_of(*KINDS)),
    Text(
        "places",
        after="at",
        label="a place, bare or like Well D2",
        offers=lambda c: (f"{place}{rated}" for place in places_in(c.state) for rated in ("", " D1", " D2")),
    ),
    Text("text", after="says", optional=True, ask=True, unsaid="That is all", label="what the finder sees"),
    Text(
        "meaning", after="means", optional=True, ask=True, unsaid="That is all", label="what it means, once understood"
    ),
    Text(
        "tests",
        after="needs",
        optional=True,
        ask=True,
        unsaid="That is all",
        label="to understand it, like Survival D1, Observation D3",
    ),
    label="Make up a clue",
    group="Scene",
    aside=True,
)
def clue_new(
    step: Step, name: str, kind: Kind, places: str, text: str = "", meaning: str = "", tests: str = ""
) -> None:
    """Make up a clue: `clue-new Tracks key at Well D2, Gate says "Bare feet" means "They walked" needs Survival D1`."""
    check_new(name, step.state.part(Investigation).clues)
    lying = {_place(step.state, place): difficulty for place, difficulty in _rated(places, 0)}
    ways = {skill: difficulty for typed, difficulty in _rated(tests, 1) for skill in working.read_skills(typed)}
    part = step.state.part(Investigation)
    step.put(part.but(places=dict.fromkeys(lying, "") | part.places, closed=False))
    made = Clue(
        name=name, kind=kind, text=text.strip('"'), places=lying, ways=ways, understood=Sequel(text=meaning.strip('"'))
    )
    step.say(f"A clue ({kind}): {name}, at {_where(keep(step, made))}.", "secret")


def _where(clue: Clue) -> str:
    left = [pair for pair in clue.places.items() if pair[0] not in clue.overlooked or clue.status != "unfound"]
    return ", ".join(f"{place} D{difficulty}" if difficulty else place for place, difficulty in left)


def _lying(clue: Clue, kind: str = "") -> str:
    return f"{clue.name}{kind}: {'missed' if clue.status == 'missed' else _where(clue) or 'by another clue'}"


def _for_the_gm(clues: list[Clue]) -> Iterable[Row]:
    """What matters most comes first, a line to a clue, since a small screen shows only a few."""
    clues = sorted(clues, key=lambda clue: (clue.status == "missed", KINDS.index(clue.kind)))
    keys = [clue for clue in clues if clue.kind == "key"]
    if missing := [clue for clue in keys if not clue.found]:
        yield row(f"Key clues missing: {len(missing)} of {len(keys)}", tone="strong")
        yield from (row(_lying(clue), tone="bad" if clue.status == "missed" else "warn") for clue in missing)
    elif keys:
        yield row("Every key clue is found.", tone="good")
    groups = {
        "Not understood": [f"{c.name}{_KIND[c.kind]}: {terms(c)}" for c in clues if c.status in ("found", "puzzling")],
        "Others not found": [_lying(c, _KIND[c.kind]) for c in clues if not c.found and c.kind != "key"],
        "Understood": [f"{c.name}{_KIND[c.kind]}" for c in clues if c.status == "understood"],
    }
    for heading, lines in groups.items():
        yield from [row(f"{heading}: {len(lines)}", tone="strong")] if lines else []
        yield from map(row, lines)


def _for_players(clues: list[Clue]) -> Iterable[Row]:
    for clue in reversed(clues):
        puzzle = "" if clue.status == "understood" else f"(Not understood: {terms(clue)}.)"
        yield row(" ".join(filter(None, (f"{clue.name}:", clue.text, *clue.learnt, puzzle))).removesuffix(":"))


@RULES.pane
def _pane(state: State) -> Pane | None:
    part = state.part(Investigation)
    clues = list(part.clues.values())
    if not clues or part.closed:
        return None
    return Pane(title="Clues", rows=tuple((_for_the_gm if clues[0].kind else _for_players)(clues)))


@RULES.projection
def _project(state: State) -> dict[str, Any]:
    clues = state.part(Investigation).clues
    return {"clues": {name: {"kind": clue.kind, "status": clue.status} for name, clue in clues.items()}}
