"""The builder's keys, and the ways out of it: saving, the editor, play."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.prep import simulation
from encounter_tui.prep.draft import Draft
from encounter_tui.ui.builder import cast, crew, files, forecast, heroes, sheets
from encounter_tui.ui.builder.page import Action, BuilderPage
from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.home import HomePage
from encounter_tui.ui.pages.page import Host


def build(host: Host, draft: Draft) -> BuilderPage:
    page = BuilderPage(host, draft, ACTIONS)
    host.show(page)
    return page


def save(page: BuilderPage, then: Callable[[], object] = lambda: None) -> None:
    def text(path: Path) -> str:
        return page.draft.moved(path).text

    def saved(path: Path) -> None:
        page.show(page.draft.moved(path))
        page.kept, page.on_disk, page.behind = page.draft.text, page.draft.text.encode(), False
        page.dialogs.clear()
        page.tell(f"Saved {path}" + (", with its problems." if page.draft.problems else "."))
        then()

    def elsewhere() -> None:
        name = files.file_name(page.draft.title)
        files.ask_where(page, "Save as", page.draft.place.parent, name, text, saved)

    if not (path := page.draft.path):
        elsewhere()
    elif not (page.unsaved or page.behind) and path.exists():
        page.tell("Nothing has changed.")
        then()
    elif _content(path) in (None, page.on_disk):
        files.write(page, path, text(path), saved, overwrite=True)
    else:
        over = partial(files.write, page, path, text(path), saved, overwrite=True)
        items = [Item("Save under another name", elsewhere), Item("Write over it", over)]
        lines = [f"{path} was not written by the builder, or has changed since. Its comments and layout would be lost."]
        page.open(Picker(page, "That file is already there", items, lines=lines))


def _content(path: Path) -> bytes | None:
    with suppress(FileNotFoundError):
        return path.read_bytes()
    return None


def _edit(page: BuilderPage) -> None:
    def returned(holds: str) -> None:
        page.change(Draft.of(page.draft.place))
        page.kept, page.behind = page.draft.text, False
        page.tell(f"{page.draft.place} is fine ({holds}).")

    def away() -> None:
        page.notice = None
        files.edit(page, page.draft.place, returned)
        page.behind = bool(page.dialog)

    if page.behind:
        away()
    else:
        save(page, away)


def _play(page: BuilderPage) -> None:
    def start() -> None:
        page.host.show(home := HomePage(page.host))
        home.start(str(page.draft.place))

    if page.behind and not page.unsaved:
        raise Refusal("bad-file", page.lag)
    page.draft.scene()
    save(page, start)


def _leave(page: BuilderPage) -> None:
    if not page.unsaved:
        page.host.go_home()
        return
    items = [
        Item("Save, then leave", partial(save, page, page.host.go_home)),
        Item("Leave without saving", page.host.go_home),
    ]
    page.open(Picker(page, "This has changes that are not saved", items))


def _on_entry(page: BuilderPage) -> bool:
    return page.entry is not None


ACTIONS = (
    Action(("a",), "add", "Search the library, and add a handful.", cast.add),
    Action(("z",), "zones", "Add a zone, or a row of them.", cast.add_zones),
    Action(("h",), "heroes", "Take a party file, copy the heroes of a fight, or type their names.", heroes.choose),
    Action(("enter",), "change", "Change any of its keys.", cast.change, lambda page: page.row),
    Action(("w",), "fill in", "Change their figures on a character sheet.", sheets.fill_in, sheets.has_one),
    Action(("+", "="), "more", "One more of these.", partial(cast.recount, by=1), _on_entry),
    Action(("-",), "fewer", "One fewer. At 0 they wait for `add` in play.", partial(cast.recount, by=-1), _on_entry),
    Action(
        ("p",),
        "place",
        "Put them in another zone.",
        partial(cast.change_key, name="zone"),
        lambda page: page.entry and len(page.draft.zones) > 1,
    ),
    Action(
        ("c",),
        "crew",
        "Say who leads and who supports where.",
        lambda page: crew.Crew(page).show(),
        lambda page: page.entry and crew.posts_of(page.draft, page.entry.cast),
    ),
    Action(
        ("j",),
        "join",
        "Join this zone to another, or part them.",
        cast.join,
        lambda page: page.zone is not None and len(page.draft.zones) > 1,
    ),
    Action(("k", "K"), "grant", "Give them an ability or a spell, or make one up.", cast.grant, cast.made_keys),
    Action(("x", "delete"), "remove", "Take it out of the encounter.", cast.remove, lambda page: page.row),
    Action(
        ("f",),
        "forecast",
        "Play it out many times, and again after each change.",
        forecast.show,
        lambda page: simulation.covers(page.scene),
    ),
    Action(("t",), "title", "Name the encounter.", partial(cast.scene_form, only="title")),
    Action(("o",), "other", "The opening text, pools, options, triggers and the rest.", cast.scene_form),
    Action(("s", "ctrl+s"), "save", "Write it as TOML.", save),
    Action(("g",), "go play", "Save it and play it.", _play),
    Action(("u",), "undo", "Take back a change.", BuilderPage.undo),
    Action(("q", "escape", "ctrl+c"), "quit", "Go back to the home screen.", _leave),
    Action(("b",), "stat block", "Paste stat blocks. A paste opens this by itself.", BuilderPage.review),
    Action(("m",), "make up", "Add someone who is in no library.", cast.make),
    Action(
        ("v",), "hide", "Hide them from the players, or show them.", partial(cast.change_key, name="hidden"), _on_entry
    ),
    Action(("i",), "sheet", "Show their stats.", cast.sheet, _on_entry),
    Action(("e",), "editor", "Save it, open it in your editor, and check it on return.", _edit),
    Action(("y",), "redo", "Bring back a change.", partial(BuilderPage.undo, back=False)),
)
