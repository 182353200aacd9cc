"""The copy in memory that `check` and dry runs work on."""

import re
from pathlib import Path

import pdevdb
from pdevdb.facts.trial import USED_VIEWS
from pdevdb.store import ddl

ONLY_FOR_REPORTS = {"detail.progress", "detail.kept_judgment"}  # `status` and `show` read these.


def test_the_copy_has_every_view_and_macro_that_loads_and_edits_name():
    package = Path(pdevdb.__file__).parent
    files = [*package.glob("facts/**/*.py"), *package.glob("reading/**/*.py"), package / "store/lookup.py"]
    code = "\n".join(file.read_text(encoding="utf-8") for file in files)
    names = {name for found in re.findall(r"(?:FROM|JOIN) ([\w.]+)|(detail\.\w+)|(\w+)\(", code) for name in found}
    named = names & {view.name for view in ddl.views()}
    assert "detail.present_version" in named
    assert named - {view.name for view in ddl.views(USED_VIEWS)} == ONLY_FOR_REPORTS
