import os
import re
import shutil
import textwrap
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import click

from encounter_tui.cli._shared import delivery
from encounter_tui.cli._shared.options import FILE
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.faces import Dice, StreamDice
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.names import match_name, name_of, slug, spelled
from encounter_tui.engine.text import plain
from encounter_tui.store.encounters import FileShelf
from encounter_tui.store.text import tidy
from encounter_tui.store.writing import write_text
from encounter_tui.systems.basic.figures.characters import hit_points
from encounter_tui.systems.basic.figures.gear import Armor, Shield, Weapon
from encounter_tui.systems.basic.figures.skills import SHIELD, shown
from encounter_tui.systems.basic.figures.spells import Spell
from encounter_tui.systems.basic.files import library, making
from encounter_tui.systems.basic.files.making import Draft, Scores
from encounter_tui.systems.basic.files.origins import People, Profession

T = TypeVar("T")
_NONE = "none"
_BRIEF = 16
"""The longest detail that does not need a line of its own."""
_GLUE = "\N{NO-BREAK SPACE}"
"""Keeps a number and its name on one line."""


class Interview:
    """Asks until the answer will do. With `quick`, it takes every default unasked."""

    def __init__(self, *, quick: bool) -> None:
        self.quick = quick

    def say(self, text: str = "") -> None:
        width = min(shutil.get_terminal_size().columns, 100) - 1
        if not self.quick:
            click.echo(textwrap.fill(text, max(width, 20), subsequent_indent="  ").replace(_GLUE, " "), err=True)

    def ask(self, question: str, read: Callable[[str], T], default: str | None = None) -> T:
        if self.quick and default is not None:
            return read(default)
        while True:
            try:
                return read(plain(click.prompt(question, default=default, err=True)).strip())
            except Refusal as refusal:
                self.say(refusal.message)

    def choose(
        self,
        what: str,
        names: Sequence[str],
        default: Sequence[str] = (),
        number: int | None = 1,
        about: Callable[[str], str] | None = None,
    ) -> list[str]:
        """Exactly `number` of the names, or any number of them. `about` says what each is."""

        def read(text: str) -> list[str]:
            nothing = number is None and text.casefold() == _NONE
            between = "[, ]" if re.fullmatch("[0-9, ]+", text) else ","
            parts = [] if nothing else [part.strip() for part in re.split(between, text) if part.strip()]
            chosen = list(dict.fromkeys(_one(part, names) for part in parts))
            if number not in (None, len(chosen)):
                raise Refusal("bad-value", f"Choose {number}, not {len(chosen)}, with commas between them.")
            return chosen

        if number is not None and (number == 0 or len(names) <= number):
            return list(names[:number])
        self.say()
        items = [f"{at}{_GLUE}{_label(name)}" for at, name in enumerate(names, 1)]
        details = [about(name) if about else "" for name in names]
        pairs = list(zip(items, details, strict=True))
        if all(len(detail) <= _BRIEF for detail in details):
            self.say("  ".join(item + f" ({detail})".replace(" ", _GLUE) * bool(detail) for item, detail in pairs))
        else:
            for item, detail in pairs:
                self.say(f"{item}: {detail}")
        return self.ask(what, read, ", ".join(map(shown, default)) or (None if number else _NONE))


def _label(name: str) -> str:
    return (shown(name) if name.islower() else name).replace(" ", _GLUE)


def _one(typed: str, names: Sequence[str]) -> str:
    if re.fullmatch("[0-9]{1,4}", typed) and 1 <= int(typed) <= len(names):
        return names[int(typed) - 1]
    return match_name(typed, names, "choice")


def _listed(scores: Scores) -> str:
    return "  ".join(f"{name.upper()} {score}" for name, score in scores.items())


def _roll(talk: Interview, dice: Dice) -> Scores:
    def read(text: str) -> Scores | None:
        if text.casefold() in ("r", "roll"):
            return None
        return rolled if text.casefold() == "keep" else making.read_scores(text)

    while True:
        rolled = making.rolled_scores(dice)
        talk.say(f"Rolled: {_listed(rolled)}")
        if scores := talk.ask("Keep these, `r` to roll again, or type seven of your own", read, "keep"):
            return scores


def _origin(talk: Interview, shelf: Shelf, kind: type[People | Profession], given: str | None, dice: Dice) -> str:
    names = list(library.entries(shelf, kind))
    if given is not None:
        return match_name(given, names, kind.__name__.lower())
    drawn = [names[dice.roll("", "maker", 1, len(names))[0] - 1]] if talk.quick else []
    return talk.choose(kind.__name__, names, drawn, about=lambda name: library.look_up(shelf, kind, name).gives)[0]


def _spend(talk: Interview, draft: Draft, points: int, skills: Sequence[str], favoured: Sequence[str]) -> None:
    def read(text: str) -> making.Spending:
        return (
            draft.spread(points, favoured, skills)
            if text.casefold() == "spread"
            else making.read_spending(text, skills, points)
        )

    while points:
        spending = talk.ask(f"{points} left. Type such as `{favoured[0]} {min(points, 40)}, ...`, or", read, "spread")
        draft.add(spending)
        points -= sum(spending.values())
        talk.say(f"Now {draft.told(spending)}." if spending else "Nothing was spent.")


def _train(talk: Interview, draft: Draft) -> None:
    wanted, combat = draft.profession.combat_skills, draft.combat_skills()
    draft.take_up(talk.choose(f"{wanted} combat skills for a {draft.profession.name}", combat, combat[:wanted], wanted))
    skills = draft.trained or draft.any_skills()
    talk.say()
    talk.say(f"{making.PROFESSION_POINTS} points for the profession's skills: {draft.told(skills)}.")
    _spend(talk, draft, making.PROFESSION_POINTS, skills, skills)
    talk.say()
    talk.say(f"{making.FREE_POINTS} points for any skills. So far: {draft.told(sorted(draft.skills))}.")
    talk.say(f"At 0%: {', '.join(shown(name) for name in sorted(draft.any_skills()) if name not in draft.skills)}.")
    _spend(talk, draft, making.FREE_POINTS, draft.any_skills(), draft.favoured())


def _worth(thing: Weapon | Shield | Armor) -> str:
    if isinstance(thing, Armor):
        return f"stops {thing.protection}" + f", -{thing.penalty}%" * bool(thing.penalty)
    return f"+{thing.bonus}%" if isinstance(thing, Shield) else thing.damage or ""


def _equip(talk: Interview, draft: Draft, shelf: Shelf) -> None:
    def about(kind: type[Weapon | Shield | Armor]) -> Callable[[str], str]:
        return lambda name: "" if name == _NONE else _worth(library.look_up(shelf, kind, name))

    def one(kind: type[Shield | Armor], default: str) -> str:
        names = [_NONE, *library.entries(shelf, kind)]
        (name,) = talk.choose(kind.__name__, names, [default if default in names else _NONE], about=about(kind))
        return "" if name == _NONE else name

    weapons = list(library.entries(shelf, Weapon))
    draft.gear["weapons"] = talk.choose("Weapons carried", weapons, draft.armed_with(), None, about(Weapon))
    draft.gear["shield"] = one(Shield, "small shield" if draft.skills.get(SHIELD) else _NONE)
    draft.gear["armor"] = one(Armor, "soft leather" if draft.profession.combat_skills else _NONE)
    if draft.profession.casts:
        spells = {name: library.look_up(shelf, Spell, name) for name in library.entries(shelf, Spell)}
        likely = draft.likely_spells(list(spells.values()))
        draft.gear["spells"] = talk.choose(
            "Spells known, with commas between", list(spells), likely, None, lambda name: spells[name].price
        )


def _written(draft: Draft) -> str:
    table, scores = draft.table(), draft.scores
    skills = {spelled(name.replace("/", " ")): value for name, value in table.pop("skills").items()}
    figures = f"HP {hit_points(scores)}, MP {scores['pow']}, Luck {scores['pow'] * 5}%, Idea {scores['int'] * 5}%"
    head = tidy.dumps({"system": "basic", "combatants": [table]}, {("combatants", 0): [figures]})
    return "\n".join((head, "[combatants.skills]", *(tidy.pair(*each) for each in skills.items()), ""))


def _keep(talk: Interview, text: str, path: Path, *, named: bool, overwrite: bool) -> Path:
    """Whatever goes wrong with the file, the character is not lost: it then goes to standard output."""

    def write(name: str) -> Path:
        chosen = Path(name).expanduser()
        asked = chosen.is_file() and not overwrite and not talk.quick
        write_text(chosen, text, overwrite=overwrite or (asked and click.confirm(f"Replace {chosen}?", err=True)))
        return chosen

    try:
        if named:
            try:
                return write(str(path))
            except Refusal as refusal:
                if talk.quick:
                    raise
                talk.say(refusal.message)
        return talk.ask("Write it to", write, str(path))
    except (Refusal, click.Abort):
        click.echo(text, nl=False)
        raise


@click.command("character")
@click.argument("name", required=False)
@click.option("--people", help="Such as Northern.")
@click.option("--profession", help="Such as Mercenary.")
@click.option(
    "--quick", is_flag=True, help="Ask nothing: keep the rolls, spread the points, and draw what is not given."
)
@click.option("--seed", type=int, help="Seed the dice.")
@click.option("-o", "--output", type=FILE, metavar="FILE", help="Write here, not to NAME.toml; - is standard output.")
@delivery.overwrite
def command(
    name: str | None,
    people: str | None,
    profession: str | None,
    quick: bool,
    seed: int | None,
    output: Path | None,
    overwrite: bool,
) -> None:
    """Make a BaSIC character, and write a file that encounters can use.

    Answer a question with a number or the start of a name, or with several, parted by commas. Enter takes what is in
    brackets. Spend skill points as `long sword 60, shield 40`, over as many lines as you like.

    Enter spreads the points that are left evenly, in fives. The profession's 300 go to its skills, and the free 150 to
    the best weapon, Dodge, Alertness and the profession's first three skills. No skill is taken past 75%, nor Dodge
    past DEX x 5, while another has room. This spreading is a house ruling.
    """
    talk, shelf = Interview(quick=quick), FileShelf("basic")
    dice = StreamDice(os.urandom(8).hex() if seed is None else seed)
    # A mistyped option is refused before anyone has answered anything.
    for kind, given in ((People, people), (Profession, profession)):
        if given is not None:
            _origin(talk, shelf, kind, given, dice)
    name = name_of(plain(name)) if name else talk.ask("Name", name_of, "Wanderer" if quick else None)
    rolled = _roll(talk, dice)
    draft = Draft(name, rolled, library.look_up(shelf, People, _origin(talk, shelf, People, people, dice)), shelf)
    talk.say(f"{draft.people.name}: {_listed(draft.scores)}. {draft.told(draft.skills)}.")
    for bonus in draft.people.weapons:
        skills = draft.weapon_skills(bonus)
        what = f"+{bonus.points}% with {'which weapon' if bonus.count == 1 else f'which {bonus.count} weapons'}"
        draft.add(
            dict.fromkeys(talk.choose(what, skills, draft.likeliest(skills)[: bonus.count], bonus.count), bonus.points)
        )
    draft.profession = library.look_up(shelf, Profession, _origin(talk, shelf, Profession, profession, dice))
    _train(talk, draft)
    _equip(talk, draft, shelf)
    if output == Path("-"):
        click.echo(_written(draft), nl=False)
        return
    usual = Path((slug(name) or "character") + ".toml")
    path = _keep(talk, _written(draft), output or usual, named=output is not None, overwrite=overwrite)
    click.echo(f'{name} is in {path}. An encounter takes them with party = "{path}".', err=True)
