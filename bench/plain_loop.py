"""The baseline of grading.py: `exec` each script on each file, in one process, with no isolation.

Usage: plain_loop.py SCRIPTS.json FOLDER. It prints each student's scores as JSON.
"""

import json
import random
import re
import sys
from pathlib import Path


def score(code: str, seed: int, answers: list[str]) -> float:
    given = iter(answers)
    random.seed(seed)
    try:
        exec(code, {"input": lambda *_: next(given, ""), "print": lambda *_, **__: None})
    except Exception as error:
        assert error.__traceback__ and error.__traceback__.tb_next
        line = code.splitlines()[error.__traceback__.tb_next.tb_lineno - 1]
        comment = re.search(r"#\s*score\s*=\s*([\d.]+)", line)
        return float(comment[1]) if comment else 0
    return 1


def main() -> None:
    scripts = json.loads(Path(sys.argv[1]).read_bytes())
    scores = {}
    for path in sorted(Path(sys.argv[2]).iterdir()):
        problems = json.loads(path.read_bytes())
        scores[problems[0]["studentId"]] = [
            score(code, int(problem["seed"]), [entry["value"] for entry in problem["inputs"]])
            for code, problem in zip(scripts, problems, strict=True)
        ]
    print(json.dumps(scores))


if __name__ == "__main__":
    main()
