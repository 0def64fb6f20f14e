import pytest

from encounter_tui.procedures.attitude.success import chance, chance_to_beat, outcome


@pytest.mark.parametrize(
    ("total", "target", "said"),
    [
        (10, 10, "success by 0"),
        (11, 10, "failure by 1"),
        (3, 1, "critical success by 0"),
        (4, 10, "critical success by 6"),
        (5, 14, "success by 9"),
        (5, 15, "critical success by 10"),
        (6, 15, "success by 9"),
        (6, 16, "critical success by 10"),
        (7, 20, "success by 13"),
        (16, 16, "success by 0"),
        (17, 15, "critical failure by 2"),
        (17, 16, "failure by 1"),
        (17, 20, "failure by 1"),
        (18, 20, "critical failure by 1"),
        (14, 5, "failure by 9"),
        (15, 5, "critical failure by 10"),
    ],
)
def test_each_side_of_each_threshold(total, target, said):
    assert str(outcome(total, target)) == said


def test_chances_are_exact():
    assert chance(lambda total: total <= 10) == "50.0%"
    assert chance(lambda total: total <= 4) == "1.9%"  # 4 ways in 216
    assert chance_to_beat(10, 10) == "45.4%"  # half of what is left after 4,332 ties in 46,656
