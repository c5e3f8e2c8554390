"""The error that a command reports without a traceback."""

import click


class UserError(click.ClickException):
    """Something that the teacher can mend. The message names the cause."""

    exit_code = 2  # 1 is kept for "`check` found a fault"
