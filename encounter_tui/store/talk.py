"""What the seats say to each other, and who they are. Both are outside the game's history."""

from collections.abc import Iterable, Iterator
from typing import Literal

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.edges.seats import Role, Seat
from encounter_tui.engine.names import fold
from encounter_tui.store.rows import Stamp
from encounter_tui.store.save import Save
from encounter_tui.store.saving.seals import TALK

Manner = Literal["say", "whisper", "handout", "undo", "peek"]
_SEATS = "seats"


class Party(Record):
    """One end of a remark."""

    name: str
    role: Role

    def sits_at(self, seat: Seat) -> bool:
        """Every GM's seat is the one GM, who may be at the machine tonight and connected tomorrow."""
        if "gm" in (self.role, seat.role):
            return self.role == seat.role
        return bool(seat.name) and fold(seat.name) == fold(self.name)


class Remark(Record):
    manner: Manner
    by: Party
    to: Party | None
    """None for everyone."""
    text: str
    stamp: Stamp

    def open_to(self, reader: Seat | None) -> bool:
        """With no reader, whether it is open to all."""
        return self.to is None or (reader is not None and (self.by.sits_at(reader) or self.to.sits_at(reader)))


def party(seat: Seat) -> Party:
    return Party(name=seat.name, role=seat.role)


def keep(save: Save, manner: Manner, by: Seat, to: Party | None, text: str) -> Remark:
    with save.writing():
        remark = Remark(manner=manner, by=party(by), to=to, text=text, stamp=save.stamp())
        save.set_down(TALK, remark)
    return remark


def heard(save: Save, reader: Seat | None) -> Iterator[Remark | None]:
    """What that seat may read, the latest first. None is one that is damaged, and so could be anyone's."""
    for remark in save.read_back(TALK, Remark):
        if remark is None:
            save.flawed.add(0)
        if remark is None or remark.open_to(reader):
            yield remark


def seats(save: Save) -> list[Party]:
    """Those that have been enrolled, each in its latest role."""
    latest_first = filter(None, save.read_back(_SEATS, Party))
    return list({fold(each.name): each for each in reversed(list(latest_first))}.values())


def enrol(save: Save, comers: Iterable[Seat]) -> None:
    """Lets them be whispered to, whether or not they are connected."""
    known = seats(save)
    if new := [each for each in map(party, comers) if each not in known]:
        with save.writing():
            for each in new:
                save.set_down(_SEATS, each)
