import doctest
import re
from pathlib import Path

import nbclient
import nbformat
import pytest
import upstar

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/compare.md",
        "docs/explain.md",
        "docs/figures.md",
        "docs/graphs.md",
        "docs/play.md",
        "docs/python.md",
        "docs/quotients.md",
        "docs/sequences.md",
        "docs/tournaments.md",
    ],
)
def test_examples_print_what_their_comments_show(page, capsys):
    blocks = re.findall(
        r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL
    )
    code = "\n".join(block for block in blocks if "SLURMCluster" not in block)
    exec(compile(code, page, "exec"), {"__name__": __name__})
    printed = capsys.readouterr().out.splitlines()
    assert printed and printed == re.findall(r"^\s*(?:print.*  )?# -> (.*)$", code, re.MULTILINE)


@pytest.mark.parametrize("module", [upstar, upstar._calculator])
def test_docstrings(module):
    failed, attempted = doctest.testmod(module)
    assert attempted and not failed


@pytest.mark.parametrize("name", ["tutorial", "new-game", "nimber-hunt", "snort-temperature"])
def test_notebooks_run(name):
    notebook = nbformat.read(ROOT / "python/notebooks" / f"{name}.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=300).execute()
