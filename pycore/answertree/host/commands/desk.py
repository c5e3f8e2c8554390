"""`answertree desk`"""

import signal
import threading
import time
import webbrowser
from contextlib import suppress
from pathlib import Path

import click

from answertree.host.desk_server import DEFAULT_PORT, serve_files
from answertree.host.kit import kit_for_building_the_desk
from answertree.teaching.desk.site import desk_file, desk_files
from answertree.teaching.site import output


@click.command("desk")
@click.option(
    "-o",
    "--output",
    "out",
    type=click.Path(path_type=Path),
    metavar="PATH",
    help="Write the desk there, for any static host, and do not open it.",
)
@click.option(
    "--single-file",
    is_flag=True,
    help="Write one HTML file, which needs no host. [default PATH: desk.html]",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"The port on localhost. Each has its own stored work. [default: {DEFAULT_PORT}]",
)
def command(out: Path | None, single_file: bool, port: int | None) -> None:
    """Open the teacher's desk: write, check, publish and grade in a browser."""
    if port is not None and (out or single_file):
        raise click.UsageError("--port is for opening the desk, and not for writing it.")
    kit = kit_for_building_the_desk()
    if single_file:
        out = out or Path("desk.html")
        output.write_file(out, desk_file(kit))
        click.echo(f"Wrote {out}. Open it in a browser, or send it to a colleague.")
    elif out:
        output.write_folder(out, desk_files(kit))
        click.echo(f"Wrote {out}. Put that folder on any static host.")
    else:
        _open(desk_files(kit), DEFAULT_PORT if port is None else port)


def _open(files: dict[str, bytes], port: int) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), serve_files(files, port) as address:
        click.echo(f"The desk is at {address} (Ctrl+C stops it)")
        # A text browser would block until it is closed.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        while True:
            time.sleep(1)
