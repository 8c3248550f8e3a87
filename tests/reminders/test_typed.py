from datetime import UTC, datetime, time

import pytest

from bot.battle import Preferences
from bot.battle.server import zone_info
from bot.practice import script
from bot.reminders import typed, zones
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
    assert zones.read_zone("new york") == zones.read_zone("america/New_York") == "America/New_York"
    assert typed.holiday("2027-01-10", zones.read_zone("UTC+2"), at("2027-01-01")) == at("2027-01-10 22:00")
    assert typed.holiday("2027-01-10", "Asia/Tokyo", at("2027-01-01")) == at("2027-01-10 15:00")


@pytest.mark.parametrize(
    ("read", "text"),
    [
        *((typed.interval, text) for text in ("24", "0m", "5 months", "999d", "-1h")),
        *((typed.quiet_hours, text) for text in ("night", "25:00-08:00", "8-8", "22:61-08:00", "13pm-2am")),
        *((zones.read_zone, text) for text in ("Mars", "GMT+20", "../etc/passwd")),
        *(
            (lambda text: typed.holiday(text, "UTC", at("2027-01-01")), text)
            for text in ("01/02/2027", "2020-01-01", "9999-12-31")
        ),
    ],
)
def test_what_is_unclear_is_refused(read, text):
    advice = {"interval": "Give a time", "quiet_hours": "such as 22:00|am or pm", "<lambda>": "how long you are away"}
    with pytest.raises(Refusal, match=advice.get(read.__name__, "time zone|hours from UTC")):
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


@pytest.mark.parametrize(
    ("text", "minutes"),
    [("an hour", 60), ("half an hour", 30), ("Two days", 2880), ("forty-five minutes", 45), ("twenty mins", 20),
     ("1 day and 2 hours", 1560), ("1 day, 2 hrs", 1560), ("a day and a half", 2160), ("one and a half hours", 90),
     ("30m 1h", 90), ("1h30", 90), ("1 wk", 10080), ("a fortnight", 20160), ("120 seconds", 2), ("1.5H", 90)],
)  # fmt: skip
def test_a_reminder_and_a_script_read_a_duration_alike(text, minutes):
    assert typed.interval(text) == script.parse(f"wait {text}").seconds == 60 * minutes


@pytest.mark.parametrize("text", ["1:30", "1 30m", "1,000 minutes", "1.440m", "a month", "2 days ago", "two", "1h and"])
def test_an_unclear_duration_is_refused(text):
    with pytest.raises(Refusal, match="Give a time"):
        typed.interval(text)


@pytest.mark.parametrize("text", ["11-7", "9pm-12", "12-8", "11:30-7:00", "10-6am", "9pm-11", "10-11pm"])
def test_quiet_hours_that_may_lack_a_pm_are_refused(text):
    with pytest.raises(Refusal, match="morning or evening"):
        typed.quiet_hours(text)


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [("11:00-07:00", 11, 7), ("9-17", 9, 17), ("1-7", 1, 7), ("10pm-8", 22, 8), ("9 p.m. until midnight", 21, 0)],
)
def test_quiet_hours_that_read_one_way(text, start, end):
    assert typed.quiet_hours(text) == (time(start), time(end))


@pytest.mark.parametrize(
    ("text", "winter", "summer"),
    [("GMT", 0, 0), ("est", -5, -4), ("CET", 1, 2), ("Pacific Time", -8, -7), ("-5", -5, -5), ("UTC+13", 13, 13),
     ("GMT +5:30", 5.5, 5.5), ("+5.75", 5.75, 5.75), ("UTC−0330", -3.5, -3.5), ("+0100", 1, 1),
     ("Central European Summer Time", 1, 2), ("England", 0, 1), ("E.S.T.", -5, -4), ("UTC+5h30", 5.5, 5.5),
     ("UTC+5.45", 5.75, 5.75)],
)  # fmt: skip
def test_short_names_and_offsets(text, winter, summer):
    zone = zones.read_zone(text)
    offsets = [datetime(2027, month, 1, tzinfo=zone_info(zone)).utcoffset() for month in (1, 7)]
    assert [offset.total_seconds() / 3600 for offset in offsets] == [winter, summer]
    assert zones.read_zone(zones.zone_name(zone)) == zone


@pytest.mark.parametrize(("text", "cause"), [("IST", "Asia/Kolkata, Europe/Dublin"), ("5", "sign"), ("-13", "-12 to")])
def test_a_zone_that_could_be_several_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        zones.read_zone(text)


def test_quiet_hours_at_half_an_hour_from_utc():
    preferences = Preferences(timezone=zones.read_zone("+5:30"), quiet=typed.quiet_hours("22-8"))
    assert earliest(preferences, at("2027-01-01 20:00")) == at("2027-01-02 02:30")


@pytest.mark.parametrize(
    ("text", "advice"),
    [("Germany", r"”\. Give a large city"), ("Mumbai", r"”\. Give a large city"), ("Londn", r"mean Europe/London\?"),
     ("East", r"mean Brazil/East\? Give"), ("EST (UTC-5)", "^Give the hours from UTC")],
)  # fmt: skip
def test_advice_on_an_unknown_zone_does_not_mislead(text, advice):
    with pytest.raises(Refusal, match=advice):
        zones.read_zone(text)


@pytest.mark.parametrize(
    ("text", "minutes"),
    [("90 mins.", 90), (".5h", 30), ("a half-hour", 30), ("every 2 h", 120)],
)
def test_more_ways_to_give_an_interval(text, minutes):
    assert typed.interval(text) == 60 * minutes
