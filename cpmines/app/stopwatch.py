"""The game's timer."""

import time

from cpmines.app.scene import Scene


class Stopwatch:
    """Runs from the first revealed cell to the end of the game."""

    def __init__(self) -> None:
        self._began: float | None = None
        self._ended: float | None = None

    @property
    def seconds(self) -> float:
        return (self._ended or time.monotonic()) - self._began if self._began else 0.0

    def follow(self, scene: Scene) -> None:
        if scene.board.revealed.any():
            self._began = self._began or time.monotonic()
        if scene.state != "playing":
            self._ended = self._ended or time.monotonic()
