"""The words of the turn-based duels: one grammar for each system."""
