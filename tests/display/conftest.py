import pytest

from bot.display.canvas import TEXT, Box, Canvas


@pytest.fixture
def written(monkeypatch):
    """Each text that is drawn, with its size and the box that its letters fill."""
    texts, write = [], Canvas.text

    def spy(canvas, at, text, colour="white", size=TEXT, align="left"):
        write(canvas, at, text, colour, size, align)
        _, (x, y), stencil = canvas._texts[-1]  # noqa: SLF001
        left, top, right, bottom = stencil.getbbox()
        texts.append((text, size, Box(x + left, y + top, x + right, y + bottom)))

    monkeypatch.setattr(Canvas, "text", spy)
    return texts
