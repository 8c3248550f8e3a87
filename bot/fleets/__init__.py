"""Fleets from files and lists, a server's own classes, saved fleets and campaign standings."""
