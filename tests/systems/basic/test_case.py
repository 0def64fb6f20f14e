from tests.playing import play_case


def test_the_case():
    play_case("basic")
