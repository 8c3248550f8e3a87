"""Verifiable dice, and the battle log that records them. `docs/dice.md` gives the format."""
