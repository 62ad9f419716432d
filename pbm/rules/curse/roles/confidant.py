"""The Confidant learns, when the first Night ends, of one other player who is no Puppet."""

from pbm.api import Seat
from pbm.rules.curse.roles._role import Answer, Night, Role


def confide(night: Night, seat: Seat) -> Answer:
    cave = night.cave
    # Never empty: with one loyal player left, the Puppets would have won.
    loyal = [other for other in cave.present if other != seat and other not in cave.puppets]
    return {"target": night.dice.choice("the Confidant's friend", loyal)}


CONFIDANT = Role("Confidant", only_night=1, act=confide, forgery="FORGE CONFIDANT {target:seat}")
