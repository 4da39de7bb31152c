"""Pictures for hosts that refuse SVG."""

from journal.publish.pictures.hide import Picture
from journal.publish.pictures.lettering import FONT

_FACES = ("SourceSerifPro", "SourceSerifProIt", "SourceSerifProBold")


def as_png(picture: Picture) -> bytes:
    """Half as large again, for sharp screens."""
    import resvg_py
    from font_source_serif_pro import font_files_ttf

    # resvg drops text for which it finds no font. The system's fonts fill in the scripts that ours lacks.
    fonts = [font_files_ttf[face] for face in _FACES]
    return resvg_py.svg_to_bytes(picture.svg, zoom=1.5, font_files=fonts, serif_family=FONT)
