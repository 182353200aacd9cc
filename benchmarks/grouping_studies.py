"""The studies that benchmarks/grouping.py fits to and scores on. Each is made once, and then kept in a folder."""

import shutil

import numpy as np
import pandas as pd

from pdevdb import classify
from pdevdb.analysis.forecast.stages import refresh_predictors
from pdevdb.analysis.grouping.pairs import Pairs
from pdevdb.analysis.grouping.stages import CANDIDATES
from pdevdb.facts import LoadOptions, load
from pdevdb.store import Database, refresh


class Studies:
    def __init__(self, data, folder):
        self.data = data
        self.folder = folder
        self.groups = pd.read_csv(data / "ontonotes/groups.tsv", sep="\t")

    def wordnet(self):
        """All of WordNet's verbs."""
        path = self.folder / "wordnet.duckdb"
        if not path.exists():
            _load(path, self.data / "wordnet30")
        return path

    def plain(self):
        """The grouped verbs as a pattern dictionary would have them: a definition and a gloss, and nothing else."""
        path = self.folder / "plain.duckdb"
        if not path.exists():
            with Database(self.wordnet()) as db:
                patterns = db.sql("SELECT lemma, pattern_id AS pattern, definition, implicature FROM pattern").df()
            _load(path, self._saved("plain.csv", patterns[patterns.lemma.isin(self.groups.lemma)]))
        return path

    def with_lines(self):
        """WordNet with WSsim-2's ratings and choices, MASC's crowd labels, and a classifier of SemCor's lines."""
        path = self.folder / "lines.duckdb"
        if not path.exists():
            semcor = pd.read_csv(self.data / "semcor/verbs.tsv", sep="\t", quoting=3, keep_default_na=False)
            semcor = self._saved("semcor.csv", semcor[semcor.lemma.isin(self.groups.lemma)])
            masc = self._saved("masc.csv", self._masc())
            shutil.copy(self.wordnet(), path)
            for files in ([self.data / "wssim2", self.data / "wsbest"], [semcor], [masc]):
                _load(path, *files)
        with Database(path) as db:
            classify.train(db, encoder="small")
        return path

    def pairs(self, path, encoder):
        """Return the pairs of the grouped verbs, and whether each is one sense; NaN where a sense has no group."""
        with Database(path) as db:
            refresh_predictors(db, encoder)
            for stage in CANDIDATES.needs:
                refresh(db, stage)
            pairs = Pairs.read(db)
        pairs = pairs.of_entries(pd.Series(pairs.columns["lemma"]).isin(self.groups.lemma).to_numpy())
        group_of = self.groups.set_index("pattern").group
        a, b = (pd.Series(pairs.columns[side]).map(group_of) for side in ("pattern_a", "pattern_b"))
        return pairs, np.where(a.isna() | b.isna(), np.nan, a == b)

    def _masc(self):
        """Return MASC's labels as sense keys, found by their glosses."""
        with Database(self.wordnet()) as db:
            keys = db.sql("SELECT lemma, pattern_id, gloss AS implicature FROM wordnet_sense").df()
        senses = pd.read_csv(self.data / "masc/senses.csv").rename(columns={"pattern": "best"})
        labels = pd.read_csv(self.data / "masc/labels.csv.gz").merge(senses)
        labels["lemma"] = labels.lemma.str.replace("-v", ".v")
        labels["kwic_id"] = "masc" + labels.kwic_id.astype(str)
        labels = labels[labels.lemma.isin(self.groups.lemma)].merge(keys)
        return labels.assign(best=labels.pattern_id)[["lemma", "kwic_id", "annotator", "best"]]

    def _saved(self, name, table):
        table.to_csv(self.folder / name, index=False)
        return self.folder / name


def _load(path, *files):
    with Database(path, create=True) as db:
        load(db, files, LoadOptions())
