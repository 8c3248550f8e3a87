"""The private panel: a unit, then what it does, then at what. It knows nothing of Discord's interactions."""
