"""The battle report: one HTML file that tells a battle and checks its log in the reader's browser."""

from bot.report.page import render

__all__ = ["render"]
