"""The town's calendar: days counted from the first day of spring in year 1."""

from typing import Literal, get_args

Season = Literal["spring", "summer", "autumn", "winter"]
SEASONS: tuple[Season, ...] = get_args(Season)
SEASON = 90
YEAR = 360
DAYS_IN = {"days": 1, "weeks": 7, "months": 30, "seasons": SEASON, "years": YEAR}


def first_day(year: int) -> int:
    return (year - 1) * YEAR


def year_of(day: int) -> int:
    return day // YEAR + 1


def season_of(day: int) -> Season:
    return SEASONS[day % YEAR // SEASON]


def days_until(season: Season, day: int) -> int:
    """Zero when it is that season already."""
    return 0 if season_of(day) == season else (SEASONS.index(season) * SEASON - day) % YEAR


def date_in_words(day: int) -> str:
    return f"{season_of(day).capitalize()}, year {year_of(day)}"


def year_in_words(year: int) -> str:
    """Year 0 is the one before the founding."""
    if year > 0:
        return str(year)
    return f"{1 - year} year{'s' if year else ''} before the founding"
