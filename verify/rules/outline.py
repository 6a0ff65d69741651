"""A fitted monotone tree as indented text."""

from collections.abc import Sequence
from typing import cast

from verify.rules.growth import Node
from verify.rules.proposals import Leaves


def outline(root: Node, features: Sequence[str], classes: Sequence[str], depth: float) -> str:
    """The cuts down to `depth`, and then the weighted sums that they name."""
    lines: list[str] = []
    sums: dict[Leaves, str] = {}
    # A node, a place in its proposed tree, the depth there, and the line that leads to it.
    stack = [(root, 0, 0, "")]
    while stack:
        node, i, level, heading = stack.pop()
        leaves = cast(Leaves, node.partition)
        if node.children and leaves.tree.children_left[i] < 0:
            stack.append((node.children[leaves.numbers[i]], 0, level, heading))
        elif not node.children:
            lines.append(f"{heading}class {classes[node.label]} (vote of {node.votes})")
        elif level >= depth:
            lines.append(f"{heading}...")
        else:
            lines.append(heading.rstrip())
            tree = leaves.tree
            if tree.feature[i] < len(features):
                name = features[tree.feature[i]]
            else:
                name = sums.setdefault(leaves, f"sum[{len(sums) + 1}]")
            for side, sign in ((tree.children_right, ">"), (tree.children_left, "<=")):
                cut = f"{'|  ' * level}{name} {sign} {tree.threshold[i]:.7g}: "
                stack.append((node, side[i], level + 1, cut))
    for leaves, name in sums.items():
        terms = (f"{w:+.4g} ({features[j]} {-centre:+.7g})" for j, w, centre in leaves.terms)
        lines.append(f"{name} = {' '.join(terms)}")
    return "\n".join(filter(None, lines))
