"""Learns Connect Four by self-play, as AlphaZero does, in 20 minutes on two cores. Needs PyTorch.

The solver takes no part in the learning. It only marks the exam: how often the learner's move
keeps the value of a position, by the network alone and with a search.
"""

import argparse
import random
import time

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

import libflex

GAME = "connect-four"
GAMES = 512  # played at once
ROUND = 12  # moves of each game between two spells of training
SIMULATIONS = 16
LONGEST_OPENING = 24
EXAM_SIMULATIONS = 100
WINDOW = 30  # rounds that are kept to train on
MINIBATCH, MINIBATCHES = 256, 128
LEARNING_RATE = 2e-3
LAMBDA = 0.8  # how far a value's target looks ahead: 0 is its own search, and 1 the game's result


class Network(nn.Module):
    """Small enough for a processor. Every row of four lies within one window of the first layer."""

    def __init__(self, shape: tuple[int, ...], actions: int) -> None:
        super().__init__()
        planes, height, width = shape
        self.windows = nn.Conv2d(planes, 96, 4)
        self.layers = nn.Sequential(
            *(nn.ReLU(True), nn.Linear(96 * (height - 3) * (width - 3), 128)),
            *(nn.ReLU(True), nn.Linear(128, 128)),
            *(nn.ReLU(True), nn.Linear(128, actions + 1)),
        )

    def forward(self, observations: Tensor, masks: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of the actions, and the value for the player to move."""
        # With the channels last, the convolution is twice as fast.
        planes = observations.to(torch.float32, memory_format=torch.channels_last)
        outputs = self.layers(self.windows(planes).permute(0, 2, 3, 1).flatten(1))
        return outputs[:, 1:].masked_fill(~masks, -1e9), outputs[:, 0].tanh()

    @torch.inference_mode()
    def evaluate(
        self, observations: NDArray[np.uint8], masks: NDArray[np.bool_]
    ) -> tuple[Tensor, Tensor]:
        logits, values = self(torch.from_numpy(observations), torch.from_numpy(masks))
        return logits.softmax(1), values


class Exam:
    """Fixed positions from random games, with the actions that keep the solver's value.

    A position counts only if some move throws the value away, and no move wins at once.
    """

    def __init__(self, count: int) -> None:
        self.games: list[libflex.Game] = []
        keeps, solver, choose = [], libflex.Solver(), random.Random(0)
        while len(self.games) < count:
            game = libflex.Game(GAME)
            for _ in range(choose.randrange(12, 32)):
                if not game.is_over:
                    game.push(choose.choice(sorted(game.legal_moves)))
            if game.is_over or any(self.ends(game, move) for move in game.legal_moves):
                continue
            solution = game.solve(all_moves=True, details=False, using=solver)
            good = [move for move, v in solution.moves.items() if v.result == solution.result]
            if len(good) < len(solution.moves):
                sites = {game.clicks_of(move)[0] for move in good}
                keeps.append([site in sites for site in game.action_sites(layout=2)])
                self.games.append(game)
        self.keeps = np.array(keeps)

    @staticmethod
    def ends(game: libflex.Game, move: str) -> bool:
        after = game.copy()
        after.push(move)
        return after.is_over

    def report(self, network: Network) -> str:
        search = libflex.TreeSearch(GAME, len(self.games))
        now = search.set_games(self.games)
        alone = network.evaluate(now.observations, now.masks)[0].argmax(1).numpy()
        searched = search.run(network.evaluate, EXAM_SIMULATIONS).actions
        first, second = (self.keeps[range(len(search)), one].mean() for one in (alone, searched))
        return f"{first:.1%} by the network alone, {second:.1%} with {EXAM_SIMULATIONS} simulations"


def play(search: libflex.TreeSearch, network: Network) -> list[Tensor]:
    """One round of self-play: observations, masks, and the targets for priors and values."""
    rows, endings = [], []
    for _ in range(ROUND):
        now = search.observe(search.new_arrays())
        found = search.run(network.evaluate, SIMULATIONS, gumbel=7)
        ended = search.step(found.actions).terminated.copy()
        rows.append((now.observations, now.masks, found.policies, found.values))
        endings.append(ended | found.proved)
        # A new game opens with some random moves, so that the learner meets every kind of position.
        opening = np.random.randint(LONGEST_OPENING, size=GAMES) * ended
        for ply in range(opening.max()):
            search.step(search.random_actions(), where=opening > ply)
    observations, masks, policies, values = map(np.stack, zip(*rows, strict=True))
    for ply in reversed(range(ROUND - 1)):
        mixed = (1 - LAMBDA) * values[ply] - LAMBDA * values[ply + 1]  # The players alternate.
        values[ply] = np.where(endings[ply], values[ply], mixed)
    return [torch.from_numpy(a).flatten(0, 1) for a in (observations, masks, policies, values)]


def train(network: Network, optimiser: torch.optim.Optimizer, rounds: list[list[Tensor]]) -> None:
    data = [torch.cat(parts) for parts in zip(*rounds, strict=True)]
    for step in range(MINIBATCHES):
        chosen = torch.randint(len(data[0]), (MINIBATCH,))
        observations, masks, policies, values = (part[chosen] for part in data)
        cells, actions = SYMMETRIES[step % len(SYMMETRIES)]
        observations = observations.flatten(2)[..., cells].view_as(observations)
        logits, guesses = network(observations, masks[:, actions])
        loss = nn.functional.cross_entropy(logits, policies[:, actions])
        loss += nn.functional.mse_loss(guesses, values)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()


SYMMETRIES = libflex.Game(GAME).symmetries(layout=2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=40, help="of CPU time, over all threads")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--positions", type=int, default=1000, help="in the exam")
    arguments = parser.parse_args()
    torch.set_num_threads(arguments.threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    np.random.seed(0)

    exam = Exam(arguments.positions)
    search = libflex.TreeSearch(GAME, GAMES, memory_bytes=16 << 20)
    network = Network(libflex.Game(GAME).observation_shape(layout=2), search.spaces.actions)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    print(f"Untrained, its move keeps the value: {exam.report(network)}", flush=True)
    rounds: list[list[Tensor]] = []
    started, progress, reports = time.process_time(), 0.0, 0
    while progress < 1:
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * min(1, 2 * (1 - progress))
        rounds = [*rounds[1 - WINDOW :], play(search, network)]
        train(network, optimiser, rounds)
        minutes = (time.process_time() - started) / 60
        progress = minutes / arguments.minutes
        if int(20 * progress) > reports:
            reports = int(20 * progress)
            print(f"{minutes:5.1f} CPU-minutes: {exam.report(network)}", flush=True)


if __name__ == "__main__":
    main()
