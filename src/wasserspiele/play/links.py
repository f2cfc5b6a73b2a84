"""Private links, which bring a seat to another device. Each works once, within a day."""

from collections.abc import Collection
from dataclasses import replace

from wasserspiele.play import access
from wasserspiele.play.commands import OfferLink
from wasserspiele.play.refusals import Forbidden, Refused
from wasserspiele.play.seating import with_holder
from wasserspiele.play.table import Link, Table
from wasserspiele.play.visitors import derived_key, hashed

LINK_SECONDS = 24 * 60 * 60
MOST_LINKS = 8
"""For one seat. A further link voids the oldest."""
MOST_DEVICES = 8
"""A person who takes up a seat on more devices than this loses the oldest."""


def key_of(who: str, command: OfferLink) -> str:
    """A table keeps only its hash. It follows from the command, so a command that is repeated gets the same key."""
    return derived_key("link", who, command.id)


def offer(table: Table, who: str, command: OfferLink, present: Collection[str], time: float) -> Table:
    access.require_say_over(table, who, command.seat, present)
    if command.seat not in table.holders:
        raise Refused(Forbidden.NOT_YOUR_SEAT)
    valid = [link for link in table.links if link.expires > time]
    link = Link(who, command.seat, hashed(key_of(who, command)), time + LINK_SECONDS)
    for_seat = [*(each for each in valid if each.seat == command.seat), link][-MOST_LINKS:]
    return replace(table, links=(*(each for each in valid if each.seat != command.seat), *for_seat))


def follow(table: Table, who: str, key: str, time: float) -> Table:
    link = next((link for link in table.links if link.key == hashed(key) and link.expires > time), None)
    if link is None or link.giver not in table.members:
        raise Refused(Forbidden.BAD_LINK)
    if who == link.giver:
        return table  # Trying one's own link does not use it up.
    held = table.seats_of(link.giver)
    table = replace(table, links=tuple(each for each in table.links if each != link))
    if link.seat is not None and link.seat not in held:
        # A host gives a seat back to a person who has lost it.
        return _with_device(table, [link.seat], who)
    if link.seat is not None and len(held) > 1 and not table.own_dice:
        # One of several people at a screen moves to a device of their own.
        return replace(with_holder(table, replace(table.holders[link.seat], devices=(who,))), shared=True)
    if link.giver in table.hosts:
        table = replace(table, hosts=_joined(table.hosts, who))
    return _with_device(table, held, who)


def _with_device(table: Table, seats: list[int], device: str) -> Table:
    for seat in seats:
        table = with_holder(table, replace(table.holders[seat], devices=_joined(table.holders[seat].devices, device)))
    return table


def _joined(devices: tuple[str, ...], device: str) -> tuple[str, ...]:
    return (*(each for each in devices if each != device), device)[-MOST_DEVICES:]
