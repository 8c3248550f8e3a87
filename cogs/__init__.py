"""The slash commands. A cog turns options into a typed action, and holds no rules and no SQL."""
