"""What came of a scene: who fell or fled, Harm, clues and awards."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from encounter_tui.engine.text import listed
from encounter_tui.store.recap.deeds import CLUE
from encounter_tui.store.save import Entry

_AWARD = re.compile(r"(.+) (gains?|parts? with) ([0-9]+) (\w+): [0-9]+ → [0-9]+\.")
_HARM = re.compile(r"[0-9]+ (?:Wounds?|Traumas?|(?:of [0-9]+ )?Breaks?)")
_FALL = re.compile(r"(.+) (?:is|are) (dead|out|down|out of the fight|incapacitated|sunk|captured|back in the fight)\.")
_GEAR = re.compile(r"(.+) (?:now has|gains:) ([^:]+)(?::.*)?\.")
_ENDED = re.compile(r"\. (.+? is (?:done|over: [^.]+))\.$")
_GIVING_UP = {"Fleeing": "Fled", "Fled": "Fled", "Surrendered": "Surrendered"}
_STAMINA = ("Vigor", "Resolve", "Structure", "MP")
"""These come back with a rest, so a loss of them is no outcome."""


def outcome(entries: Sequence[Entry]) -> Iterator[tuple[str, str]]:
    """Each label with its words, for those that have any."""
    rows = [entry.text.split("\t") for entry in entries if entry.kind == "standing" and "\t" in entry.text]
    # The fallen are often taken out of the scene before it ends.
    results = [entry.text for entry in entries if entry.kind == "result"]
    fates = {fall[1]: fall[2] for fall in map(_FALL.fullmatch, results) if fall}
    here = {name for name, *_ in rows}
    rows += [[name, "", "", fate] for name, fate in fates.items() if name not in here and not fate.startswith("back")]
    found: dict[str, list[str]] = {"Fell": [], "Fled": [], "Surrendered": [], "Hurt": [], "Foes left": []}
    for name, side, figures, state in rows:
        fate, *marks = state.split(", ")
        if fate not in ("standing", "away"):
            found["Fell"].append(name if fate in ("out", "down", "out of the fight") else f"{name} ({fate})")
        elif gave_up := next((_GIVING_UP[mark] for mark in marks if mark in _GIVING_UP), ""):
            found[gave_up].append(name)
        else:
            found["Hurt"] += [f"{name} ({harm})"] if (harm := ", ".join(_harm(figures, marks))) else []
            found["Foes left"] += [name] if (side, fate) == ("foes", "standing") else []
    found["Found"] = list(dict.fromkeys(_finds(results)))
    found["Settled"] = [end[1] for end in map(_ENDED.search, results) if end]
    yield from ((label, listed(words, most=len(words))) for label, words in found.items() if words)
    if awards := "; ".join(_awards(entries, {name for name, side, *_ in rows if side == "heroes"})):
        yield "Awards", awards


def _harm(figures: str, marks: Sequence[str]) -> Iterator[str]:
    for mark in marks:
        if _HARM.fullmatch(mark):
            yield mark
        elif (members := re.fullmatch("([0-9]+) of ([0-9]+)", mark)) and members[1] != members[2]:
            yield f"{mark} left"
    for label, value, most in re.findall("([A-Za-z]+) (-?[0-9]+)/([0-9]+)", figures):
        if label not in _STAMINA and int(value) < int(most):
            yield f"{value} of {most} {label if label.isupper() else label.lower()}"


def _finds(results: Sequence[str]) -> Iterator[str]:
    for text in results:
        found = CLUE.fullmatch(text.replace(" finds: ", " finds "))
        if found and not found["clue"].startswith("nothing"):
            yield found["clue"]


def _awards(entries: Sequence[Entry], heroes: set[str]) -> Iterator[str]:
    """Those who gained alike are named together."""
    gains: dict[str, Counter[str]] = {}
    gear: dict[str, list[str]] = {}
    for entry in entries:
        if entry.kind == "ruling" and (found := _AWARD.fullmatch(entry.text)):
            gains.setdefault(found[1], Counter())[found[4]] += int(found[3]) * (1 if "gain" in found[2] else -1)
        elif entry.kind == "ruling" and (found := _GEAR.fullmatch(entry.text)) and found[1] in heroes:
            gains.setdefault(found[1], Counter())
            gear.setdefault(found[1], []).append(found[2])
    alike: dict[str, list[str]] = {}
    for who, gained in gains.items():
        earned = (f"{amount} {what}" for what, amount in gained.items() if amount > 0)
        if words := listed((*earned, *gear.get(who, ()))):
            alike.setdefault(words, []).append(who)
    for words, people in alike.items():
        yield f"{words} {'each ' * (len(people) > 1)}for {listed(people)}"
