"""Who leads each of a ship's stations."""

from functools import partial
from typing import Any

from encounter_tui.engine.files.stock import as_list, given, without
from encounter_tui.engine.names import fold
from encounter_tui.engine.text import titled
from encounter_tui.prep.draft import Draft, Entry, with_key
from encounter_tui.prep.shapes import Key, keys_of, shapes
from encounter_tui.ui.builder import forms
from encounter_tui.ui.builder.forms import Spot
from encounter_tui.ui.builder.page import BuilderPage
from encounter_tui.ui.dialogs.picker import Item, Picker


def posts_of(draft: Draft, cast: str) -> tuple[Key, str] | None:
    """The list, if this kind of stat block has one, whose tables each name a combatant; and the key that does."""
    for key in keys_of(draft.system.casts[cast]):
        shape = shapes(key.hint)[0]
        kind = shape.one.record if shape.kind is list else None
        for each in keys_of(kind) if kind else ():
            if shapes(each.hint)[0].refers == "combatant":
                return key, each.name
    return None


class Crew:
    """The lists for the ship under the cursor."""

    def __init__(self, page: BuilderPage) -> None:
        self._page = page
        found = posts_of(page.draft, self._ship.cast)
        assert found
        self._key, self._leader = found

    @property
    def _ship(self) -> Entry:
        assert self._page.entry
        return self._page.entry

    @property
    def _posts(self) -> list[dict[str, Any]]:
        return as_list(given(self._ship.whole, self._key.name))

    def show(self, cursor: int = 0) -> None:
        items = [
            Item(self._title(post), partial(self._choose, at), detail=self._manned(post))
            for at, post in enumerate(self._posts)
        ]
        items.append(Item("Everything else", self._in_full, detail="support, skills, more stations or fewer"))
        self._page.open(picker := Picker(self._page, f"{self._ship.name}: who leads where? Esc when done", items))
        picker.cursor = cursor

    def _title(self, post: dict[str, Any]) -> str:
        return forms.worded(given(post, "name") or titled(str(next(iter(post.values()), ""))))

    def _manned(self, post: dict[str, Any]) -> str:
        rest = without(dict(list(post.items())[1:]), "name", self._leader)
        return " · ".join(filter(None, (forms.worded(given(post, self._leader) or "the crew"), forms.worded(rest))))

    def _choose(self, at: int) -> None:
        page = self._page
        people = {fold(entry.name) for entry in page.draft.entries if not posts_of(page.draft, entry.cast)}
        here = {fold(str(given(post, self._leader))): self._title(post) for post in self._posts}
        ships = (entry for entry in page.draft.entries if entry.cast == self._ship.cast)
        posts = (post for ship in ships for post in as_list(given(ship.whole, self._key.name)))
        elsewhere = {fold(str(given(post, self._leader))) for post in posts} - here.keys()
        free = [who for who in page.scene.present() if fold(who.stock) in people and fold(who.name) not in elsewhere]
        items = [
            Item(who.name, partial(self._seat, at, who.name, hero=who.hero), detail=here.get(fold(who.name), ""))
            for who in sorted(free, key=lambda who: (fold(who.name) in here, not who.hero))
        ]
        items.append(Item("One of the crew", partial(self._seat, at, None)))
        page.open(Picker(page, f"Who leads at {self._title(self._posts[at])}?", items))

    def _seat(self, at: int, name: str | None, *, hero: bool = False) -> None:
        """Whoever led another station leaves it. A ship that a hero helps to sail is the heroes'."""
        posts = [
            without(post, self._leader) if name and fold(str(given(post, self._leader))) == fold(name) else post
            for post in self._posts
        ]
        posts[at] = with_key(posts[at], self._leader, name)
        whole = with_key(self._ship.whole, self._key.name, posts)
        self._put(with_key(whole, "side", "heroes") if hero else whole)
        self._page.dialogs.clear()
        self.show(min(at + 1, len(posts) - 1))

    def _put(self, whole: dict[str, Any]) -> None:
        self._page.change(self._page.draft.amended(self._ship, whole))

    def _in_full(self) -> None:
        self._page.dialogs.clear()
        forms.edit(self._page, self._key, Spot(lambda: self._ship.whole, self._put).key(self._key.name))
