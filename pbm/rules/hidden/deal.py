"""Who gets which role."""

from collections.abc import Sequence

from pbm.api import Dice, Seat


def deal_roles(
    dice: Dice, seats: Sequence[Seat], pack: Sequence[str], plain: str
) -> dict[Seat, str]:
    """The seats that `pack` does not reach get the `plain` role."""
    holders = dict(zip(dice.sample("roles", seats, len(pack)), pack, strict=True))
    # In seat order, so that no later list can show the order of the deal.
    return {seat: holders.get(seat, plain) for seat in seats}
