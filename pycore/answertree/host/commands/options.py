"""Options that several commands take."""

import click

native_option = click.option(
    "--native", is_flag=True, help="Run scripts in this computer's Python, not in the page's."
)
