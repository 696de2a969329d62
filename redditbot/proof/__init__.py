"""Seals, records and their checking: how anyone can confirm a result without trusting the post."""
