"""What is on the clipboard: a picture, a copied file or text.

Only `--clipboard` imports this module, since Pillow is slow to load.
"""

import io
import os
import subprocess
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pyperclip
from PIL import Image, ImageGrab, UnidentifiedImageError

from cpmines.errors import InputError

_FILE_URL = "\xabclass furl\xbb"  # AppleScript puts a raw type in guillemets.
_FINDERS_FILE = (
    f"if (clipboard info for {_FILE_URL}) is not {{}} then"
    f" POSIX path of (the clipboard as {_FILE_URL})"
)


def paste() -> bytes | str | Path:
    """A picture as the bytes of a PNG file, the path of a copied file, or text."""
    try:
        content = _copied_in_finder() or _picture_or_files() or _text_or_files()
    except (NotImplementedError, pyperclip.PyperclipException, OSError) as error:
        raise InputError(f"cannot read it: {_cause(error)}") from None
    if not content:
        raise InputError("it holds no picture, file or text")
    if isinstance(content, list):
        if len(content) > 1:
            raise InputError(f"it holds {len(content):,} files: copy only one")
        return Path(content[0])
    if isinstance(content, bytes):
        # A spreadsheet offers its cells as a picture too, and their text is the surer of the two.
        with suppress(pyperclip.PyperclipException):
            return text if "\t" in (text := _text()) else content
    return content


def _copied_in_finder() -> list[str]:
    """For such a file, Pillow would give its icon and pyperclip only its name."""
    if sys.platform == "darwin":
        script = ["osascript", "-e", _FINDERS_FILE]
        paths = subprocess.run(script, capture_output=True, encoding="utf-8").stdout
    else:
        paths = ""
    return list(filter(None, paths.splitlines()))


def _picture_or_files() -> bytes | list[str] | None:
    """Only Windows gives files here."""
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            content = ImageGrab.grabclipboard()
    except UnidentifiedImageError:  # Where xclip holds text, it gives that for a picture too.
        return None
    except (Image.DecompressionBombWarning, Image.DecompressionBombError):
        raise InputError("its picture is too large: copy only the board") from None
    if not isinstance(content, Image.Image):
        return content
    png = io.BytesIO()
    content.save(png, "PNG", compress_level=0)
    return png.getvalue()


def _text_or_files() -> str | list[str]:
    """A file manager on Linux offers a copied file as text: its path or its `file:` address."""
    text = _text()
    lines = [line.strip('"') for line in text.strip().splitlines()]
    if addresses := [line for line in lines if line.startswith("file:///")]:
        return [url2pathname(urlsplit(address).path) for address in addresses]
    # Unlike `Path.is_file`, this takes a row that is too long for a name as no file.
    are_files = all(Path(line).is_absolute() and os.path.isfile(line) for line in lines)  # noqa: PTH113
    return lines if are_files else text


def _text() -> str:
    try:
        text = pyperclip.paste()
    except UnicodeDecodeError:  # Where xclip holds a picture, it gives that for text too.
        return ""
    return text or ""


def _cause(error: Exception) -> str:
    if sys.platform not in ("win32", "darwin"):
        is_wayland = bool(os.environ.get("WAYLAND_DISPLAY"))
        if not (is_wayland or os.environ.get("DISPLAY")):
            return "this session has no display; give a file instead"
        if not isinstance(error, OSError):
            return f"install {'wl-clipboard, for wl-paste' if is_wayland else 'xclip'}"
    return " ".join(str(error).split())
