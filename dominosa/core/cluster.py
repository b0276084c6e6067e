"""Workers on a Dask cluster."""

import logging
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from dominosa import __version__
from dominosa.core.errors import DominosaError, GaveUpError, InputError

if TYPE_CHECKING:
    from distributed import Client

_SECONDS_TO_CONNECT = 5
_OUR_VERSION = "dominosa:__version__"
_DASK_VERSION = "distributed:__version__"


@contextmanager
def cluster_executor(address: str, note: Callable[[str], None]) -> Iterator[Executor]:
    """Runs tasks on the workers of the scheduler at `address`."""
    try:
        from distributed import Client, KilledWorker
        from distributed.client import ClosedClientError
        from distributed.versions import VersionMismatchWarning
    except ImportError:
        raise InputError("a cluster needs Dask: pip install 'dominosa[cluster]'") from None
    for name in ("distributed", "distributed.client"):  # we word the errors ourselves
        logging.getLogger(name).setLevel(logging.CRITICAL)
    warnings.filterwarnings("ignore", category=VersionMismatchWarning)
    with ExitStack() as stack:
        try:
            client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError):
            raise InputError(
                f"no Dask scheduler answers at {address}; an address is like tcp://HOST:8786"
            ) from None
        except Exception:
            raise _other_dask(address) from None
        stack.enter_context(client)
        is_same_dask = False
        try:
            is_same_dask = _check_machines(client, address, note)
            yield client.get_executor(pure=False)
        except KilledWorker:
            raise GaveUpError("the cluster's workers keep dying; see their logs") from None
        except ClosedClientError:
            raise GaveUpError(f"the scheduler at {address} no longer answers") from None
        except Exception as error:
            if is_same_dask or isinstance(error, DominosaError | BrokenPipeError):
                raise
            raise _other_dask(address) from None


def _check_machines(client: "Client", address: str, note: Callable[[str], None]) -> bool:
    """Refuse any that lacks our version, and tell whether all have our Dask. Another often works.

    The scheduler needs dominosa too, since it unpacks each task.
    """
    try:
        on_scheduler = client.run_on_scheduler(resolve_name, _OUR_VERSION)
    except ImportError:
        on_scheduler = None
    _check_version(f"the scheduler at {address}", on_scheduler)
    on_workers = client.run(resolve_name, _OUR_VERSION, on_error="return")
    for worker, version in on_workers.items():
        _check_version(f"the worker at {worker}", version)
    if not on_workers:
        note(f"waiting for a worker to join {address}")
    dasks = {
        client.run_on_scheduler(resolve_name, _DASK_VERSION),
        *client.run(resolve_name, _DASK_VERSION).values(),
    }
    return dasks == {resolve_name(_DASK_VERSION)}


def _check_version(machine: str, version: object) -> None:
    if version != __version__:
        has = f"dominosa {version}" if isinstance(version, str) else "no dominosa"
        raise InputError(f"{machine} has {has}, and needs {__version__}")


def _other_dask(address: str) -> InputError:
    version = resolve_name(_DASK_VERSION)
    return InputError(
        f"the cluster at {address} does not work with our Dask; give all its machines the same "
        f"Python, and pip install distributed=={version}"
    )
