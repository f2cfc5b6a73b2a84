"""The play that the search expects after an action."""

from wasserspiele.games.entengruetze.kernel.layout import NONE, PLAYERS, SEATS, WEAKER, WINNER, Numbers, at, copy
from wasserspiele.games.entengruetze.kernel.play import CHANCE, actor, apply, legal_actions
from wasserspiele.games.entengruetze.player.network import Network
from wasserspiele.games.entengruetze.player.one_ply import Scratch, one_ply_move
from wasserspiele.games.entengruetze.player.tree import ACTION, COUNT, FIRST, Tree, best_child
from wasserspiele.search.jit import jit
from wasserspiele.search.rng import Rng, below

ROUNDS = 5
LONGEST_LINE = ROUNDS * SEATS * 4
"""A move has up to four actions: a step, a drive and two rolls."""


@jit
def write_line(tree: Tree, net: Network, scratch: Scratch, node: int, rng: Rng, actions: Numbers) -> int:
    """Write the line that starts with one of the root's children, and return its length. It ends with a whole move.

    Beyond the tree each seat looks one move ahead. Food lands on any one of its fields.
    """
    links = tree.links
    pond = tree.pond
    copy(tree.root, pond)
    count = 0
    moves_left = ROUNDS * at(pond, PLAYERS)
    action = int(links[node, ACTION])
    while True:
        rolled = actor(pond) == CHANCE
        apply(pond, action)
        actions[count] = action
        count += 1
        moves_left -= not rolled and at(pond, WEAKER) == NONE
        if moves_left == 0 or at(pond, WINNER) != NONE:
            return count
        if links[node, COUNT] > 0:
            node = int(links[node, FIRST]) if actor(pond) == CHANCE else best_child(tree, node)
            action = int(links[node, ACTION])
        elif actor(pond) == CHANCE:
            action = scratch.actions[below(rng, legal_actions(pond, scratch.actions))]
        else:
            action = one_ply_move(net, scratch, pond)
