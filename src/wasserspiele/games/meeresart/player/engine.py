"""The kernel, the search and the coach of #meeresart, as the bots see them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from statistics import fmean

from wasserspiele.contracts.engine import TOP_RUNG, Engine, Playouts, Rating
from wasserspiele.core.cast import Cast
from wasserspiele.games.meeresart.kernel.convert import action_text, chart_of, sea_with, to_kernel
from wasserspiele.games.meeresart.kernel.layout import CHOICES, Sea, blank, new_seas
from wasserspiele.games.meeresart.kernel.playouts import play_randomly
from wasserspiele.games.meeresart.player import solver
from wasserspiele.games.meeresart.player.estimate import PLAN, estimate
from wasserspiele.games.meeresart.player.guide import GUIDE, Guide, doubt, fill_guide, set_paces, traits
from wasserspiele.games.meeresart.player.levels import quick_move, style_of
from wasserspiele.games.meeresart.player.network import Network, as_network
from wasserspiele.games.meeresart.player.one_ply import new_scratch
from wasserspiele.games.meeresart.player.pars import in_order, par, top_par
from wasserspiele.games.meeresart.player.reasons import reasons
from wasserspiele.games.meeresart.player.search import Search, first_look, nodes_for
from wasserspiele.games.meeresart.player.storage import FAMILIAR, GENERAL, shipped_weights
from wasserspiele.games.meeresart.player.team import MOST_FIGURES, without_spares
from wasserspiele.games.meeresart.rules.options import Options
from wasserspiele.games.meeresart.rules.position import from_position
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.locales import Words
from wasserspiele.search.budget import Budget, BudgetTracker, playout_slices
from wasserspiele.search.rng import generator

STRONG_NODES = 15_000
"""What the top rung spends on a decision in a usual game, if it is given no budget."""
DOUBT_ON_OTHER_SEAS = 0.1
"""The general network has never seen the sea on which it plays, so the rough estimate always has this share there."""
SEEN_DEPTH = 40
"""The network tells no greater depths apart. On a sea that is deeper, its share shrinks in proportion."""
PATIENCE = 2.0
"""Doubt grows once a game has taken so many times the rough estimate of its start. More seats get more time."""
SPARE_ROLLS = 4
"""People wait for one roll of each seat, and for so many more. After that a bot avoids encounters."""


class SeaEngine(Engine[SeaState]):
    medium_rung = 4

    def warm(self) -> None:
        state = from_position({"game": SeaState.game, "turn": 0})
        shipped_weights(familiar=False)
        self.choose(state, 1, None, 0)
        top_par(*_kernel_inputs(state), expected=0.0, work=1)

    def choose(self, state: SeaState, rung: int, budget: Budget | None, seed: int) -> str:
        return _choice(state, rung, budget, seed, hurried=False)

    def choose_in_company(self, state: SeaState, rung: int, seed: int, rolls_waited: int) -> str:
        return _choice(state, rung, None, seed, hurried=rolls_waited >= state.players + SPARE_ROLLS)

    def rate(self, state: SeaState, budget: Budget) -> list[Rating]:
        tracker = BudgetTracker(budget)
        team = without_spares(state)
        guide, sea, net = _kernel_inputs(team)
        lines = Search(guide, sea, net, tracker, _doubt(team)).lines()
        # Absurd moves that the search leaves out get the network's opinion. None of them is ever advised.
        look = first_look(guide, sea, net, with_absurd=True)
        searched = {numbers[0] for _, numbers in lines}
        best = look.turns_after(lines[0][1][0])
        unsearched = (number for number in look.ranked_actions() if number not in searched)
        lines += [(max(0.0, look.turns_after(number) - best), [number]) for number in unsearched]
        least = self.values(team)[0]
        ratings = {}
        for loss, numbers in lines:
            line = tuple(action_text(team, number) for number in numbers)
            ratings[line[0]] = Rating(line[0], least + loss, line)
        # What is left are onward steps that could circle for ever, and uses of a spare rescuer. The latter do no harm.
        for action in state.legal_actions():
            if action not in ratings:
                value = max(least, self.values(state.apply(action))[0]) if state.owed else least
                ratings[action] = Rating(action, value, (action,))
        return sorted(ratings.values(), key=lambda rating: rating.value)

    def explain(self, state: SeaState, rating: Rating, ratings: Sequence[Rating], cast: Cast, t: Words) -> str:
        return reasons(state, tuple(ratings), t)[rating.action]

    def values(self, state: SeaState) -> tuple[float, ...]:
        if state.opening:
            turns = fmean(self.values(replace(state, opening=None, turn=seat))[0] for seat in state.opening.seats)
        elif state.won:
            turns = 0.0
        else:
            guide, sea, net = _kernel_inputs(without_spares(state))
            turns = max(0.0, first_look(guide, sea, net).turns())
        return (turns,) * state.players

    def playouts(self, state: SeaState, actions: int, seed: int) -> Playouts:
        chart = chart_of(state.board)
        seas = new_seas(to_kernel(state), to_kernel(state), count=2)
        choices = blank(CHOICES)
        rng = generator(seed)
        games = sum(play_randomly(chart, seas, choices, each, rng) for each in playout_slices(actions))
        return Playouts(actions, games)

    def network(self, state: SeaState) -> str:
        guide, _ = _guide_and_network(without_spares(state).options)
        return FAMILIAR if guide["chart"]["familiar"] else GENERAL

    def solve(self, state: SeaState) -> float:
        return solver.solve(state)

    def pars(self, start: SeaState) -> dict[str, float]:
        return in_order([self.par(start, rung) for rung in range(1, TOP_RUNG + 1)])

    def par(self, start: SeaState, rung: int = TOP_RUNG) -> float | None:
        inputs = _kernel_inputs(without_spares(start))
        if rung < TOP_RUNG:
            return par(*inputs, rung)
        # On the familiar board the network has learnt from far more games than there is time to play now.
        expected = self.values(start)[0]
        return expected if self.network(start) == FAMILIAR else top_par(*inputs, expected=expected)


def _choice(state: SeaState, rung: int, budget: Budget | None, seed: int, *, hurried: bool) -> str:
    tracker = budget and BudgetTracker(budget)
    team = without_spares(state)
    guide, sea, net = _kernel_inputs(team)
    if rung < TOP_RUNG:
        style = style_of(rung, hurried=hurried)
        move = quick_move(guide, new_seas(sea, count=2), net, new_scratch(_doubt(team)), style, generator(seed))
        return action_text(team, move)
    tracker = tracker or BudgetTracker(Budget(nodes=nodes_for(STRONG_NODES, sea)))
    search = Search(guide, sea, net, tracker, _doubt(team), until_clear=True)
    ranked = [action_text(team, each) for each in search.ranked_actions()]
    return next((action for action in ranked if not (hurried and state.apply(action).encounter)), ranked[0])


def _kernel_inputs(state: SeaState) -> tuple[Guide, Sea, Network]:
    """A state as the kernel takes it, with the guide and the network for its sea."""
    guide, net = _guide_and_network(state.options)
    return guide, to_kernel(state), net


def _doubt(state: SeaState) -> float:
    guide, _ = _guide_and_network(state.options)
    return doubt(float(guide["least_doubt"]), float(guide["patience"]), state.turns)


@lru_cache(maxsize=8)
def _guide_and_network(options: Options) -> tuple[Guide, Network]:
    guide = blank(GUIDE)
    guide["chart"] = chart_of(options.board)
    # If people have launched a crowd, the general network knows that better.
    guide["chart"]["familiar"] &= options.figures <= MOST_FIGURES[options.players]
    net = as_network(shipped_weights(familiar=bool(guide["chart"]["familiar"])))
    sea = sea_with(options, [options.board.order[spot] for spot in options.board.spots[: options.swimmers]])
    fill_guide(guide, sea)
    unseen = 1 - SEEN_DEPTH / max(options.board.depth.values())
    guide["least_doubt"] = 0.0 if guide["chart"]["familiar"] else max(DOUBT_ON_OTHER_SEAS, unseen)
    guide["patience"] = PATIENCE * max(1.0, options.players / 2) * estimate(guide, sea, blank(PLAN))
    set_paces(guide, traits(guide, sea), net["paces"])
    return guide, net


ENGINE = SeaEngine()
