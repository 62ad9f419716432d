"""From stored mail to orders, talk and receipts. pipeline.py shows the stages in order."""
