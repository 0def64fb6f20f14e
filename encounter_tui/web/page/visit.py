"""One seat's page: what it shows, and what each tap does."""

import json

import msgspec

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.guide import Guide, Prompt
from encounter_tui.engine.names import fold, quoted
from encounter_tui.store import crashes
from encounter_tui.table import absence, talk
from encounter_tui.table.offers.offering import Offering
from encounter_tui.table.offers.picking import ONLY_FRIENDS, lead
from encounter_tui.table.table import Table
from encounter_tui.web.page import showing, taps
from encounter_tui.web.page.showing import Json
from encounter_tui.web.page.wording import for_a_thumb

_REMEMBERED = 64
_MISSED = 200
_STALE = "The game moved on before that arrived, so it was not applied. Look again."


class Visit:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._done: dict[str, Json] = {}
        """The replies to the latest taps that changed something, by id."""
        self._away = True

    def leave(self) -> None:
        absence.leave(self.table.save, self.table.seat)
        self._away = True

    def view(self) -> Json:
        return showing.view(self.table)

    def export(self) -> str:
        return self.table.markdown(players=self.table.viewer.gm)

    def answer(self, request: Json) -> Json:
        """A reply has `done` if a command was carried out, and `refused` with the reason if one was not."""
        try:
            tap = msgspec.convert(request, taps.AnyTap)
        except msgspec.ValidationError as error:
            return {"refused": f"The page sent something that cannot be read: {error}. Reload it."}
        if tap.id in self._done:
            return self._done[tap.id]
        try:
            reply = self._reply(tap)
        except Refusal as refusal:
            return self._refused(refusal)
        except Exception as error:
            crashes.report(error)
            return {"refused": "Something went wrong. Tell the GM."}
        if tap.id and reply.get("done"):
            self._done = dict([*self._done.items(), (tap.id, reply)][-_REMEMBERED:])
        return reply

    def _reply(self, tap: taps.AnyTap) -> Json:
        table = self.table
        match tap:
            case taps.Take():
                return self._take(tap)
            case taps.Say():
                return self._run(f"whisper {quoted(tap.to)} {tap.text}" if tap.to else f"say {tap.text}", None)
            case taps.Undo():
                # The table takes each view as seen once it is made, but a phone may not have had it.
                if [text for _, text in showing.story(table)["story"]][-1:] != [tap.last]:
                    raise Refusal("stale", _STALE)
                return self._run("undo", tap.moment)
            case taps.Odds():
                return {"odds": list(self._guide(tap.moment).odds())}
            case taps.Sheet():
                true = {shown: id for id, shown in table.ids().items()}
                return {"sheet": showing.lean(table.sheet(true.get(tap.who, "")), {})}
            case taps.Missed():
                away, self._away = self._away, False
                return {"missed": showing.told(absence.missed(table.save, table.seat)[-_MISSED:] if away else [])}
            case taps.Story():
                return showing.story(table, tap.most)
            case taps.Menu():
                return {"menu": showing.menu(Offering(table)), "moment": table.moment}
            case taps.Seats():
                return {"seats": [name for name in talk.addressees(table.save) if fold(name) != fold(table.seat.name)]}

    def _guide(self, moment: str) -> Guide:
        if moment != self.table.moment:
            raise Refusal("stale", _STALE)
        return self.table.guide()

    def _take(self, tap: taps.Take) -> Json:
        line, moment, trail, asks = tap.line, tap.moment, tap.trail, tap.asks
        if tap.first:
            self._run(tap.first, moment)
            moment = self.table.moment
        if tap.typed is not None:
            prompt = Prompt(title="", choices=(), stem=line, verbatim=tap.verbatim)
            line, trail = Guide.typed(prompt, tap.typed), (*trail, tap.typed)
        while asks:
            guide = self._guide(moment)
            led, trail = lead(guide, line, trail, ruling=tap.ruling)
            where = {"moment": moment, "trail": list(trail)}
            if isinstance(led, Prompt):
                return {"list": _listed(guide, led), **where}
            if led.form or led.options or led.first:
                return {"choice": showing.button(guide, led), **where}
            line, asks = led.line, led.asks
        return self._run(line, moment)

    def _run(self, line: str, moment: str | None) -> Json:
        answer = self.table.submit(line, question=moment, onward=True)
        if answer.state is not None:
            return {"done": 1, "log": [json.dumps(answer.state, indent=1, ensure_ascii=False)]}
        return {"done": 1, "log": list(answer.log), "recorded": answer.recorded}

    def _refused(self, refusal: Refusal) -> Json:
        # A game that cannot be read has no guide, and its refusal names no command.
        message = for_a_thumb(self.table.guide(), refusal.message) if "`" in refusal.message else refusal.message
        return {"refused": message, "code": refusal.code, "forceable": refusal.forceable}


def _listed(guide: Guide, prompt: Prompt) -> Json:
    return {
        "title": prompt.title,
        "choices": showing.buttons(guide, prompt.choices),
        "start": prompt.start,
        "warning": ONLY_FRIENDS if prompt.start is None else "",
        "stem": prompt.stem,
        "verbatim": prompt.verbatim,
    }
