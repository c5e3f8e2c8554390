import base64
import gzip
import io
import json
import re
import zipfile

import pytest

# These start no process once web/ has been bundled, so they run inside Pyodide too.
from answertree.host.building import build_site
from answertree.host.kit import shipped_kit
from answertree.teaching.errors import UserError
from answertree.teaching.site.needs import find_needs
from answertree.teaching.source import load
from tests.disk import write

SUM = "print('What is 1 + 1?')\nassert input() == '2'\n"


def built(source, out, build=build_site, **options):
    build(load(source, building=True), out, **options)
    return out


def refusal(source, out, build=build_site):
    with pytest.raises(UserError) as refused:
        built(source, out, build)
    return refused.value.message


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


def needs_of(folder, script, *packages):
    write(folder, {"one.py": script, "assignment.toml": f"packages = {list(packages)}"})
    source = load(folder)
    return find_needs(source, source.assignment, shipped_kit(), strict=True)


def wheel(folder, name, *requires, version="1.0", tag="py3-none-any"):
    metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(f"{name}/__init__.py", "")
        about = f"{name}-{version}.dist-info"
        needed = "".join(f"Requires-Dist: {line}\n" for line in requires)
        archive.writestr(f"{about}/METADATA", metadata + needed)
        archive.writestr(f"{about}/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}\n")
    file = f"{name}-{version}-{tag}.whl"
    write(folder, {file: buffer.getvalue()})
    return file
