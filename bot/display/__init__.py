"""What players see: rulings as embeds, and the state as a board, a map or a chart."""
