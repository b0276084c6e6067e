"""At which of this machine's addresses a phone on the home network will find it."""

import re
import socket
from collections.abc import Sequence
from enum import IntEnum
from ipaddress import ip_address
from typing import NamedTuple

# What virtual machines, containers and VPNs call their adapters, on Linux, macOS and Windows.
_VIRTUAL_NAME = re.compile(
    r"^(vboxnet|virbr|vmnet|vnic|docker|br-[0-9a-f]{12}|podman|cni|lx[cd]br|incusbr|veth"
    r"|bridge1[0-9][0-9]|u?tun|tap|wg|ppp|ipsec|zt|ham[0-9])"
    r"|virtualbox|vmware|vpn|wireguard|tailscale|zerotier|hamachi|nordlynx|mullvad",
    re.IGNORECASE,
)
# Windows may call VirtualBox's adapter just "Ethernet 2". The other is VMware's.
_VIRTUAL_HARDWARE = ("0a:00:27", "00:50:56:c0")
# Where VirtualBox, libvirt and Docker put the host unless they are told otherwise.
_VIRTUAL_ADDRESSES = ("192.168.56.1", "192.168.122.1", "172.17.0.1")


class Adapter(NamedTuple):
    name: str
    address: str
    hardware_address: str = ""
    is_up: bool = True
    is_point_to_point: bool = False


class _Chance(IntEnum):
    """That an adapter is on the home network."""

    NONE = 0
    SLIGHT = 1
    FAIR = 2
    GOOD = 3


class Addresses(NamedTuple):
    home: list[str]
    """Several where nothing tells which is the home network."""
    others: list[str]


def adapters(family: socket.AddressFamily) -> list[Adapter]:
    """One for each address of that family."""
    import psutil

    states = psutil.net_if_stats()
    found = []
    for name, addresses in psutil.net_if_addrs().items():
        state = states.get(name.partition(":")[0])  # eth0:1 is a second address of eth0
        hardware = next((each.address for each in addresses if each.family == psutil.AF_LINK), "")
        is_up = state is None or state.isup
        for each in addresses:
            if each.family == family:
                found.append(Adapter(name, each.address, hardware, is_up, bool(each.ptp)))
    return found


def sort_addresses(found: Sequence[Adapter]) -> Addresses:
    """Each adapter's best address. With no network at all, that is the machine's own."""
    ranked = sorted(found, key=_chance, reverse=True)
    best_of: dict[str, Adapter] = {}
    for adapter in ranked:
        if _chance(adapter):
            best_of.setdefault(adapter.name, adapter)
    if not best_of:
        own = [each.address for each in found if ip_address(each.address).is_loopback]
        return Addresses(own[:1], [])
    best = _chance(ranked[0])
    return Addresses(
        home=[each.address for each in best_of.values() if _chance(each) == best],
        others=[each.address for each in best_of.values() if _chance(each) < best],
    )


def _chance(adapter: Adapter) -> _Chance:
    address = ip_address(adapter.address)
    needs_zone = address.version == 6 and address.is_link_local  # which no browser takes
    if not adapter.is_up or address.is_loopback or needs_zone:
        return _Chance.NONE
    if address.is_link_local or _is_virtual(adapter):
        return _Chance.SLIGHT
    return _Chance.GOOD if address.is_private else _Chance.FAIR


def _is_virtual(adapter: Adapter) -> bool:
    hardware = adapter.hardware_address.lower().replace("-", ":")
    return (
        adapter.is_point_to_point
        or bool(_VIRTUAL_NAME.search(adapter.name))
        or hardware.startswith(_VIRTUAL_HARDWARE)
        or adapter.address in _VIRTUAL_ADDRESSES
    )
