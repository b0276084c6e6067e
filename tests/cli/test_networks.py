"""Choosing the home network from made-up lists of adapters."""

import socket
from types import SimpleNamespace

import psutil
import pytest

from dominosa.cli import app, networks
from dominosa.cli.networks import Adapter, Addresses, sort_addresses
from dominosa.web import server

LOOPBACK = Adapter("lo", "127.0.0.1")
NOT_HOME = [
    Adapter("vboxnet0", "192.168.99.1"),
    Adapter("virbr0", "192.168.100.1"),
    Adapter("VirtualBox Host-Only Network", "192.168.57.1"),
    Adapter("Ethernet 2", "192.168.57.1", "0A-00-27-00-00-12"),
    Adapter("Ethernet 3", "192.168.56.1"),
    Adapter("VMware Network Adapter VMnet8", "192.168.171.1"),
    Adapter("vEthernet (WSL)", "172.28.0.1"),
    Adapter("bridge100", "192.168.64.1"),
    Adapter("docker0", "172.18.0.1"),
    Adapter("br-3f2a9c81d0e4", "192.168.16.1"),
    Adapter("tun0", "10.8.0.6"),
    Adapter("utun4", "192.168.200.7"),
    Adapter("work", "10.66.0.2", is_point_to_point=True),
    Adapter("ProtonVPN", "10.2.0.2"),
    Adapter("tailscale0", "100.101.102.103"),
    Adapter("Ethernet", "169.254.12.7"),
    Adapter("eth1", "26.14.3.9"),
]


@pytest.mark.parametrize("other", NOT_HOME, ids=lambda adapter: adapter.name)
@pytest.mark.parametrize(
    "home", [Adapter("wlan0", "192.168.1.23"), Adapter("Wi-Fi", "10.0.0.5")], ids=["192", "10"]
)
def test_the_home_network_is_chosen_though_another_comes_first(home, other):
    assert sort_addresses([LOOPBACK, other, home]) == ([home.address], [other.address])


@pytest.mark.parametrize(
    ("found", "home"),
    [
        ([Adapter("eth0", "10.0.0.5"), Adapter("wlan0", "192.168.1.2")], "10.0.0.5 192.168.1.2"),
        ([Adapter("eth0", "10.0.0.5", is_up=False), Adapter("br0", "10.1.0.2")], "10.1.0.2"),
        ([Adapter("vEthernet (LAN)", "10.0.0.5"), NOT_HOME[0]], "10.0.0.5 192.168.99.1"),
        ([Adapter("eth0", "169.254.3.3"), Adapter("eth0", "10.0.0.5")], "10.0.0.5"),
        ([Adapter("en0", "fe80::1%en0"), Adapter("en0", "fd00::5")], "fd00::5"),
        ([], "127.0.0.1"),
    ],
)
def test_in_doubt_each_is_offered_and_with_no_network_the_machine_itself(found, home):
    assert sort_addresses([LOOPBACK, *found]).home == home.split()


def test_adapters_are_read_as_psutil_lists_them(monkeypatch):
    def entry(family, address, ptp=None):
        return SimpleNamespace(family=family, address=address, ptp=ptp)

    addresses = {
        "eth0": [entry(psutil.AF_LINK, "aa:bb"), entry(socket.AF_INET, "10.0.0.5")],
        "work": [entry(socket.AF_INET, "10.8.0.2", "10.8.0.1"), entry(socket.AF_INET6, "fd00::2")],
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {"eth0": SimpleNamespace(isup=False)})
    assert networks.adapters(socket.AF_INET) == [
        Adapter("eth0", "10.0.0.5", "aa:bb", is_up=False),
        Adapter("work", "10.8.0.2", is_point_to_point=True),
    ]


@pytest.mark.parametrize("home", [["10.0.0.5"], ["10.0.0.5", "192.168.1.2"]])
def test_the_app_shows_a_code_for_each_likely_network_and_only_names_the_rest(
    run, monkeypatch, home
):
    coded, served = [], []
    monkeypatch.setattr(app, "_addresses", lambda listener: Addresses(home, ["192.168.56.1"]))
    monkeypatch.setattr("segno.QRCode.terminal", lambda code, **looks: coded.append(code))
    monkeypatch.setattr(server, "serve", lambda listener, access: served.append(access))
    shown = run("app", "--host", "127.0.0.1", "--port", 0, "--no-open").stdout
    assert len(coded) == len(home)
    assert [origin.split(":")[1] for origin in served[0].origins] == [f"//{one}" for one in home]
    assert "On another network, it is at http://192.168.56.1:" in shown
