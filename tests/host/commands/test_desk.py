import re
import shlex
import shutil
import socket
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from click.testing import CliRunner

from answertree.host.cli import main
from answertree.host.kit import kit_for_building_the_desk, shipped_kit, vendor_folder, web_folder
from answertree.host.tools import esbuild
from answertree.teaching.site import site_files
from answertree.teaching.source import load
from tests.disk import EXAMPLE, ROOT, write
from tests.teaching.site.support import files_of, unwrapped

DESKS_OWN = re.compile(rb"cm-editor|jinja2|openpyxl|tomlkit|answertree/teaching/", re.IGNORECASE)


def answertree(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def test_the_projects_pages_are_built_as_its_workflow_says(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    workflow = (ROOT / ".github" / "workflows" / "pages.yml").read_text(encoding="utf-8")
    for line in re.findall(r"(?m)^ +answertree (.*)", workflow):
        words = (word.replace("$RUNNER_TEMP", str(tmp_path)) for word in shlex.split(line))
        result = answertree(*words)
        assert result.exit_code == 0, result.output
    site = files_of(tmp_path / "site")
    assert {"index.html", "service-worker.js", "course/index.html"} <= site.keys()
    named = re.findall(rb"assets/[\w.-]+", site["index.html"])
    assert len(named) > 10
    assert {name.decode() for name in named} <= site.keys()
    assert b'"clock":"data:' in site["index.html"]  # no update can take the time limits away
    for licence in (b"codemirror-view", b"jinja2", b"pyodide"):
        assert b"==== " + licence in site["licences.txt"]
        assert b"==== " + licence in site["answertree-desk.html"]


def test_a_students_site_is_no_larger_for_the_desk(tmp_path):
    source = load(EXAMPLE, building=True)
    site = site_files(source, shipped_kit())
    assert site == site_files(source, kit_for_building_the_desk())
    for name, content in site.items():
        assert not any(map(DESKS_OWN.search, unwrapped(content))), name

    # So nothing that a site takes from web/ imports anything of the desk's.
    web = shutil.copytree(web_folder(), tmp_path / "web", ignore=shutil.ignore_patterns("desk"))
    esbuild.bundle(web, vendor_folder() / "tools" / "node_modules", tmp_path / "without")
    assert files_of(tmp_path / "without").keys() == shipped_kit().folder("web").keys()


def test_it_opens_the_desk_and_names_a_port_that_is_taken(tmp_path, monkeypatch):
    opener = write(tmp_path, {"browser.py": "import sys; print('Opened', sys.argv[1], flush=True)"})
    monkeypatch.setenv("BROWSER", f"{shlex.join([sys.executable, str(opener / 'browser.py')])} %s")
    command = [sys.executable, "-m", "answertree", "desk", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http\S+", server.stdout.readline())[0]
            assert server.stdout.readline().split() == ["Opened", address]
            get = build_opener(ProxyHandler({})).open
            assert b"<title>answertree desk</title>" in get(address).read()
            assert get(f"{address}service-worker.js").headers["Content-Type"] == "text/javascript"
            with pytest.raises(HTTPError, match="404"):
                get(f"{address}../pyproject.toml")
        finally:
            server.terminate()

    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = answertree("desk", "--port", taken.getsockname()[1])
    assert result.exit_code == 2
    assert "Another --port starts with none of the work stored there" in result.stderr


def test_it_replaces_no_file_of_the_teachers(tmp_path):
    write(tmp_path, {"index.html": "Mine"})
    for options in (["-o", tmp_path], ["--single-file", "-o", tmp_path / "index.html"]):
        assert "was not written by answertree" in answertree("desk", *options).stderr
    assert files_of(tmp_path) == {"index.html": b"Mine"}
