"""`answertree serve`"""

import signal
import tempfile
import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import click

from answertree.host.preview import DEFAULT_PORT, Preview, listen
from answertree.host.preview.builds import Build
from answertree.teaching.source import load

POLL_SECONDS = 0.25


@click.command("serve")
@click.argument("path", metavar="SOURCE", type=click.Path(path_type=Path))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"The port on localhost. [default: {DEFAULT_PORT}, or a free one]",
)
@click.option("--open", "open_browser", is_flag=True, help="Open the page in a browser.")
@click.option(
    "--release",
    type=click.Choice(["solutions"]),
    help="Show the site as it will be once the solutions are out.",
)
def command(path: Path, port: int | None, open_browser: bool, release: str | None) -> None:
    """Preview an assignment or a course on this computer. The page reloads when you save."""
    if not path.exists():
        load(path)  # says what may have been meant; any other fault can be mended while serving
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the builds are removed
    with (
        suppress(KeyboardInterrupt),
        tempfile.TemporaryDirectory(prefix="answertree-", ignore_cleanup_errors=True) as builds,
    ):
        preview = Preview(path, Path(builds), solutions=release is not None)
        with listen(preview, port) as address:
            _follow(preview, preview.refresh)
            click.echo(f"Serving {path} at {address} (Ctrl+C stops it)")
            if open_browser:  # a text browser would block until it is closed
                threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
            while True:
                time.sleep(POLL_SECONDS)
                if _follow(preview, preview.refresh):
                    click.echo(f"{time.strftime('%X')} Rebuilt")
                _follow(preview, preview.try_pools)


def _follow(preview: Preview, step: Callable[[], Build]) -> bool:
    """Print what is new after `step`, and say whether it led to a new site."""
    before, after = preview.state, step()
    for kind, old, new in (
        ("Error", before.errors, after.errors),
        ("Note", before.notes, after.notes),
    ):
        for message in new:
            if message not in old:
                click.echo(f"{kind}: {message}", err=True)
    return after.version != before.version
