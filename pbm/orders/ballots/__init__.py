"""Votes in people's own words, which no grammar can list, read by a small trained model.

It is a second reader beside the grammar. It may find a vote that the grammar missed, and `bearing`
then weighs that as any other. It may doubt one that the grammar found. And it names the sentence
that is worth a question.
"""

from pbm.orders.ballots.opinion import Opinion

__all__ = ["Opinion"]
