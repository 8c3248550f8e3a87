"""A Call to Arms on the table that the bot holds: it measures, and feeds the same steps that roll the dice."""
