"""What a player can ask of an export."""

from pathlib import Path
from typing import NamedTuple


class Options(NamedTuple):
    sitting: int | None = None
    dice: bool = False
    own_words: bool = False
    png: bool = False
    template: Path | None = None
