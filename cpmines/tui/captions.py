"""The lines above and below the board."""

from rich.text import Text

from cpmines.app.scene import Remark, Scene
from cpmines.app.setup import Setup
from cpmines.board import Cell
from cpmines.support.words import percent
from cpmines.tui import looks
from cpmines.tui.looks import Overlays
from cpmines.tui.marks import heat_mark, legend, shade_entries

_KEYS = (
    ("Arrows move", "Space reveal or chord", "F flag", "H hint", "P probabilities", "M debug"),
    ("S solver's move", "A autoplay", "W write file", "N new game", "R restart", "Q quit"),
)
_PROOFS = (looks.SAFE, "provably safe"), (looks.MINE, "provably a mine")
_PERCENT = *_PROOFS, (heat_mark("25", 0.25), "% chance of a mine")
_SHADED = Text.assemble(
    legend(*_PROOFS), "   Otherwise the chance of a mine is:\n", legend(*shade_entries())
)
_MUTED = "#9aa3b2"
_VERDICTS = {"playing": "", "won": "bold #3dd68c", "lost": "bold #ff6369"}
_SPINNER = "|/-\\"
_SLOW_SECONDS = 2


def _key(entry: str) -> Text:
    key, action = entry.split(" ", 1)
    return Text.assemble((key, "bold #ffc53d"), " ", (action, _MUTED))


LEGEND = Text("\n").join(Text("  ").join(map(_key, line)) for line in _KEYS)


def status(setup: Setup, scene: Scene, seconds: float, cursor: Cell) -> Text:
    """Figures are padded, so that the centred line does not shift as they change."""
    mines_left = 0 if scene.state == "won" else scene.board.mines_left
    minutes, seconds = divmod(int(seconds), 60)
    figures = {
        "Mines": f"{mines_left:<3}",
        "Cell": f"{cursor[0]},{cursor[1]}".ljust(5),
        "Time": f"{minutes}:{seconds:02}",
    }
    line = Text.assemble((f"{setup.name} {setup.cols}x{setup.rows}, {setup.rules} ", "bold"))
    for label, figure in figures.items():
        line.append_tokens([(f"   {label} ", _MUTED), (figure, "bold")])
    return line


def remark(scene: Scene, overlays: Overlays, cursor: Cell, *, narrow: bool) -> Text:
    """The outcome and the session's words; failing those, what the overlays mean."""
    verdict = "" if scene.state == "playing" else f"You {scene.state}. "
    text = Text.assemble((verdict, _VERDICTS[scene.state]), _with_step(scene.remark))
    if not text and any(overlays):
        with_chances = _SHADED.copy() if narrow else legend(*_PERCENT)
        text = with_chances if overlays.chances else legend(*_PROOFS)
    if overlays.chances and not verdict and scene.result is not None:
        chances = {"Under the cursor": scene.result.probabilities[cursor]}
        if scene.far.any():
            chances["Away from the numbers"] = scene.result.probabilities.flat[scene.far.argmax()]
        known = (f"{where}: {percent(chance)}" for where, chance in chances.items() if chance >= 0)
        text.append("\n" + "   ".join(known), _MUTED)
    return text


def _with_step(remark: Remark) -> str:
    if remark.step is None:
        return remark.text
    number, steps = remark.step
    return f"{remark.text} (Step {number} of {steps}; H for more.)"


def waiting(seconds: float, *, compiling: bool) -> Text:
    text = f"{_SPINNER[int(10 * seconds) % len(_SPINNER)]} Thinking"
    if compiling and seconds > _SLOW_SECONDS:
        text += ". Compiling for this machine, which can take half a minute."
    return Text(text, _MUTED)
