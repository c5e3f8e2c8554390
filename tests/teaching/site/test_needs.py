import pytest

from answertree.host.kit import shipped_kit
from answertree.teaching.errors import UserError
from answertree.teaching.site.needs import find_needs
from answertree.teaching.source import load
from tests.disk import write
from tests.teaching.site.support import built, needs_of, site_data, wheel


@pytest.mark.parametrize(
    ("script", "sympy"),
    [
        ("import math  # not sympy", False),
        ("def f():\n    from sympy.abc import x", True),
        ("import mpmath", False),
        ("__import__('sympy')", True),
        ("from answertree.author import ask_number\nask_number()", False),
        ("from answertree.author import ask_matrix\nask_matrix()", True),
    ],
)
def test_sympy_is_included_only_where_it_is_used(script, sympy, tmp_path):
    assert needs_of(tmp_path, script).sympy == sympy


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("import math\nimport scipy.linalg", 'line 2: the page has no module `scipy`.*"scipy"'),
        ("import tkinter", "line 1: the browser's Python has no `tkinter`"),
        ("from . import shared", "cannot import a file beside it"),
        ("import one", "cannot import a file beside it"),
        ("try:\n    import scipy\nexcept KeyError:\n    pass", "line 2"),
    ],
)
def test_an_import_that_the_page_cannot_satisfy_stops_the_build(script, said, tmp_path):
    with pytest.raises(UserError, match=said):
        needs_of(tmp_path, script)


def test_an_included_module_is_offered_and_brings_what_it_needs(tmp_path):
    files = {"assignment.toml": 'include = ["_lib.py"]', "one.py": "from _lib import *\nplot()"}
    source = load(write(tmp_path, {**files, "_lib.py": "from answertree.author import *"}))
    needs = find_needs(source, source.assignment, shipped_kit(), strict=True)
    assert (needs.helpers, needs.sympy) == (("answertree.author.plotting",), False)
    source = load(write(tmp_path, {"_lib.py": "\nimport scipy"}))
    with pytest.raises(UserError, match=r"_lib\.py, line 2: the page has no module `scipy`"):
        find_needs(source, source.assignment, shipped_kit(), strict=True)


def test_an_import_with_a_fallback_is_allowed(tmp_path):
    assert needs_of(tmp_path, "try:\n    import scipy\nexcept ImportError:\n    pass").wheels == ()


def test_an_import_for_type_checkers_alone_is_not_needed(tmp_path):
    code = "import typing as t\nif t.TYPE_CHECKING:\n    import scipy"
    assert needs_of(tmp_path, code).modules == {"typing"}


def test_what_runs_only_once_a_module_is_found_may_use_it(tmp_path):
    code = "try:\n    import scipy\nexcept ImportError:\n    pass\nelse:\n    import scipy.linalg"
    assert needs_of(tmp_path, code).wheels == ()


def test_the_fallback_for_a_missing_module_must_itself_be_there(tmp_path):
    with pytest.raises(UserError, match="line 4: the page has no module `pandas`"):
        needs_of(tmp_path, "try:\n    import scipy\nexcept ImportError:\n    import pandas")


def test_a_rarer_module_that_a_script_names_is_fetched_before_the_start(tmp_path):
    source = write(tmp_path / "homework", {"one.py": "from sympy import stats\ninput()"})
    plan = site_data(built(source, tmp_path / "site"))["python"]
    assert plan["first"] == ["sympy-first", "sympy-rest"]
    assert plan["later"] == ["stdlib-rest", "library-charset_normalizer"]


def test_a_library_comes_only_with_a_site_that_uses_it_and_the_teachers_own_comes_first(tmp_path):
    assert needs_of(tmp_path, "import math").libraries == ()
    assert needs_of(tmp_path, "from pint.util import logger").libraries == ("pint",)
    own = needs_of(tmp_path, "import pint", wheel(tmp_path, "pint"))
    assert (own.libraries, [each.name for each in own.wheels]) == ((), ["pint"])


def test_a_distribution_brings_mpmath_alone_unless_sympy_brings_it(tmp_path):
    script = "from answertree.author import distribution\ndistribution.student_t(3)"
    alone, with_sympy = needs_of(tmp_path, script), needs_of(tmp_path, script + "\nimport sympy")
    assert (alone.sympy, alone.libraries) == (False, ("mpmath",))
    assert (with_sympy.sympy, with_sympy.libraries) == (True, ())


def test_a_teachers_own_wheel_is_taken_from_the_folder(tmp_path):
    needs = needs_of(tmp_path, "import course", wheel(tmp_path, "course"))
    assert [each.modules for each in needs.wheels] == [{"course"}]
