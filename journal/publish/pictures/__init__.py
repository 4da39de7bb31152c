"""The town's three pictures, in ochre and charcoal on hide."""

from journal.publish.pictures.family_tree import draw_lineage
from journal.publish.pictures.hide import Picture
from journal.publish.pictures.land_map import draw_map
from journal.publish.pictures.png import as_png
from journal.publish.pictures.timeline import draw_timeline

__all__ = ["Picture", "as_png", "draw_lineage", "draw_map", "draw_timeline"]
