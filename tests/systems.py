"""Marks for the tests that only some systems can run."""

import os

import pytest

needs_links = pytest.mark.skipif(os.name == "nt", reason="symbolic links need a privilege")
needs_signals = pytest.mark.skipif(os.name == "nt", reason="needs the signals of POSIX")
needs_windows = pytest.mark.skipif(os.name != "nt", reason="needs Windows")
