"""The picture of a tabletop, for any game that is played on one."""
