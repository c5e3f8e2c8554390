"""The desk, built once for the whole run, on each test's own host.

    def test_something(page, desk_url):
        page.goto(desk_url)

`page` has the snapshots that earlier tests' desks took, as on a return visit, unless the test is
marked `cold`.
"""

import pytest

from answertree.host.kit import kit_for_building_the_desk
from answertree.teaching.desk.site import desk_file, desk_files
from answertree.teaching.site.output import write_folder
from e2e.desk.exposed import exposed_kit
from e2e.desk.memories import Memories
from e2e.hosting import Host


@pytest.fixture(scope="session")
def whole_kit():
    return kit_for_building_the_desk()


@pytest.fixture(scope="session")
def desk_folder(whole_kit, tmp_path_factory):
    folder = tmp_path_factory.mktemp("desk")
    write_folder(folder, desk_files(whole_kit))
    return folder


@pytest.fixture(scope="session")
def desk_html(whole_kit, tmp_path_factory):
    """The single file."""
    path = tmp_path_factory.mktemp("single") / "desk.html"
    path.write_bytes(desk_file(whole_kit))
    return path


@pytest.fixture(scope="session")
def memories(tmp_path_factory):
    return Memories(tmp_path_factory.mktemp("memories"))


@pytest.fixture
def host_desk(host, traffic):
    def put_up(folder):
        host.root.mkdir(exist_ok=True)
        (host.root / "desk").symlink_to(folder)
        traffic.allowed.append(f"{host.origin}/desk/")
        return f"{host.origin}/desk/"

    return put_up


@pytest.fixture
def desk_url(desk_folder, host_desk, host, context, memories, request):
    url = host_desk(desk_folder)
    if not request.node.get_closest_marker("cold"):
        memories.lend(context, host.origin)
    yield url
    memories.collect(context, host.origin)


@pytest.fixture(scope="session")
def exposed(whole_kit, tmp_path_factory):
    return exposed_kit(whole_kit, tmp_path_factory.mktemp("bundle"))


@pytest.fixture(scope="session")
def exposed_folder(exposed, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exposed")
    write_folder(folder, desk_files(exposed))
    return folder


@pytest.fixture
def elsewhere(traffic, tmp_path):
    """A second server. Its own record is the judge: Playwright also lists what was refused."""
    server = Host(tmp_path / "elsewhere")
    traffic.allowed.append(f"{server.origin}/")
    yield server
    server.stop()
