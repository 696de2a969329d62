"""The games: pure functions from entrants, a rulebook and dice to what happened."""
