"""Links that other machines can open, and their QR codes."""

from ipaddress import IPv4Address, ip_address
from typing import Annotated

import ifaddr
import segno
from fastapi import Request
from starlette.datastructures import URL
from typing_extensions import TypedDict

from facedown.engine.schemas import Doc
from facedown.errors import BadInput
from facedown.i18n import _

LONGEST_LINK = 400  # Bytes. A longer one makes a code too fine to scan from a screen.


class Share(TypedDict):
    url: Annotated[str, Doc("The link, as others must type it.")]
    local_only: Annotated[bool, Doc("Whether the link works only on the server's machine.")]
    qr: Annotated[list[str], Doc("The link's QR code, without a margin. `1` is a dark module.")]


def share(request: Request, path: str) -> Share:
    """The link to a page, whose path has no leading slash. A QR code takes some milliseconds."""
    return link_to(home_for_others(request), path)


def link_to(home: URL, path: str, mask: int | None = None) -> Share:
    """Naming one of the eight QR masks saves the search for the best, which is most of the work."""
    url = f"{home}{path}"
    if len(url.encode()) > LONGEST_LINK:
        raise BadInput(_("This link is too long to share."))
    modules = segno.make_qr(url, error="M", mask=mask).matrix
    qr = ["".join(map(str, row)) for row in modules]
    return Share(url=url, local_only=_is_this_machine(home), qr=qr)


def home_for_others(request: Request) -> URL:
    """The home page's address. On the server's own machine, `localhost` gives way to its LAN's."""
    everywhere = getattr(request.app.state, "listening_on", "") in ("0.0.0.0", "::")
    try:
        home = request.base_url
        if _is_this_machine(home) and everywhere and (addresses := lan_addresses()):
            return home.replace(netloc=addresses[0] + (f":{home.port}" if home.port else ""))
    except ValueError:
        raise BadInput(_("The header Host is not an address.")) from None
    return home


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, those of a home or school network first."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    addresses = dict.fromkeys(IPv4Address(ip) for ip in found if isinstance(ip, str))
    usable = [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]
    # Containers and virtual machines mostly take their addresses from 172.16.0.0/12.
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))


def _is_this_machine(url: URL) -> bool:
    host = url.hostname or "localhost"
    try:
        address = ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
