"""`dominosa app`."""

import secrets
import socket
import threading
import webbrowser

import click

from dominosa.cli.console import ascii_only, say
from dominosa.cli.networks import Addresses, adapters, sort_addresses
from dominosa.core.errors import InputError
from dominosa.core.messages import NamedOption
from dominosa.core.phrases import Listing, Phrase

_LOOPBACK = "127.0.0.1"
_KEY_BYTES = 12


@click.command("app")
@click.option(
    "--host",
    metavar="ADDRESS",
    help="Listen here, or with 0.0.0.0 everywhere, for those who have the link and its key.  "
    "[default: this machine only]",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8056,
    metavar="N",
    help="With 0, any free one.  [default: 8056]",
)
@click.option("--public", is_flag=True, help="Ask for no key, to host it behind a proxy.")
@click.option("--no-open", is_flag=True, help="Do not open the browser.")
def command(host: str | None, port: int, public: bool, no_open: bool) -> None:
    """Make, solve and play in a browser.

    \b
    Examples:
      dominosa app
      dominosa app --host 0.0.0.0
    """
    try:
        import segno  # noqa: F401 (so that a missing one is named here)

        from dominosa.web.safety import Access
        from dominosa.web.server import serve
    except ModuleNotFoundError as error:
        raise InputError(
            f"the app needs {error.name}; install dominosa[app], or run make app"
        ) from None
    key = secrets.token_urlsafe(_KEY_BYTES) if host and not public else ""
    with _listening(host or _LOOPBACK, port) as listener:
        addresses = _addresses(listener)
        origins = [_origin(address, listener) for address in addresses.home]
        ending = f"/?key={key}" if key else "/"
        links = [origin + ending for origin in origins]
        say(f"Dominosa is at {' and '.join(links)}")
        if key:
            _show_codes(links)
        for address in addresses.others:
            say(f"On another network, it is at {_origin(address, listener)}{ending}")
        say("Press Ctrl-C to stop it.")
        if not (no_open or public):  # a browser in the terminal would not return
            threading.Thread(target=webbrowser.open, args=links[:1], daemon=True).start()
        serve(listener, Access(key, public, origins))


def _listening(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        options = Listing((NamedOption("port"), NamedOption("host")), "or")
        message = Phrase(
            "serving.cannot_listen", host=host, port=port, cause=cause, options=options
        )
        raise InputError(message) from None
    # Or small answers wait 40 ms. Set any later, it would miss the browser's first connection.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _addresses(listener: socket.socket) -> Addresses:
    host = listener.getsockname()[0]
    if host not in ("0.0.0.0", "::"):
        return Addresses([host], [])
    return sort_addresses(adapters(listener.family))


def _origin(address: str, listener: socket.socket) -> str:
    host = f"[{address}]" if ":" in address else address
    return f"http://{host}:{listener.getsockname()[1]}"


def _show_codes(links: list[str]) -> None:
    import segno

    if len(links) > 1:
        say("This computer is on several networks. If one code does not open, try the next.")
    for link in links:
        if len(links) > 1:
            say(link)
        segno.make_qr(link).terminal(compact=not ascii_only(), border=2)
