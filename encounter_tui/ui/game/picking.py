"""From a choice, through its pick lists, to a whole command."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.guide import Guide, Prompt
from encounter_tui.engine.views.pieces import Split, Ticks
from encounter_tui.engine.views.questions import Choice
from encounter_tui.table.offers.picking import ONLY_FRIENDS, Trail, is_ruling, lead
from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.game.play import Play

_FIGURE = re.compile(r".?[0-9]")


class _Friends(Picker):
    """Targets who are all on the attacker's side. Enter takes none until another key has been pressed."""

    _meant = False

    def press(self, key: str) -> None:
        if key == "enter" and not self._meant:
            self.page.warn(f"{ONLY_FRIENDS} To attack a friend, pick one by number or with the arrows.")
        else:
            self._meant = True
            super().press(key)


class Picking:
    """One run of pick lists. It answers the moment at which it began, and no later one."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._page = play.page
        self._moment = play.sight.moment
        self._ruling = False

    def take(self, choice: Choice, trail: Trail = ()) -> None:
        self._ruling = self._ruling or is_ruling(choice)
        if choice.blocked:
            self._page.warn(choice.blocked)
        elif choice.first:
            if self._play.submit(choice.first, self._moment):
                Picking(self._play).take(choice.but(first=""), trail)
        elif choice.options:
            self.offer(choice.label, choice.options)
        elif isinstance(form := choice.form, Split):
            from encounter_tui.ui.game.answering.splitting import Splitting

            self._page.open(Splitting(self._play, form, choice.line, self._moment))
        elif isinstance(form, Ticks):
            from encounter_tui.ui.game.answering.ticking import Ticking

            self._page.open(Ticking(self._page, form, self._run))
        elif choice.asks:
            self._ask(choice.line, trail)
        else:
            self._run(choice.line)

    def offer(self, title: str, choices: Sequence[Choice]) -> None:
        self._page.open(Picker(self._page, title, [self.item(choice) for choice in choices]))

    def item(self, choice: Choice, group: str = "", trail: Trail = ()) -> Item:
        forced = choice.but(line=f"force {choice.line}", blocked="")
        return Item(
            choice.label,
            partial(self.take, choice, trail),
            detail=choice.detail,
            key=choice.key if group else "",
            group=group,
            blocked=choice.blocked,
            overrule=partial(self.take, forced, trail) if choice.forceable else None,
        )

    def _run(self, line: str) -> None:
        self._play.submit(line, self._moment)

    def _ask(self, line: str, trail: Trail) -> None:
        try:
            prompt, trail = lead(self._play.sight.guide, line, trail, ruling=self._ruling)
        except Refusal as refusal:
            self._page.warn(refusal.message, partial(self._ask, f"force {line}", trail) if refusal.forceable else None)
            return
        if isinstance(prompt, Choice):
            self.take(prompt, trail)
            return
        typed = (lambda answer: self._ask(Guide.typed(prompt, answer), (*trail, answer))) if prompt.stem else None
        items = [self.item(choice, trail=(*trail, choice.label)) for choice in prompt.choices]
        if prompt.stem:  # a choice is also found by what one would type for it
            pairs = zip(items, prompt.choices, strict=True)
            items = [replace(item, alias=_added(choice, prompt.stem)) for item, choice in pairs]
        if line == "add":
            items.append(Item("Paste a stat block", self._page.review, detail="or paste one here at once"))
        if prompt.joins and prompt.start is not None and len(items) > 1:
            picker = self._gathering(prompt, items, trail)
        else:
            picker = (_Friends if prompt.start is None else Picker)(self._page, prompt.title, items, typed=typed)
        picker.cursor = prompt.start or 0
        picker.worded = len(items) > 2 and not any(_FIGURE.match(item.label) for item in items)
        self._page.open(picker)

    def _gathering(self, prompt: Prompt, items: Sequence[Item], trail: Trail) -> Picker:
        from encounter_tui.ui.game.answering.gathering import Gathering

        def take(kept: list[Item]) -> None:
            names = ", ".join(filter(None, (_added(prompt.choices[items.index(each)], prompt.joins) for each in kept)))
            self._ask(f"{prompt.joins} {names}", (*trail, ", ".join(each.label for each in kept)))

        return Gathering(self._page, prompt.title, items, take)


def _added(choice: Choice, stem: str) -> str:
    """What a choice adds to the line so far."""
    return choice.line[len(stem) + 1 :] if choice.line.startswith(f"{stem} ") else ""
