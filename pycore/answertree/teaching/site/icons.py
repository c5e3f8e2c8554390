"""The site's icon, a forking tree, drawn from one description as SVG and as PNG."""

import math
import struct
import zlib
from functools import cache

COLOUR = "#1f5fbf"

# On a square of 100, inside the circle that launchers never crop.
_ROOT, _FORK, _LEFT, _RIGHT = (50, 72), (50, 54), (33, 33), (67, 33)
# From, to, and half the width. A dot is a stroke of no length.
_STROKES = (
    *((_FORK, end, 3.0) for end in (_ROOT, _LEFT, _RIGHT)),
    *((dot, dot, 8.0) for dot in (_ROOT, _LEFT, _RIGHT)),
)


def svg() -> str:
    lines = "".join(
        f'<path d="M{x} {y}L{to_x} {to_y}" stroke-width="{2 * half:g}"/>'
        for (x, y), (to_x, to_y), half in _STROKES
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="10 10 80 80">'
        f'<rect x="10" y="10" width="80" height="80" rx="16" fill="{COLOUR}"/>'
        f'<g stroke="#fff" stroke-linecap="round">{lines}</g></svg>'
    )


@cache
def png(size: int) -> bytes:
    """Phones take only bitmaps for an installed app. The palette runs from our colour to white."""
    scale = size / 100
    rows = [bytearray(size + 1) for _ in range(size)]  # each starts with PNG's filter byte
    for start, end, half in _STROKES:
        a, b = complex(*start) * scale, complex(*end) * scale
        reach = half * scale + 1
        for y in _span(a.imag, b.imag, reach):
            for x in _span(a.real, b.real, reach):
                point = complex(x + 0.5, y + 0.5)
                along = 0 if a == b else min(1, max(0, ((point - a) / (b - a)).real))
                cover = min(1, half * scale + 0.5 - abs(point - a - along * (b - a)))
                rows[y][x + 1] = max(rows[y][x + 1], int(cover * 255))
    colour = bytes.fromhex(COLOUR[1:])
    palette = bytes(c + (255 - c) * level // 255 for level in range(256) for c in colour)
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", size, size, 8, 3, 0, 0, 0),
        b"PLTE" + palette,
        b"IDAT" + zlib.compress(b"".join(rows)),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def _span(one: float, other: float, reach: float) -> range:
    return range(math.floor(min(one, other) - reach), math.ceil(max(one, other) + reach))
