"""Starmarshal: a Discord referee for space-combat tabletop games."""
