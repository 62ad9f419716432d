"""What is queued for whom, and when the provider's send limit lets it leave."""
