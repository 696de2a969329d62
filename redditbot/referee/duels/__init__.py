"""Duels by consent, from the challenge to the result.

The rulebook's own duel is sealed and rolled like a contest. The others are played in turns, and
of those this package knows only the shape in `rules.turns`.
"""
