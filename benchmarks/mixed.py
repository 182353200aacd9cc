"""Time models with random intercepts on WSsim, for docs/methods.md. It needs ../shared."""

import tempfile
import time
from pathlib import Path

from pdevdb import Study

FORMULAS = (
    "score ~ (1|lemma) + (1|annotator)",
    "score ~ (1|lemma) + (1|pattern_id) + (1|kwic_id) + (1|annotator)",
)

with tempfile.TemporaryDirectory() as folder:
    study = Study(Path(folder, "wssim.duckdb"))
    study.load(Path(__file__).resolve().parents[2] / "shared/data/wssim2")
    study.regress()
    for formula in FORMULAS:
        start = time.process_time()
        parts = study.regress(formula, show="variance")
        print(f"{formula}: {time.process_time() - start:.1f} s of CPU")
        print(parts.to_string(index=False))
