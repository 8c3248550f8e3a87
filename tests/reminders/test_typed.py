from datetime import UTC, datetime, time

import pytest

from bot.battle import Preferences
from bot.reminders import typed
from bot.reminders.schedule import earliest
from bot.rules.core import Refusal


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("90m", 5400), ("24H", 86400), ("2 days", 172800), ("1h 30min", 5400), ("1,5 hours", 5400), ("Off", None)],
)
def test_intervals(text, seconds):
    assert typed.interval(text) == seconds


@pytest.mark.parametrize("text", ["22:00-08:00", "22 – 8", "10pm to 8am", "2200-0800", "22.00-8.00"])
def test_quiet_hours(text):
    assert typed.quiet_hours(text) == (time(22), time(8))


def test_zones_and_holidays():
    assert typed.timezone("new york") == typed.timezone("america/New_York") == "America/New_York"
    assert typed.holiday("2027-01-10", typed.timezone("UTC+2"), at("2027-01-01")) == at("2027-01-10 22:00")
    assert typed.holiday("2027-01-10", "Asia/Tokyo", at("2027-01-01")) == at("2027-01-10 15:00")


@pytest.mark.parametrize(
    ("read", "text"),
    [
        *((typed.interval, text) for text in ("24", "0m", "5 months", "999d", "-1h")),
        *((typed.quiet_hours, text) for text in ("night", "10-11pm", "25:00-08:00", "8-8", "22:61-08:00", "13pm-2am")),
        *((typed.timezone, text) for text in ("Mars", "GMT+20", "../etc/passwd")),
        *(
            (lambda text: typed.holiday(text, "UTC", at("2027-01-01")), text)
            for text in ("01/02/2027", "2020-01-01", "9999-12-31")
        ),
    ],
)
def test_what_is_unclear_is_refused(read, text):
    with pytest.raises(Refusal):
        read(text)


@pytest.mark.parametrize(
    ("quiet", "due", "sent"),
    [
        ("22:00-08:00", "2027-03-28 01:30", "2027-03-28 07:00"),
        ("22:00-08:00", "2027-10-30 22:00", "2027-10-31 08:00"),
        ("22:00-01:30", "2027-03-27 23:00", "2027-03-28 01:00"),  # 01:30 does not exist that night
        ("09:00-17:00", "2027-07-01 16:00", "2027-07-01 16:00"),
        ("09:00-17:00", "2027-07-01 08:00", "2027-07-01 16:00"),
    ],
)
def test_quiet_hours_follow_the_local_clock(quiet, due, sent):
    assert earliest(Preferences(timezone="Europe/London", quiet=typed.quiet_hours(quiet)), at(due)) == at(sent)


def test_a_holiday_that_ends_in_quiet_hours_waits_for_both():
    preferences = Preferences(quiet=typed.quiet_hours("22-8"), away=at("2027-01-10 00:00"))
    assert earliest(preferences, at("2027-01-02 12:00")) == at("2027-01-10 08:00")
