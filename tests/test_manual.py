"""The manual's examples run, its links lead somewhere, and its table of commands is today's."""

import re
from pathlib import Path

import pytest

from tests import command_table
from tests.playing import Game, scene_of

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    """Each encounter, and each script with the encounter that it is played on."""
    encounter = None
    for kind, text in re.findall(r"^```(toml|play)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE):
        if kind == "play":
            named = re.match(r"# on (\S+)", text)
            yield named[1] if named else encounter, text
        elif re.search(r"^title =", text, re.MULTILINE):
            encounter = text
            yield text, None


@pytest.mark.parametrize(
    ("encounter", "script"),
    [pytest.param(*example, id=f"{page.stem}-{at}") for page in PAGES for at, example in enumerate(examples(page))],
)
def test_an_example_runs(encounter, script):
    if script is None:
        assert scene_of(encounter).title
        return
    game = Game(encounter)
    lines = [line for line in script.splitlines() if line.strip() and not line.startswith("#")]
    assert any([game.table.submit(line).log for line in lines])  # noqa: C419 - every line must run


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE) if anchor else []
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_the_table_of_commands_is_current():
    assert (ROOT / "docs/commands.md").read_text("utf-8") == command_table.page(), "run scripts/commands"
