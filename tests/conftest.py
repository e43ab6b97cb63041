"""Property tests draw the same examples on every run, and write nothing into the checkout."""

import sys
import time
from tempfile import TemporaryDirectory

from hypothesis import HealthCheck, settings
from hypothesis.configuration import set_hypothesis_home_dir

# Neither a compile nor a busy machine may fail a test, so nothing is timed.
settings.register_profile(
    "cpmines",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("cpmines")

if sys.platform == "win32" and sys.version_info < (3, 13):
    # The usual clock ticks only every 16 ms there, so a limit of a nanosecond would not be reached.
    time.monotonic = time.perf_counter


def pytest_configure(config):
    # Even with no database, Hypothesis keeps caches, by default in the current folder.
    home = TemporaryDirectory(prefix="hypothesis-")
    config.add_cleanup(home.cleanup)
    set_hypothesis_home_dir(home.name)
