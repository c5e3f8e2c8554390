from click.testing import CliRunner

from answertree.host.cli import main


def build(source, out, *options):
    return CliRunner().invoke(main, ["build", str(source), "-o", str(out), *options])


def built(source, out, *options):
    result = build(source, out, *options)
    assert result.exit_code == 0, result.output or result.exception
    return out


def refusal(source, out, *options):
    result = build(source, out, *options)
    assert result.exit_code == 2, result.output or result.exception
    return result.output
