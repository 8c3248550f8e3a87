"""Concurrency: locks, background tasks, the worker process, and stopping cleanly."""
