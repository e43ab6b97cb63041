"""Playing batches on a Dask cluster. Importing this needs the `cluster` extra."""

import asyncio
import logging
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, cast

from distributed import Client, KilledWorker, Security, rpc
from distributed.comm.addressing import get_address_host
from distributed.utils import silence_logging_cmgr
from distributed.versions import get_versions

from cpmines.budget import submit
from cpmines.errors import Error, InputError
from cpmines.simulation.batches import in_order, play_batch
from cpmines.simulation.series import Batch, Series
from cpmines.support.version import VERSION

ANSWER_SECONDS = 5
POLL_SECONDS = 0.5


def play_on_cluster(
    series: Series, spans: Iterable[range], address: str
) -> Generator[Batch, None, None]:
    """The batches in order. Dask gives those of a lost worker to another."""
    # Dask logs a traceback for each fault that is reported here in a line.
    with silence_logging_cmgr(logging.CRITICAL), _connected(address) as client:
        cluster = _Cluster(client)
        try:
            cluster.check_installed()
            yield from in_order(partial(cluster.start, series), spans, cluster.threads)
        except Error:
            raise
        except Exception as error:
            raise Error(f"the cluster at {address} failed: {_cause(client, error)}") from error


@contextmanager
def _connected(address: str) -> Iterator[Client]:
    _check_address(address)
    try:
        with ThreadPoolExecutor(1) as pool:  # This thread may have an event loop, as in Jupyter.
            theirs = submit(pool, lambda: asyncio.run(_dask_of_scheduler(address))).result()
        _check_dask(f"the scheduler at {address}", theirs)
        with warnings.catch_warnings():  # A worker with another Dask gets an error of its own.
            warnings.filterwarnings("ignore", r"(?s)Mismatched versions.*\| distributed ")
            client = Client(address, timeout=ANSWER_SECONDS, set_as_default=False)
    except OSError:
        raise InputError(f"no Dask scheduler answers at {address}") from None
    try:
        yield client
    finally:
        with suppress(TimeoutError):  # A frozen scheduler does not say goodbye.
            client.close(ANSWER_SECONDS)


def _check_address(address: str) -> None:
    try:
        get_address_host(address)
    except (ValueError, ImportError):
        raise InputError(
            f"expected a scheduler's address, such as tcp://127.0.0.1:8786, not {address!r}"
        ) from None
    encrypted = address.startswith(("tls://", "wss://"))
    if encrypted and not Security().get_connection_args("client")["ssl_context"]:
        raise InputError(f"{address} needs certificates in Dask's setting distributed.comm.tls")


async def _dask_of_scheduler(address: str) -> str:
    """Asked without a client, which waits for ever for a frozen scheduler and fails on an old."""
    async with rpc(address, connection_args=Security().get_connection_args("client")) as scheduler:
        return _dask_in(await asyncio.wait_for(scheduler.versions(), ANSWER_SECONDS))


class _Cluster:
    """Whatever it waits for, it keeps asking the scheduler for a sign of life."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._checked: set[str] = set()  # The addresses of the workers whose Dask is ours.

    def start(self, series: Series, span: range) -> Callable[[], Batch]:
        future = self._client.submit(_play_remotely, VERSION, series, span, pure=False)
        return partial(self._answer, future.result, self.threads)

    def threads(self) -> int:
        """How many batches the cluster can play at once, as soon as it has a worker."""
        if not (workers := self._workers()):
            logging.getLogger(__name__).info("The cluster has no workers: waiting for one.")
            while not (workers := self._workers()):
                time.sleep(POLL_SECONDS)
        if not self._checked.issuperset(workers):
            self._checked.update(workers)
            for each in self._answer(self._client.get_versions, self._workers)["workers"].values():
                _check_dask("a worker", _dask_in(each))
        return sum(workers.values())

    def check_installed(self) -> None:
        """Refuse a worker that has no cpmines, or another release, before it is given a task.

        A worker that cannot import a task dies of it, whereas `run` hands the error back.
        """
        self.threads()
        run = partial(self._client.run, _check_release, VERSION, on_error="return")
        for answer in self._answer(run, self._workers).values():
            if isinstance(answer, Error):
                raise answer
            if "No module named" in str(answer):  # The scheduler passes on only an error's text.
                raise ImportError(answer)

    def _workers(self) -> dict[str, int]:
        """The threads of each. Raises `TimeoutError` if the scheduler does not answer."""
        client = self._client
        return dict(client.sync(client.nthreads, callback_timeout=ANSWER_SECONDS))

    def _answer(self, ask: Callable[[], Any], meanwhile: Callable[[], object]) -> Any:
        """Call a method of Dask that may take any time. In Dask's own thread it is a coroutine."""

        async def asking() -> Any:
            return await ask()

        loop = cast(Any, self._client.loop).asyncio_loop
        asked = asyncio.run_coroutine_threadsafe(asking(), loop)
        try:
            while not wait([asked], POLL_SECONDS).done:
                meanwhile()
            return asked.result()
        finally:
            asked.cancel()


def _dask_in(versions: dict[str, Any]) -> str:
    return str(versions["packages"]["distributed"])


def _check_dask(holder: str, theirs: str) -> None:
    """Dask's messages change between its versions, and a node that meets a strange one may hang."""
    if theirs != (ours := _dask_in(get_versions())):
        raise Error(
            f"{holder} has Dask {theirs}, but this machine has {ours}: "
            "install the same version on all of them"
        )


def _cause(client: Client, error: Exception) -> str:
    if client.status == "running" and isinstance(error, TimeoutError):
        return f"its scheduler has not answered for {ANSWER_SECONDS} s"
    if client.status != "running" or isinstance(error, OSError):
        return "the connection to its scheduler was lost"
    if isinstance(error, KilledWorker):
        return "one worker after another died while playing the same games"
    if isinstance(error, ImportError) or "deserializ" in str(error):
        return "its scheduler and workers need this release of cpmines installed"
    return str(error) or type(error).__name__


def _check_release(wanted: str) -> None:
    """Run on a worker, since another release might play the same games differently.

    Other releases call it by its module and name, so neither may change.
    """
    if wanted != VERSION:
        raise Error(f"a worker has cpmines {VERSION}, but this is {wanted}")


def _play_remotely(wanted: str, series: Series, span: range) -> Batch:
    _check_release(wanted)  # This worker may have joined after the first check.
    return play_batch(series, span)
