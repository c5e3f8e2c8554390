"""An author's preview: a site on localhost that follows its SOURCE."""

from answertree.host.preview.builds import Preview
from answertree.host.preview.server import DEFAULT_PORT, listen

__all__ = ["DEFAULT_PORT", "Preview", "listen"]
