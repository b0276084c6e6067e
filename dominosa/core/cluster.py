"""Workers on a Dask cluster."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from pkgutil import resolve_name

from dominosa import __version__
from dominosa.core.errors import GaveUpError, InputError

_SECONDS_TO_CONNECT = 5


@contextmanager
def cluster_executor(address: str, note: Callable[[str], None]) -> Iterator[Executor]:
    """Runs tasks on the workers of the scheduler at `address`."""
    try:
        from distributed import Client, KilledWorker
        from distributed.client import ClosedClientError
    except ImportError:
        raise InputError("a cluster needs Dask: pip install 'dominosa[cluster]'") from None
    for name in ("distributed", "distributed.client"):  # we word the errors ourselves
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(
            f"no Dask scheduler answers at {address}; an address is like tcp://HOST:8786"
        ) from None
    with client:
        versions = client.run(resolve_name, "dominosa:__version__", on_error="return")
        for worker, version in versions.items():
            if version != __version__:
                has = f"dominosa {version}" if isinstance(version, str) else "no dominosa"
                raise InputError(f"the worker at {worker} has {has}, and needs {__version__}")
        if not versions:
            note(f"waiting for a worker to join {address}")
        try:
            yield client.get_executor(pure=False)
        except KilledWorker:
            raise GaveUpError("the cluster's workers keep dying; see their logs") from None
        except ClosedClientError:
            raise GaveUpError(f"the scheduler at {address} no longer answers") from None
