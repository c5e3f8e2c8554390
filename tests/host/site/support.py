import base64
import gzip
import io
import json
import re
import zipfile

from click.testing import CliRunner

from answertree.host.cli import main

SUM = "print('What is 1 + 1?')\nassert input() == '2'\n"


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


def files_of(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def site_data(folder):
    html = (folder / "index.html").read_text(encoding="utf-8")
    return json.loads(re.search(r'id="answertree-site"[^>]*>(.*?)</script>', html)[1])


def unwrapped(content):
    """Yield `content`, and whatever it holds as gzip, zip, base64 or JSON strings."""
    yield content
    if content.startswith(b"\x1f\x8b"):
        yield from unwrapped(gzip.decompress(content))
    elif content.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for name in archive.namelist():
                yield from unwrapped(archive.read(name))
    elif content.startswith(b"<!doctype"):
        for text in re.findall(rb'(?:base64,|text/plain"[^>]*>)([\w+/=]+)', content):
            yield from unwrapped(base64.b64decode(text))
        for text in re.findall(rb'type="application/json"[^>]*>(.*?)</script>', content):
            yield "\n".join(_strings(json.loads(text))).encode()


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
