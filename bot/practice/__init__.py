"""The practice table: the real bot on a simulated server, played from a script or in a browser."""
