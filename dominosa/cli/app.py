"""`dominosa app`."""

import secrets
import socket
import threading
import webbrowser

import click

from dominosa.cli.console import ascii_only, say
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
        import segno

        from dominosa.web.safety import Access
        from dominosa.web.server import serve
    except ModuleNotFoundError as error:
        raise InputError(
            f"the app needs {error.name}; install dominosa[app], or run make app"
        ) from None
    key = secrets.token_urlsafe(_KEY_BYTES) if host and not public else ""
    with _listening(host or _LOOPBACK, port) as listener:
        links = [link + (key and f"?key={key}") for link in _links(listener)]
        say(f"Dominosa is at {' and '.join(links)}")
        if key:
            segno.make_qr(links[0]).terminal(compact=not ascii_only(), border=2)
        say("Press Ctrl-C to stop it.")
        if not (no_open or public):  # a browser in the terminal would not return
            threading.Thread(target=webbrowser.open, args=links[:1], daemon=True).start()
        serve(listener, Access(key, public))


def _listening(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        options = Listing((NamedOption("port"), NamedOption("host")), "or")
        message = Phrase(
            "serving.cannot_listen", host=host, port=port, cause=cause, options=options
        )
        raise InputError(message) from None


def _links(listener: socket.socket) -> list[str]:
    """One for each network on which it listens, a home's first."""
    import psutil

    host, port = listener.getsockname()[:2]
    hosts = [host]
    if host in ("0.0.0.0", "::"):
        found = [each for network in psutil.net_if_addrs().values() for each in network]
        hosts = [each.address for each in found if each.family == listener.family]
        hosts = [one for one in hosts if not one.startswith(("127.", "::1", "fe80"))] or hosts
        hosts.sort(key=lambda one: not one.startswith("192.168."))
    return [f"http://{f'[{one}]' if ':' in one else one}:{port}/" for one in hosts]
