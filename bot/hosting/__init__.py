"""Running the bot for years: the process, its logging, its backups, and the commands that a host uses."""
