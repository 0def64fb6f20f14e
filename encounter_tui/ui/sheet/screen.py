"""The sheet's keys. Digits fill a box and move on, letters find a row or an entry, and leaving keeps everything."""

from collections.abc import Callable
from contextlib import suppress

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.text import listed
from encounter_tui.engine.views.paper import Box, Listing, Table
from encounter_tui.engine.views.queries import Listed
from encounter_tui.ui.dialogs.editor import Editor
from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.look.text import Line, apart, block, cells, cut, fit, gap, marked, paragraphs, width_of
from encounter_tui.ui.pages.keys import footer, hint
from encounter_tui.ui.pages.page import Dialog, Page
from encounter_tui.ui.sheet.drawing import Drawing
from encounter_tui.ui.sheet.filling import Filling, split_number
from encounter_tui.ui.sheet.stops import Stop, sought, stops_of

_DIGITS = tuple("0123456789")
_ONWARD = ("enter", "space")
_HELP_LINES = 2
_FEW = 12
"""So many of the library's can be named before a letter is typed."""


class SheetScreen(Dialog):
    typing = True
    fills_screen = True

    def __init__(self, page: Page, title: str, filling: Filling, keep: Callable[[Table], object]) -> None:
        """`keep` takes the stat block if it has changed. While that is refused, the sheet stays open."""
        super().__init__(page)
        self.title = title
        self.filling = filling
        self._keep = keep
        self._stops = stops_of(filling.paper)
        self._editor = Editor()
        self._width, self._top, self._room = 80, 0, 20
        self._offer_ends: dict[int, int] = {}
        """The column at which each entry that is on offer under the sheet ends."""
        self._go(self._stops[bool(filling.name)])

    def _go(self, stop: Stop) -> None:
        self._here = stop
        self._editor.set("" if stop.box or stop.listing else self.filling.name)
        self._seeking = ""
        self._chosen: int | None = None
        self._match = 0
        self._came_from: Stop | None = None
        """The box that was just filled, which Backspace goes back to."""
        self._ran_on = False
        """The cursor came here by itself, after a number that might have needed an Enter."""

    # Keys

    def press(self, key: str) -> None:
        here = self._here
        if self._seeking and self._seek(key):
            return
        if key == "ctrl+s":
            self._settle()
            self._finish()
        elif key == "ctrl+u":
            self._undo()
        elif key in ("tab", "shift+tab", "pagedown", "pageup"):
            self._settle()
            self._turn(1 if key in ("tab", "pagedown") else -1)
        elif key in ("up", "down") and here.listing and self._editor.text:
            self._match = (self._match + (1 if key == "down" else -1)) % max(1, len(self._offers(here.listing)))
        elif key in ("up", "down") or (here.box and key in ("left", "right")):
            self._settle()
            self._step(key)
        elif here.box:
            self._in_box(here.box, key)
        elif here.listing:
            self._in_listing(here.listing, key)
        elif key == "enter":
            self._settle()
            self._onward()
        else:
            self._editor.press(key)

    def paste(self, text: str) -> None:
        if not self._here.box:
            self._chosen = None
            self._editor.insert(text)
        elif all(word.isascii() and word.isdecimal() for word in text.split()):
            for word in text.split():
                if self._here.box:
                    self._editor.set(word[:7])
                    self._settle()
                    self._onward(whole_row=False)
        else:
            raise Refusal("bad-value", "Only numbers can be pasted here. Close the sheet to paste a whole stat block.")

    def click(self, x: int, y: int) -> None:
        places = self._drawing().places
        if y > self._room:
            if y == self._room + 1 and (offers := [at for at, end in self._offer_ends.items() if x <= end]):
                self._match = offers[0]
                self.press("enter")
        elif near := [stop for stop in places if places[stop][1] == y - 1 + self._top]:
            self._settle()
            self._go(min(near, key=lambda stop: (places[stop][0] < x, abs(places[stop][0] - x))))

    def back(self) -> None:
        """Esc loses nothing: it enters what is half typed, and otherwise keeps the sheet and closes it."""
        if self._seeking:
            self._seeking = ""
            return
        try:
            entering = self._here.listing and self._editor.text.strip()
            self._settle()
            if entering:
                self.page.tell("That is entered. ctrl+u takes it back, and Esc closes the sheet.", "note")
            else:
                self._finish()
        except Refusal as refusal:
            self._ask_to_stay(refusal.message)

    def _ask_to_stay(self, why: str) -> None:
        def leave() -> None:
            del self.page.dialogs[self.page.dialogs.index(self) :]

        items = [Item("Go back and mend it", self.page.dialogs.pop), Item("Throw the changes away", leave)]
        self.page.open(Picker(self.page, "This sheet cannot be kept yet", items, lines=[why]))

    def _finish(self) -> None:
        if self.filling.changed:
            if not self.filling.name:
                self._go(self._stops[0])
            self._keep(self.filling.result())
            if lacks := self.filling.lacks():
                self.page.tell(f"{self.page.notice.text} {lacks}" if self.page.notice else lacks, "warn")
        with suppress(ValueError):  # keeping it may have closed it
            self.page.dialogs.remove(self)

    def _undo(self) -> None:
        here, before = self._here, self.filling.table
        if self._editor.text and (here.box or here.listing or self._editor.text != self.filling.name):
            self._go(here)
            return
        values = [stop.box and self.filling.value(stop.box) for stop in self._stops]
        if not self.filling.undo():
            raise Refusal("no-change", "There is nothing to undo.")
        boxes = zip(self._stops, values, strict=True)
        changed = [stop for stop, was in boxes if stop.box and self.filling.value(stop.box) != was]
        changed += [stop for stop in self._stops if (it := stop.listing) and self._differs(before, it)]
        self._go(changed[0] if changed else self._stops[0])

    def _differs(self, table: Table, listing: Listing) -> bool:
        return any(table.get(key) != self.filling.table.get(key) for key in (listing.key, listing.own))

    def _settle(self) -> None:
        """Enters whatever is typed at the cursor. If that is refused, it stays there to be mended."""
        here, text = self._here, self._editor.text.strip()
        if here.box and text:
            self.filling.put(here.box, float(text) if "." in text else int(text))
        elif here.listing and text:
            offers = self._offers(here.listing)
            self.filling.enter(here.listing, text, offers[self._match] if offers else None)
        elif not (here.box or here.listing):
            self.filling.rename(text)
        self._go(here)

    # Moving

    def _onward(self, *, whole_row: bool = True) -> None:
        """Past the last list, the sheet is done."""
        here = self._here
        later = self._stops[self._stops.index(here) + 1 :]
        usual = (stop for stop in later if not stop.aside or (here.aside and stop.part == here.part))
        if stop := next((stop for stop in usual if stop.begins_row or not whole_row), None):
            self._go(stop)
        else:
            self._finish()

    def _turn(self, by: int) -> None:
        firsts = list({stop.part: stop for stop in reversed(self._stops)}.values())[::-1]
        at = [stop.part for stop in firsts].index(self._here.part)
        self._go(firsts[(at + by) % len(firsts)])

    def _step(self, key: str) -> None:
        places = self._drawing().places
        x, y = places[self._here]
        by = 1 if key in ("down", "right") else -1
        if key in ("left", "right"):
            ways = {stop: (abs(b - y), abs(a - x)) for stop, (a, b) in places.items() if (a - x) * by > 0 and b == y}
        else:
            ways = {stop: (abs(b - y), abs(a - x)) for stop, (a, b) in places.items() if (b - y) * by > 0}
        if ways:
            self._go(min(ways, key=ways.__getitem__))

    def _seek(self, key: str) -> bool:
        """Whether the key went to finding a row by its name."""
        if key == "backspace" or (len(key) == 1 and key.isalpha()):
            letters = self._seeking[:-1] if key == "backspace" else self._seeking + key
            self._go(sought(self._stops, letters) or self._here)
            self._seeking = letters
            return True
        if key == "space":  # as in Animal Handling
            return True
        letters, self._seeking = self._seeking, ""
        if not sought(self._stops, letters) and key in _DIGITS:
            self._seeking = letters  # the number was meant for another box
            return True
        return key == "enter"

    # A box

    def _in_box(self, box: Box, key: str) -> None:
        here, text = self._here, self._editor.text
        if key in _DIGITS or (key == "." and box.fraction and text.isdecimal()):
            self._editor.set(text := (text + key)[:8])
            if not box.fraction and (int(text) * 10 > box.usual or not int(text)):
                self._fill()
                self._ran_on = box.usual > 9
        elif key == "enter" and self._ran_on and not text:
            self._ran_on = False  # it ends the number that was just typed, and must not skip the next box
        elif key in _ONWARD and text:
            self._fill()
        elif key in _ONWARD:
            self._onward()
        elif key == "backspace" and text:
            self._editor.set(text[:-1])
        elif key == "backspace" and self._came_from:
            self._undo_box(self._came_from)
        elif key in ("backspace", "delete"):
            self._undo_box(here)
        elif key in ("+", "=", "-"):
            self._settle()
            shown = self.filling.value(box)
            if shown is None and here.row and len(here.row.boxes) == 1:
                shown = self.filling.figures.get(here.row.figure)
            with suppress(ValueError):  # it is no plain number
                number = float(shown or 0) + (-1 if key == "-" else 1)
                self.filling.put(box, int(number) if number.is_integer() else number)
        elif len(key) == 1 and key.isalpha():
            self._settle()
            self._seek(key)

    def _fill(self) -> None:
        here = self._here
        try:
            self._settle()
        finally:
            self._editor.set("")  # a number that is refused is typed afresh
        self._onward(whole_row=False)
        self._came_from = here

    def _undo_box(self, stop: Stop) -> None:
        assert stop.box
        self.filling.put(stop.box, None)
        self._go(stop)

    # A list

    def _offers(self, listing: Listing) -> list[Listed | None]:
        """None stands for the text as it was typed. A near name comes after it, so that Enter never guesses."""
        found, near = self.filling.matches(listing, self._editor.text), self.filling.nearest(listing, self._editor.text)
        return [*found, None, near] if near else [*found, *([None] if listing.own else [])]

    def _in_listing(self, listing: Listing, key: str) -> None:
        entries, typed = self.filling.entries(listing), self._editor.text.strip()
        at = len(entries) if self._chosen is None else self._chosen
        if key == "enter" or (key == "," and typed and not listing.choices):
            self._settle()
            if not typed or listing.single:
                self._onward()
        elif self._editor.text or (len(key) == 1 and not (key in "+=-" and at < len(entries))):
            self._chosen, self._match, self._came_from = None, 0, None
            self._editor.press(key)
        elif key == "backspace" and self._came_from:
            self._undo_box(self._came_from)
        elif key in ("backspace", "delete") and at < len(entries):
            self.filling.remove(entries[at])
            self._chosen = None
            self.page.tell(f"Took out {entries[at].text}. ctrl+u brings it back.", "note")
        elif key in ("left", "backspace") and entries:
            self._chosen = max(0, at - 1)
        elif key == "right":
            self._chosen = at + 1 if at + 1 < len(entries) else None
        elif key in ("+", "=", "-"):
            name, number = split_number(entries[at].text)
            choice = next((each for each in listing.choices if each.name.casefold() == name.casefold()), None)
            if listing.rated or (choice and choice.ranks and entries[at].key == listing.key):
                self.filling.enter(listing, f"{name} {max(1, (number or 1) + (-1 if key == '-' else 1))}", choice)

    # Drawing

    def hints(self) -> list[Line]:
        ending = [hint("ctrl+u", "undo"), hint("esc", "done")]
        if self._here.box:
            return [hint("0-9", "fill"), hint("enter", "skip"), hint("a-z", "find"), hint("tab", "next part"), *ending]
        if self._here.listing and self._editor.text:
            return [hint("enter", "add"), hint("↑↓", "another"), hint("ctrl+u", "clear")]
        if self._chosen is not None:
            return [hint("←→", "choose"), hint("backspace", "take out"), hint("+ -", "rank"), *ending]
        onward = hint("enter", "done" if self._here is self._stops[-1] else "go on")
        return [hint("type", "a name"), onward, *([hint("←", "mend one")] if self._here.listing else []), *ending]

    def _drawing(self) -> Drawing:
        return Drawing(self.filling, self._stops, self._here, self._editor, self._chosen, self._width)

    def draw(self, width: int, height: int) -> list[Line]:
        self._width, self.corner, self._offer_ends = width, (0, 0), {}
        drawing, inner = self._drawing(), max(1, width - 2)
        said = (self.page.notice_lines(inner) or self._help(inner))[: max(1, height // 6)]
        self._room = room = max(1, height - 2 - max(len(said), _HELP_LINES))
        at = drawing.places[self._here][1]
        self._top = max(0, at - room + 1, min(self._top, at, len(drawing.lines) - room))
        below = len(drawing.lines) - self._top - room
        more = [(f"↓ {below} more ", "dim")] if below > 0 else []
        header = marked(apart([gap(1), *paragraphs([self.title], "strong", 200)[0]], more, width), "bar")
        body = block(drawing.lines[self._top :], width, room)
        foot = block([[gap(1), *line] for line in said], width, max(0, height - 2 - room))
        return [header, *body, *foot, footer(self.hints(), width)][-height:]

    def _help(self, width: int) -> list[Line]:
        here = self._here
        if self._seeking:
            found = sought(self._stops, self._seeking)
            then = "Nothing is called that." if not found else "Enter stays here." if found.listing else "Now a number."
            return [[(f"Find: {self._seeking}  ", "strong"), (then, "dim" if found else "bad")]]
        if here.listing and self._editor.text.strip():
            return self._offered(here.listing, width)
        if self.filling.problem:
            return paragraphs([f"✗ {self.filling.problem}"], "bad", width, hang=2)
        if here.listing:
            ranked = " A rank goes after it." * any(each.ranks for each in here.listing.choices)
            names = [each.name for each in here.listing.choices]
            few = "" if here.listing.own and len(names) > _FEW else f": {listed(names, 'or')}"
            about = f"{f'A few letters of its name{few}.{ranked}' * bool(names)} {here.listing.about}"
            return paragraphs([about.strip()], "dim", width)
        worked_out = here.row and len(here.row.boxes) == 1 and here.row.figure
        about = (here.box.about if here.box else "") or "It is worked out while the box is empty." * bool(worked_out)
        return paragraphs([about], "dim", width)

    def _offered(self, listing: Listing, width: int) -> list[Line]:
        offers = self._offers(listing)
        if not offers:
            return [[("The library has nothing of that name.", "bad")], [(listing.about, "dim")]]
        names = [each.name if each else "as typed" for each in offers]
        first = 0
        while first < self._match and sum(cells(name) + 4 for name in names[first : self._match + 1]) > width:
            first += 1
        line: Line = []
        for at, name in list(enumerate(names))[first:]:
            line += [(f"▶ {name}", "key selected") if at == self._match else (f"  {name}", "plain"), gap(1)]
            self._offer_ends[at] = width_of(line)
        stranger = offers[0] is None and listing.choices and "," not in self._editor.text
        if stranger:
            line.append((" The library has no such name." + " ↓ takes the nearest." * (len(offers) > 1), "warn"))
        about = choice.about if (choice := offers[self._match]) else (stranger and listing.stranger) or listing.about
        return [cut(line, width), fit(paragraphs([about], "note", 4000)[0], width)]
