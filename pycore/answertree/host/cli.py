"""The `answertree` command."""

import importlib
from typing import Any

import click

from answertree.teaching.errors import UserError

COMMANDS = ("init", "run", "serve", "check", "build", "grade", "export", "import", "desk")


class _Refusal(click.ClickException):
    exit_code = 2  # 1 is kept for "`check` found a fault"


class _Commands(click.Group):
    """Imports a command only when it is used, so that none pays for the others' start-up."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = "import_" if cmd_name == "import" else cmd_name
        command: click.Command = importlib.import_module(
            f"answertree.host.commands.{module}"
        ).command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise _Refusal(error.message) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="answertree")
def main() -> None:
    """Homework in the browser where a student never loses an answer."""
