import json
from collections.abc import Iterator
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from queue import SimpleQueue
from typing import Any
from unittest.mock import Mock
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner

from answertree.files import derive_seed, variant_key
from answertree.host.cli import main
from answertree.host.preview import Preview, listen, server
from answertree.teaching.errors import UserError
from tests.disk import write
from tests.teaching.source.folders import TRIO


@dataclass(frozen=True)
class Served:
    folder: Path
    preview: Preview
    port: int

    def save(self, files: dict[str, str]) -> dict[str, Any]:
        write(self.folder, files)
        self.preview.refresh()
        return self.state()

    def state(self, student: str = "") -> dict[str, Any]:
        return json.loads(self.get(f"/__preview/state.json?id={student}")[1])

    def get(self, path: str, **headers: str) -> tuple[int, str]:
        connection = HTTPConnection("127.0.0.1", self.port)
        try:
            connection.request("GET", path, headers=headers)
            reply = connection.getresponse()
            return reply.status, reply.read().decode()
        finally:
            connection.close()


@pytest.fixture
def served(tmp_path: Path) -> Iterator[Served]:
    (tmp_path / "hw").mkdir()
    preview = Preview(tmp_path / "hw", tmp_path / "builds")
    with listen(preview, 0) as address:
        yield Served(tmp_path / "hw", preview, urlsplit(address).port or 0)


def test_a_save_makes_a_new_version_and_other_files_do_not(served: Served) -> None:
    first = served.save({"a.py": "print('<img src=\"img/a.svg\">')", "img/a.svg": "<svg/>"})
    assert served.save({"notes.txt": "x", "130.json": "[]"}) == first
    second = served.save({"img/a.svg": "<svg></svg>"})
    third = served.save({"b.py": "print('a second problem')"})
    assert len({first["version"], second["version"], third["version"]}) == 3
    assert "a second problem" in served.get("/")[1]


def test_a_script_outside_the_folder_is_watched(served: Served) -> None:
    settings = '[[problem]]\nscript = "../bank/a.py"'
    served.save({"assignment.toml": settings, "../bank/a.py": "print(1)"})
    served.save({"../bank/a.py": "print('edited')"})
    assert "edited" in served.get("/")[1]


def test_a_fault_keeps_the_last_site_and_goes_when_mended(served: Served) -> None:
    good = served.save({"a.py": "print('still here')"})
    broken = served.save({"assignment.toml": "titel = 1"})
    assert "line 1: unknown key `titel`" in broken["errors"][0]
    assert broken["version"] == good["version"] and "still here" in served.get("/")[1]
    assert served.save({"assignment.toml": "# mended, and as it was"}) == good


def test_a_source_that_never_built_still_gets_a_page_with_the_bar(served: Served) -> None:
    assert "no problem scripts" in served.save({})["errors"][0]
    status, page = served.get("/")
    assert status == 200 and "preview.js" in page


def test_a_syntax_error_shows_even_in_a_script_that_the_page_never_runs(served: Served) -> None:
    (error,) = served.save(TRIO | {"x_Grading.py": "x = 1\nif x\n"})["errors"]
    assert error.startswith("x_Grading.py, line 2: ")
    assert len(served.save({"x_Exercise.py": "print("})["errors"]) == 2


def test_a_real_id_keeps_its_variant_and_a_stand_in_gets_its_seed(served: Served) -> None:
    assert served.save({"a.py": "print(1)"})["idPrefix"] == ""
    assert served.save({"assignment.toml": 'salt = "s"'})["idPrefix"] == "seed-"
    assert f'"{variant_key("hw", "seed-7")}":7' in served.get("/?id=seed-7")[1]
    assert served.state("seed-7")["seed"] == "7"
    assert served.state("7")["seed"] == str(derive_seed("7", "s"))


def test_only_the_site_is_served_and_only_as_localhost(served: Served, tmp_path: Path) -> None:
    served.save(TRIO)
    page = served.get("/", Host=f"localhost:{served.port}")[1]
    assert "print('Exercise')" in page and "print('Grading')" not in page
    private = (tmp_path / "hw" / "x_Grading.py").as_posix()
    for path in ("/x_Grading.py", "/../../hw/x_Grading.py", f"/%2F{private}", "/%00", "/assets"):
        assert served.get(path)[0] == 404
    assert served.get("/", Host="example.org")[0] == 403


def test_a_busy_port_is_an_error_only_if_it_was_asked_for(
    served: Served, monkeypatch: pytest.MonkeyPatch
) -> None:
    with pytest.raises(UserError, match="Try another --port"), listen(served.preview, served.port):
        pass
    monkeypatch.setattr(server, "DEFAULT_PORT", served.port)
    with listen(served.preview, None) as address:
        assert urlsplit(address).port != served.port


def test_serve_stops_at_once_for_a_source_that_is_not_there(tmp_path: Path) -> None:
    result = CliRunner().invoke(main, ["serve", str(tmp_path / "missing"), "--port", "0"])
    assert result.exit_code == 2 and "does not exist" in result.stderr


def test_serve_opens_the_browser_on_its_own_address(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    opened: SimpleQueue[str] = SimpleQueue()
    control_c = Mock(side_effect=KeyboardInterrupt)
    monkeypatch.setattr("webbrowser.open", opened.put)
    monkeypatch.setattr("signal.signal", Mock())
    monkeypatch.setattr("answertree.host.commands.serve.time", Mock(sleep=control_c))
    write(tmp_path, {"a.py": "print(1)"})
    result = CliRunner().invoke(main, ["serve", str(tmp_path), "--port", "0", "--open"])
    assert result.exit_code == 0
    assert f" at {opened.get(timeout=60)} " in result.stdout


def test_a_course_is_served_whole_and_each_page_has_its_own_seed(served: Served) -> None:
    listed = '[[assignment]]\nfolder = "one"\n[[assignment]]\nfolder = "more/two"'
    files = {"one/a.py": "print(1)", "more/two/a.py": "print(2)", "course.toml": listed}
    served.save(files | {"more/two/assignment.toml": "[variants]\n7 = 99"})
    assert [served.state(f"7&page={page}.html")["seed"] for page in ("one", "two")] == ["7", "99"]
    served.save({"more/two/a.py": "print('edited')"})
    assert all(part in served.get("/two.html")[1] for part in ("edited", "/__preview/preview.js"))
    assert "two.html" in served.get("/")[1]
