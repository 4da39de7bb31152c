"""Three Dooms Journal: the story of a stone-age town, played at a terminal."""
