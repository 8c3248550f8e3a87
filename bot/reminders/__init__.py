"""Reminding whoever is holding up a battle. A battle's timer is saved with each of its moves."""
