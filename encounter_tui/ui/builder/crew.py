"""Who leads at each post of something that others crew."""

from functools import partial
from typing import Any

from encounter_tui.engine.files.stock import as_list, given, without
from encounter_tui.engine.names import fold
from encounter_tui.engine.specs import Posts
from encounter_tui.engine.text import titled
from encounter_tui.prep.draft import Draft, Entry, with_key
from encounter_tui.prep.shapes import keys_of
from encounter_tui.ui.builder import forms
from encounter_tui.ui.builder.forms import Spot
from encounter_tui.ui.builder.page import BuilderPage
from encounter_tui.ui.dialogs.picker import Item, Picker


def posts_of(draft: Draft, cast: str) -> Posts | None:
    return draft.system.posts.get(cast)


class Crew:
    """The lists for the entry under the cursor."""

    def __init__(self, page: BuilderPage) -> None:
        self._page = page
        found = posts_of(page.draft, self._entry.cast)
        assert found
        self._declared, self._leader = found, found.leader
        self._key = next(key for key in keys_of(page.draft.system.casts[self._entry.cast]) if key.name == found.key)

    @property
    def _entry(self) -> Entry:
        assert self._page.entry
        return self._page.entry

    @property
    def _posts(self) -> list[dict[str, Any]]:
        return as_list(given(self._entry.whole, self._key.name))

    def show(self, cursor: int = 0) -> None:
        items = [
            Item(self._title(post), partial(self._choose, at), detail=self._manned(post))
            for at, post in enumerate(self._posts)
        ]
        items.append(Item("Everything else", self._in_full, detail=self._declared.rest))
        self._page.open(picker := Picker(self._page, f"{self._entry.name}: who leads where? Esc when done", items))
        picker.cursor = cursor

    def _title(self, post: dict[str, Any]) -> str:
        return forms.worded(given(post, "name") or titled(str(given(post, self._declared.title) or "")))

    def _manned(self, post: dict[str, Any]) -> str:
        rest = without(post, self._declared.title, "name", self._leader)
        return " · ".join(
            filter(None, (forms.worded(given(post, self._leader) or self._declared.hands), forms.worded(rest)))
        )

    def _choose(self, at: int) -> None:
        page = self._page
        people = {fold(entry.name) for entry in page.draft.entries if not posts_of(page.draft, entry.cast)}
        here = {fold(str(given(post, self._leader))): self._title(post) for post in self._posts}
        alike = (entry for entry in page.draft.entries if entry.cast == self._entry.cast)
        posts = (post for entry in alike for post in as_list(given(entry.whole, self._key.name)))
        elsewhere = {fold(str(given(post, self._leader))) for post in posts} - here.keys()
        free = [who for who in page.scene.present() if fold(who.stock) in people and fold(who.name) not in elsewhere]
        items = [
            Item(who.name, partial(self._seat, at, who.name, hero=who.hero), detail=here.get(fold(who.name), ""))
            for who in sorted(free, key=lambda who: (fold(who.name) in here, not who.hero))
        ]
        items.append(Item(f"One of {self._declared.hands}", partial(self._seat, at, None)))
        page.open(Picker(page, f"Who leads at {self._title(self._posts[at])}?", items))

    def _seat(self, at: int, name: str | None, *, hero: bool = False) -> None:
        """Whoever led at another post leaves it. Whatever a hero helps to crew is the heroes'."""
        posts = [
            without(post, self._leader) if name and fold(str(given(post, self._leader))) == fold(name) else post
            for post in self._posts
        ]
        posts[at] = with_key(posts[at], self._leader, name)
        whole = with_key(self._entry.whole, self._key.name, posts)
        self._put(with_key(whole, "side", "heroes") if hero else whole)
        self._page.dialogs.clear()
        self.show(min(at + 1, len(posts) - 1))

    def _put(self, whole: dict[str, Any]) -> None:
        self._page.change(self._page.draft.amended(self._entry, whole))

    def _in_full(self) -> None:
        self._page.dialogs.clear()
        forms.edit(self._page, self._key, Spot(lambda: self._entry.whole, self._put).key(self._key.name))
