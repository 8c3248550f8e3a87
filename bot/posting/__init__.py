"""Getting messages to Discord: replies within its deadline, rulings at least once and in order, boards up to date."""
