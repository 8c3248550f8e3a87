"""Odds, from playing the real rules along every way that the dice can fall, or a fair sample of them."""
