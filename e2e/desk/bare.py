"""The desk with its runtime in place of its page, and one more operation, which runs any script."""

from dataclasses import replace

from answertree.host.kit import vendor_folder
from answertree.host.tools.esbuild import esbuild
from tests.disk import ROOT

_PAGE = f"""
import * as runtime from {str(ROOT / "web/desk/runtime/index.js")!r};
import {{ watchOffline }} from {str(ROOT / "web/runtime/offline.js")!r};
Object.assign(window, runtime);
watchOffline((offline) => (window.offline = offline));
"""

_TRIAL = """
from answertree.teaching.jobs import Failure, Job, Limits, request_for
from answertree.teaching.playing import Play
from answertree.teaching.source import load


def run(desk, answers, seconds):
    setup = desk.place(load(desk.work / "trial")).setups(Limits(seconds))[0]
    results = {}
    yield (
        Job(setup, request_for(Play(1, (answer,))), lambda it, at=at: results.update({at: it}))
        for at, answer in enumerate(answers)
    )
    return [results[at] for at in range(len(answers))]


OPERATIONS = {"run": run}
"""

# For `evaluate`: runs a script, with the guard off, once on each answer.
RUN = """async ([script, answers, seconds]) => {
  put("work/trial/assignment.toml", '[[problem]]\\nscript = "one.py"\\nguard = false');
  put("work/trial/one.py", script);
  return ask({ op: "trial.run", answers, seconds });
}"""


def bare_kit(kit, scratch):
    (scratch / "page.js").write_text(_PAGE)
    bundle = scratch / "bundle.js"
    tools = vendor_folder() / "tools" / "node_modules"
    esbuild(tools, scratch / "page.js", "--bundle", "--format=esm", f"--outfile={bundle}")
    own = {
        "desk/web/desk.js": bundle.read_bytes(),
        "desk/python/answertree/teaching/desk/trial.py": _TRIAL.encode(),
    }
    return replace(kit, files={**kit.files, **own})
