"""Whole addresses, for links that are opened on other devices."""

from wasserspiele.pages.exchange import Request


def sites(request: Request) -> list[str]:
    """Where other devices reach this server's start page, the likeliest first, without a final slash.

    While the server listens only to its own computer, this is the address that works there.
    """
    network = request.network
    return (network.home_sites if network.is_own_computer else []) or [network.site]


def is_shut_in(request: Request) -> bool:
    """Whether links work only on the computer that hosts, until it opens the home network."""
    return request.network.is_own_computer and not request.network.home_sites


def link_starts(request: Request) -> list[str]:
    """What stands before the packed text in a shared link, the likeliest first."""
    if request.app:
        # The shell leads to the page for shared links. A second `#` would not get through every chat app.
        return [f"{request.app.address}#"]
    return [f"{site}/shared#" for site in sites(request)]
