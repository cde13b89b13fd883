"""Which of this computer's addresses a phone is likely to reach."""

import ipaddress

import ifaddr

_VPNS = ("tailscale", "tap", "tun", "utun", "wg", "wireguard", "zerotier", "zt")
_VIRTUAL_MACHINES = (
    "br-",
    "bridge",
    "docker",
    "hyper-v",
    "lxc",
    "vbox",
    "veth",
    "virbr",
    "virtualbox",
    "vmnet",
    "vmware",
)
_VIRTUAL = _VPNS + _VIRTUAL_MACHINES


def lan_addresses() -> list[str]:
    """IPv4 addresses other than loopback, the likeliest first. Finding them sends nothing."""
    found = [(adapter.nice_name, ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    return rank_addresses([(name, ip) for name, ip in found if isinstance(ip, str)])


def rank_addresses(found: list[tuple[str, str]]) -> list[str]:
    """Order (adapter, address) pairs: real adapters before VPNs and containers, home networks before the rest."""

    def unlikeliness(pair: tuple[str, str]) -> tuple[bool, ...]:
        adapter, address = pair[0].lower(), ipaddress.ip_address(pair[1])
        return address.is_link_local, adapter.startswith(_VIRTUAL), not address.is_private, not adapter.startswith("w")

    return [ip for _, ip in sorted(found, key=unlikeliness) if not ipaddress.ip_address(ip).is_loopback]
