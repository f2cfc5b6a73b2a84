"""Gradient descent for the network and the policy."""

from wasserspiele.games.entengruetze.kernel import layout
from wasserspiele.games.entengruetze.kernel.layout import COLOURS, NONE, Numbers, animal_of, at
from wasserspiele.games.entengruetze.kernel.play import missing_food
from wasserspiele.games.entengruetze.player import network
from wasserspiele.games.entengruetze.player.features import PER_ANIMAL, PER_SEAT, SEAT_LINES
from wasserspiele.games.entengruetze.player.leaves import Scratch
from wasserspiele.games.entengruetze.player.network import Chances, Network, evaluate, lead
from wasserspiele.games.entengruetze.player.policy import FIRST_LAYER, list_terms, rank
from wasserspiele.games.entengruetze.player.self_play import Lessons, Ponds
from wasserspiele.search.jit import inline, jit
from wasserspiele.search.lanes import WIDTH, Lanes, add_to_row, broadcast, load, plus_row, store, total, where_above

DENSE_RATE = 0.25
"""Weights that every pond touches learn this much more slowly than the features' rows."""


@jit
def learn_chances(net: Network, ponds: Ponds, targets: Chances, order: Numbers, rate: float, chances: Chances) -> float:
    """One step of gradient descent on the cross-entropy for each pond in `order`. Return the mean squared error."""
    weights, activations, features = net
    zeros = broadcast(0)
    squared = 0.0
    for index in order:
        players = at(ponds[index], layout.PLAYERS)
        evaluate(net, ponds[index], chances)
        from_rivals = zeros
        for seat in range(players):
            error = targets[index, seat] - chances[seat]
            squared += error * error
            hidden = load(activations, network.HIDDEN + seat)
            gradient = where_above(hidden, zeros, load(weights, network.OUTPUT) * broadcast(rate * error))
            add_to_row(weights, network.OUTPUT, hidden, DENSE_RATE * rate * error)
            add_to_row(weights, network.FROM_LEAD, gradient, DENSE_RATE * lead(features, seat, players))
            for column in range(PER_SEAT):
                add_to_row(weights, features[SEAT_LINES + seat, column], gradient, 1.0)
            _backpropagate(net, network.FROM_SUM, network.SUM + seat, gradient, network.SUM_GRADIENT + seat)
            _backpropagate(net, network.FROM_MAX, network.MAX + seat, gradient, network.MAX_GRADIENT + seat)
            _backpropagate(net, network.FROM_RIVALS, network.RIVALS + seat, gradient, network.RIVALS_GRADIENT + seat)
            from_rivals += load(activations, network.RIVALS_GRADIENT + seat)

        for seat in range(players):
            from_others = plus_row(from_rivals, activations, network.RIVALS_GRADIENT + seat, -1)
            shared = load(activations, network.SUM_GRADIENT + seat) + from_others * broadcast(1 / (players - 1))
            nearly_largest = load(activations, network.MAX + seat) * broadcast(0.99999)
            for animal in range(animal_of(seat, 0), animal_of(seat, COLOURS)):
                active = load(activations, animal)
                own = where_above(active, nearly_largest, load(activations, network.MAX_GRADIENT + seat))
                gradient = where_above(active, zeros, shared + own)
                for column in range(PER_ANIMAL):
                    add_to_row(weights, features[animal, column], gradient, 1.0)
    return squared / len(order)


@inline
def _backpropagate(net: Network, block: int, source: int, gradient: Lanes, result: int) -> None:
    """Pass a gradient back through one block of the second layer, and let the block learn from it."""
    for lane in range(WIDTH):
        net.activations[result, lane] = total(load(net.weights, block + lane) * gradient)
        add_to_row(net.weights, block + lane, gradient, DENSE_RATE * net.activations[source, lane])


@jit
def learn_priors(net: Network, scratch: Scratch, lessons: Lessons, order: Numbers, rate: float) -> float:
    """One step for the policy for each lesson in `order`. Return the mean prior that they give to its favourite."""
    weights, activations, features = net
    terms = scratch.terms
    zeros = broadcast(0)
    gradients = network.SUM  # The policy leaves these rows unused, so they can hold a gradient for each animal.
    agreement = 0.0
    decisions = 0
    for index in order:
        pond = lessons.ponds[index]
        if missing_food(pond) != NONE:
            continue
        animals = animal_of(at(pond, layout.PLAYERS), 0)
        for animal in range(animals):
            store(activations, gradients + animal, zeros)
        for place in range(rank(net, pond, terms, scratch.actions, scratch.priors)):
            action = scratch.actions[place]
            step = rate * (lessons.priors[index, action] - scratch.priors[place])
            for term in range(list_terms(pond, action, terms)):
                add_to_row(activations, gradients + terms[term, 1], load(weights, terms[term, 0]), step)
                add_to_row(weights, terms[term, 0], load(activations, terms[term, 1]), step)
        for animal in range(animals):
            gradient = where_above(load(activations, animal), zeros, load(activations, gradients + animal))
            for column in range(PER_ANIMAL):
                add_to_row(weights, FIRST_LAYER + features[animal, column], gradient, 1.0)
        agreement += lessons.priors[index, scratch.actions[0]]
        decisions += 1
    return agreement / max(decisions, 1)
