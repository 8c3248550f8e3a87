"""The rules, as pure functions: `core`, and one package for each system."""
