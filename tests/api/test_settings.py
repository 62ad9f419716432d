import pytest

from pbm.api import SettingError, as_duration, as_flag, as_weekdays, as_whole


@pytest.mark.parametrize(
    ("read", "typed", "meant"),
    [
        (as_duration, "24h", 86400),
        (as_duration, "1 day and 30 mins", 88200),
        (as_duration, "1.5 Hours", 5400),
        (as_weekdays, "Sundays and Wed.", [2, 6]),
        (as_weekdays, ["Tues", "thurs"], [1, 3]),
        (as_flag, "Yes", True),
        (as_whole(1, 9), "3", 3),
    ],
)
def test_a_value_with_one_meaning_is_read(read, typed, meant):
    assert read(typed) == meant


@pytest.mark.parametrize(
    ("read", "typed"),
    [
        (as_duration, 24),
        (as_duration, "2 months"),
        (as_duration, "0h"),
        (as_weekdays, "S"),
        (as_weekdays, []),
        (as_flag, "maybe"),
        (as_whole(1, 9), 10),
    ],
)
def test_any_other_is_refused_with_what_to_write(read, typed):
    with pytest.raises(SettingError, match="Write"):
        read(typed)
