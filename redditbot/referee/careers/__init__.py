"""A subreddit's ledger of characters, derived from its official results."""
