import hashlib
import hmac
from collections import Counter

from pbm.api import Dice


def by_hand(seed, label, sides):
    return int(hmac.new(seed.encode(), label.encode(), hashlib.sha256).hexdigest(), 16) % sides + 1


def test_a_roll_is_what_the_docs_say_and_a_label_used_again_is_numbered():
    dice = Dice("seed")
    rolls = [dice.roll("lot", 1000), dice.roll("other", 1000), dice.roll("lot", 1000)]
    assert rolls == [by_hand("seed", label, 1000) for label in ("lot", "other", "lot #2")]


def test_every_order_of_a_sample_is_about_as_likely():
    orders = Counter(tuple(Dice(str(seed)).sample("deal", "abc", 3)) for seed in range(6000))
    assert len(orders) == 6 and all(900 < count < 1100 for count in orders.values())
