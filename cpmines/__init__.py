"""An exact Minesweeper solver. The names in `__all__` are public; all else is private."""

import lazy_loader

# `__init__.pyi` lists the names. Each is loaded on first use, so that the command can take over
# Ctrl-C before NumPy loads.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
