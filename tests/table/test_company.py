from encounter_tui.engine.edges.seats import Seat
from encounter_tui.table import company

ANA = Seat(name="ana", role="player", plays=("Amra",), remote=True)
BEN = Seat(name="Ben", role="player", plays=("Yasme", "Odo"), remote=True)


def test_a_process_has_many_guests_and_each_card_says_whom_they_play(tmp_path):
    save = tmp_path / "game.save"
    with company.seated(save, BEN), company.seated(save, ANA, guest=True):
        with company.seated(save, ANA, guest=True), company.seated(save, "kit", guest=True):
            assert company.seats(save) == [ANA, BEN, Seat(name="kit", role="spectator")]
            assert company.present(save) == ["ana", "kit"]
        assert company.seats(save) == [ANA, BEN]
    assert company.seats(save) == []
    assert not list(tmp_path.iterdir())
