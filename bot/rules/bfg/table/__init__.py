"""Gothic on a table that the bot holds. These modules measure, and feed the steps that roll for any battle."""
