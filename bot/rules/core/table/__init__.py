"""The table that the bot holds, for any game played with a tape measure. A game plugs in through `Tabletop`."""
