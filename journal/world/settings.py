"""What a player can set for one town."""

from typing import Literal, get_args

from msgspec import Struct

Theme = Literal["child_harm", "violence", "sickness", "hunger", "animal_harm"]
THEMES: tuple[Theme, ...] = get_args(Theme)


class Settings(Struct, frozen=True, kw_only=True):
    title: str = ""
    author: str = ""
    limits: tuple[Theme, ...] = ("child_harm",)  # the themes that are kept out
    players: tuple[str, ...] = ()  # a table of friends, oldest first
    dice: Literal["program", "real"] = "program"
    haven_die: Literal["haven", "haven-short"] = "haven"
    wilds_die: Literal["wilds", "wilds-d6"] = "wilds"
    cave_die: Literal["cave", "cave-d6"] = "cave"
    fight_die: Literal["fight", "fight-d12"] = "fight"
