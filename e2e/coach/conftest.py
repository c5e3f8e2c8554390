"""One site and one browser profile for all these tests, so that Python is fetched only once."""

import itertools

import pytest

from answertree.host.building import build_site
from answertree.teaching.source import load
from e2e.coach.coached import Coached
from e2e.coach.mock_model import MockModel
from e2e.conftest import PATIENCE_MS
from e2e.hosting import Host
from tests.coach.student import SUM
from tests.worksheet.driver import EIGEN

ECHO = "if input() != '<b>$1$</b>':\n    raise Exception('No.')"
PROBLEMS = (SUM, SUM, SUM, SUM, EIGEN, EIGEN, EIGEN, ECHO)

_IDS = itertools.count(17)


class Course:
    def __init__(self, folder, context):
        self.source, self.context = folder / "homework", context
        self.host = Host(folder / "www")
        self.source.mkdir()
        for number, code in enumerate(PROBLEMS, 1):
            (self.source / f"{number}.py").write_text(code, encoding="utf-8")
        self.url = self.publish("homework")

    def publish(self, name):
        build_site(load(self.source, building=True), self.host.root / name)
        return f"{self.host.origin}/{name}/"

    def new_tab(self, url=None):
        return Coached(self.context.new_page(), url or self.url)


@pytest.fixture(scope="package")
def shared_course(browser, tmp_path_factory):
    context = browser.new_context(locale="en-GB", has_touch=True)
    context.set_default_timeout(PATIENCE_MS)
    course = Course(tmp_path_factory.mktemp("course"), context)
    yield course
    context.close()
    course.host.stop()


@pytest.fixture
def course(shared_course, traffic):
    traffic.allowed.append(f"{shared_course.host.origin}/")
    traffic.watch(shared_course.context)
    yield shared_course
    for page in shared_course.context.pages:
        page.close()


@pytest.fixture
def student_id():
    return f"student-{next(_IDS):03}"


@pytest.fixture
def student(course, student_id):
    return course.new_tab().start(student_id)


@pytest.fixture
def model(traffic):
    model = MockModel()
    traffic.allowed.append(f"{model.address}/")
    yield model
    model.stop()
