"""Everything that makes a log entry, one subject to a module."""
