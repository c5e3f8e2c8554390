"""The site's icon, a forking tree."""

from importlib.resources import files

COLOUR = "#1f5fbf"


def svg() -> bytes:
    return (files(__name__) / "icon.svg").read_bytes()


def png(size: int) -> bytes:
    """Phones take only bitmaps for an installed app: 192 and 512 pixels, safe to crop round."""
    return (files(__name__) / f"icon-{size}.png").read_bytes()
