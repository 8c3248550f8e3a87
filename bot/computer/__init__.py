"""The computer opponent's thinking. It is pure, and runs in the worker process."""
