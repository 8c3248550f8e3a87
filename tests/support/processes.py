"""Processes for tests. Imports take longer than most tests do, so each is copied from one that has them."""

import multiprocessing

LEEWAY = 10  # the bot's time limits are this many times as long, wherever a test is not about them
PRELOADED = ["tests.support.preloaded"]


def quick_start_method():
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return "spawn"
    multiprocessing.set_forkserver_preload(PRELOADED)
    return "forkserver"
