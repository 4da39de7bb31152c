"""Colours. They are the terminal's own, so they suit its theme, and none carries meaning alone."""

from prompt_toolkit.styles import Style

STYLE = Style.from_dict(
    {
        "heading": "bold",
        "doom": "bold ansired",
        "question": "bold",
        "name": "bold",
        "quiet": "dim",
        "aside": "italic",
        "own": "italic",
        "key": "bold ansimagenta",
        "dice": "",
        "gain": "ansigreen",
        "loss": "ansired",
        "error": "ansired",
        "thread": "ansimagenta",
        "struck": "strike dim",
        "plains": "dim",
        "hills": "ansiyellow",
        "forest": "ansigreen",
        "river": "ansicyan",
        "sea": "ansicyan",
        "marsh": "ansigreen dim",
        "mountains": "",
        "bottom-toolbar": "reverse",
        "completion-menu": "bg:default fg:default reverse",
        "completion-menu.completion.current": "bg:default fg:default noreverse bold",
        "completion-menu.meta.completion": "bg:default fg:default reverse",
        "completion-menu.meta.completion.current": "bg:default fg:default noreverse",
    }
)
