"""Playing batches on a Dask cluster. Importing this needs the `cluster` extra."""

import logging
import time
from collections.abc import Callable, Generator, Iterable
from functools import partial

from distributed import Client, Future, Security
from distributed.comm.addressing import get_address_host
from distributed.utils import silence_logging_cmgr

from cpmines.errors import Error, InputError
from cpmines.simulation.batches import in_order, play_batch
from cpmines.simulation.series import Batch, Series
from cpmines.support.version import VERSION

CONNECT_SECONDS = 5
POLL_SECONDS = 0.5


def play_on_cluster(
    series: Series, spans: Iterable[range], address: str
) -> Generator[Batch, None, None]:
    """The batches in order. Dask gives those of a lost worker to another."""
    # Dask logs a traceback for each fault that is reported here in a line.
    with silence_logging_cmgr(logging.CRITICAL), _connect(address) as client:

        def submit(span: range) -> Callable[[], Batch]:
            future = client.submit(_play_remotely, VERSION, series, span, pure=False)
            return partial(_result, client, future)

        try:
            _check_installed(client)
            yield from in_order(submit, spans, partial(_wait_for_threads, client))
        except Error:
            raise
        except Exception as error:
            raise Error(f"the cluster at {address} failed: {_cause(client, error)}") from error


def _connect(address: str) -> Client:
    # A client that fails on its address takes seconds to close, noisily: so check it first.
    try:
        get_address_host(address)
    except (ValueError, ImportError):
        raise InputError(
            f"expected a scheduler's address, such as tcp://127.0.0.1:8786, not {address!r}"
        ) from None
    encrypted = address.startswith(("tls://", "wss://"))
    if encrypted and not Security().get_connection_args("client")["ssl_context"]:
        raise InputError(f"{address} needs certificates in Dask's setting distributed.comm.tls")
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except OSError:
        raise InputError(f"no Dask scheduler answers at {address}") from None


def _check_installed(client: Client) -> None:
    """Refuse a worker that has no cpmines, or another release, before it is given a task.

    A worker that cannot import a task dies of it, whereas `run` hands the error back.
    """
    _wait_for_threads(client)
    for answer in client.run(_check_release, VERSION, on_error="return").values():
        if isinstance(answer, Error):
            raise answer
        if "No module named" in str(answer):  # The scheduler passes on only an error's text.
            raise ImportError(answer)


def _wait_for_threads(client: Client) -> int:
    """How many batches the cluster can play at once, as soon as it has a worker."""
    if not (workers := client.nthreads()):
        logging.getLogger(__name__).info("The cluster has no workers: waiting for one.")
        while not (workers := client.nthreads()):
            time.sleep(POLL_SECONDS)
    return int(sum(workers.values()))


def _result(client: Client, future: "Future[Batch]") -> Batch:
    while not future.done():
        try:
            return future.result(POLL_SECONDS)
        except TimeoutError:
            _wait_for_threads(client)
    return future.result()


def _cause(client: Client, error: Exception) -> str:
    if client.status != "running" or isinstance(error, OSError):
        return "the connection to its scheduler was lost"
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
