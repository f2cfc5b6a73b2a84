"""Teach duels of Entengrütze to sb3-contrib's MaskablePPO. Then `ppo:Learner` is a bot; see docs/learning.md."""

from functools import cache
from pathlib import Path

import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.env_util import make_vec_env
from torch import nn

from wasserspiele.adapters import gymnasium as g
from wasserspiele.adapters import pettingzoo

MODEL = Path(__file__).with_suffix(".zip")
FIELDS = [x + y for x in "abcdefgh" for y in "12345678"]
COORDINATES = torch.cartesian_prod(torch.arange(8.0), torch.arange(8.0))
ACTIONS = pettingzoo.env("entengruetze").action_names("player_0")

torch.set_num_threads(1)  # The network is too small to gain from more.


def slot(action):
    """The place of an action, such as `a3-b3`, in a table of 64 origins and four headings."""
    origin, target = action[:2], action[3:]
    return 0 if action == "pass" else 4 * FIELDS.index(origin) + 2 * (origin[0] == target[0]) + (target < origin)


SLOTS = torch.tensor([slot(action) for action in ACTIONS])


def features(observations):
    """Our animals' fields; each one's way to its food, and its strength; each seat's way to its goal."""
    _, ours, _, food, discs, _, markers, goals = observations.split([6, 256, 256, 256, 4, 4, 2, 2], dim=1)
    fields = ours.view(-1, 4, 64)
    to_food = (food.view(-1, 4, 64) - fields) @ COORDINATES
    # The factors and offsets spread the numbers around 0.
    animals = torch.cat([to_food.sign(), to_food.abs() / 4, 14 * discs[..., None] - 7], dim=2)
    return fields, animals, 16 * (goals - markers) - 2


class Network(nn.Module):
    """It rates four headings for each animal, so what it learns on one field holds on all."""

    latent_dim_pi, latent_dim_vf = len(ACTIONS), 64

    def __init__(self):
        super().__init__()
        self.actor = nn.Sequential(nn.Linear(5, 32), nn.Tanh(), nn.Linear(32, 4))
        self.critic = nn.Sequential(nn.Linear(22, 64), nn.Tanh())

    def forward_actor(self, observations):
        fields, animals, _ = features(observations)
        return (fields.mT @ self.actor(animals)).flatten(1).index_select(1, SLOTS)

    def forward_critic(self, observations):
        _, animals, race = features(observations)
        return self.critic(torch.cat([animals.flatten(1), race], dim=1))

    def forward(self, observations):
        return self.forward_actor(observations), self.forward_critic(observations)


class Policy(MaskableActorCriticPolicy):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs, ortho_init=False)
        self.action_net = nn.Identity()  # The network already rates each action.

    def _build_mlp_extractor(self):
        self.mlp_extractor = Network()


def train(seed=1):
    envs = make_vec_env(lambda: g.env("entengruetze", opponent="random", seat="random"), n_envs=64)
    settings = {"n_steps": 64, "batch_size": 256, "n_epochs": 2, "learning_rate": 5e-3, "gae_lambda": 0.8}
    MaskablePPO(Policy, envs, **settings, seed=seed, device="cpu", verbose=1).learn(300_000).save(MODEL)


@cache
def trained():
    return MaskablePPO.load(MODEL, device="cpu")


class Learner:
    def __init__(self, seed):
        self.model = trained()

    def choose(self, state):
        observation, mask = g.encode(state)
        number, _ = self.model.predict(observation, action_masks=mask, deterministic=True)
        return g.action(state, number)


if __name__ == "__main__":
    train()
