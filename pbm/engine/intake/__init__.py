"""From stored mail to orders, talk and receipts: routing, admission, hearing, in that order."""

from pbm.engine.intake.pipeline import take_waiting

__all__ = ["take_waiting"]
