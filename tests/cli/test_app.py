import socket

from dominosa.cli.app import _listening


def test_small_answers_are_sent_at_once_from_the_first_connection_on():
    with _listening("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        accepted, _ = listener.accept()
        with accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
