"""The lineage as trees of households, which Graphviz spaces out. Everyone has a place of their own in exactly one."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from journal.world.people import Person
from journal.world.state import World

_GENERATION = 24  # years


@dataclass(eq=False)
class Household:
    head: Person
    mates: list[Person]  # the head's partners and fellow parents
    mentioned: set[str] = field(default_factory=set)  # members whose own place is in another household
    children: list["Household"] = field(default_factory=list)
    continues: bool = False  # its children are in a later part of the picture

    @property
    def members(self) -> list[Person]:
        """From top to bottom. A head with two mates stands between them."""
        half = len(self.mates) // 2
        return [*self.mates[:half], self.head, *self.mates[half:]]

    def generations(self) -> Iterator[list["Household"]]:
        generation = [self]
        while generation:
            yield generation
            generation = [child for household in generation for child in household.children]

    @property
    def depth(self) -> int:
        return sum(1 for _ in self.generations())


def _mates(world: World, person: Person) -> list[Person]:
    ids = person.partners + [id for child in person.children for id in world.people[child].parents]
    return [world.people[id] for id in dict.fromkeys(ids) if id != person.id]


def families(world: World) -> list[Household]:
    """The first household of each. Children hang from their first parent, and those without parents join a mate."""
    placed: set[str] = set()

    def settle(head: Person) -> Household:
        mates = _mates(world, head)
        mentioned = {mate.id for mate in mates if mate.parents or mate.id in placed}
        placed.update([head.id], (mate.id for mate in mates if mate.id not in mentioned))
        return Household(head, mates, mentioned)

    def marries_in(person: Person) -> bool:
        return any(mate.parents for mate in _mates(world, person))

    roots = []
    for person in sorted(world.people.values(), key=lambda one: (bool(one.parents), marries_in(one), one.born)):
        if person.id in placed:
            continue
        roots.append(settle(person))
        for generation in roots[-1].generations():
            for household in generation:
                own = {member.id for member in household.members} - household.mentioned
                children = [world.people[id] for member in household.members for id in member.children]
                for child in sorted(children, key=lambda child: child.born):
                    if child.parents[0] in own and child.id not in placed:
                        household.children.append(settle(child))
    return roots


def cut(roots: list[Household], columns: int) -> list[Household]:
    """Cuts off the generations that do not fit, and gives them back under a mention of their parents."""
    rest = []
    for root in roots:
        for generation in [*root.generations()][columns - 1 : columns]:
            for household in generation:
                if household.children:
                    rest.append(replace(household, mentioned={member.id for member in household.members}))
                    household.children, household.continues = [], True
    return rest


def arrange(
    roots: list[Household], columns: int, heights: dict[Household, float]
) -> dict[Household, tuple[int, float]]:
    """The column and top of each household. A family that began late starts further right."""
    import pygraphviz

    earliest = min(root.head.born for root in roots)
    column_of: dict[Household, int] = {}
    for root in roots:
        start = min((root.head.born - earliest) // _GENERATION, columns - root.depth)
        for column, generation in enumerate(root.generations(), start):
            column_of.update(dict.fromkeys(generation, column))
    node = {household: f"h{index}" for index, household in enumerate(column_of)}
    # Graphviz gets only numbered boxes: no player's text to misread, and no label to wake Fontconfig and its warnings.
    statements = [
        'rankdir=LR; nodesep=0.2; ordering=out; splines=none; node [shape=box, fixedsize=true, label="", height=0.01]',
        " -> ".join(f"c{column}" for column in range(columns)),
        *(f"{name} [height={heights[household] / 72:.3f}]" for household, name in node.items()),
        *(f"{{rank=same; c{column_of[root]}; {node[root]}}}" for root in roots),
        *(f"{name} -> {node[child]}" for household, name in node.items() for child in household.children),
    ]
    graph = pygraphviz.AGraph(string=f"digraph {{{'; '.join(statements)}}}")
    graph.layout("dot")
    tops = {
        one: -float(graph.get_node(name).attr["pos"].split(",")[1]) - heights[one] / 2 for one, name in node.items()
    }
    highest = min(tops.values())
    return {household: (column_of[household], top - highest) for household, top in tops.items()}
