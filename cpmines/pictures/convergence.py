"""The plot of a win rate settling as games are played."""

from pathlib import Path

import numpy as np

from cpmines.pictures.figures import new_figure, save_figure
from cpmines.simulation.tally import Simulation, wilson_interval
from cpmines.support.words import percent


def plot_convergence(simulation: Simulation, title: str, path: Path) -> None:
    # The first games swing so widely that they would flatten all the rest.
    shown_from = min(100, simulation.games // 100)
    points = [(games, wins) for games, wins in simulation.history if games >= shown_from]
    games, wins = np.transpose(points)
    low, high = 100 * np.transpose([wilson_interval(won, played) for played, won in points])

    figure = new_figure(7.5, 4.2)
    axes = figure.subplots()
    axes.plot(games, 100 * wins / games, marker="o", markevery=[-1], label="win rate so far")
    axes.fill_between(games, low, high, alpha=0.2, label="95% interval")
    final = f"at the end: {percent(simulation.win_rate, 2)}"
    axes.axhline(100 * simulation.win_rate, color="0.3", linestyle=":", label=final)
    axes.set(xscale="log", xlabel="games played", ylabel="games won (%)", title=title)
    axes.grid(alpha=0.3)
    axes.legend()
    save_figure(figure, path)
