import pytest


class Entries:
    """Writes small studies. Scores and tags are given per KWIC, with - for none."""

    def __init__(self, db):
        self.db = db

    def rate(self, lemma, *patterns, annotators="A"):
        """One string of digits per pattern. Annotators who agree give an appropriateness of three times the digit."""
        rows = [
            (lemma, str(kwic), str(pattern), who, float(score))
            for pattern, scores in enumerate(patterns, 1)
            for kwic, score in enumerate(scores, 1)
            for who in annotators
            if score != "-"
        ]
        self._add("rating", rows)

    def tag(self, lemma, **tags):
        """CPA tags, separated by spaces, for each annotator; 1+2 is a choice of two."""
        names = {"u": "unclassified", "x": "not_this_verb", "f": "figurative", "c": "coercion"}
        rows = [
            (lemma, str(kwic), who, names.get(tag[0], tag[0]), names.get(tag[2:]))
            for who, given in tags.items()
            for kwic, choice in enumerate(given.split(), 1)
            for tag in choice.split("+")
            if tag != "-"
        ]
        self._add("best_pattern", rows)

    def _add(self, table, rows):
        with self.db.writing():
            self.db.insert(table, dict(zip(self.db.sql(f"FROM {table}").columns, zip(*rows, strict=True), strict=True)))
            self.db.execute(f"""
                UPDATE study SET scale_min = 1, scale_max = 7;
                INSERT OR IGNORE INTO lemma SELECT DISTINCT lemma FROM {table};
                INSERT OR IGNORE INTO annotator (annotator) SELECT DISTINCT annotator FROM {table};
                INSERT OR IGNORE INTO kwic (lemma, kwic_id, text) SELECT DISTINCT lemma, kwic_id, 'line ' || kwic_id
                FROM {table};
                INSERT OR IGNORE INTO pattern (lemma, pattern_id) SELECT DISTINCT lemma, pattern_id FROM {table}
                WHERE pattern_id NOT IN ('unclassified', 'not_this_verb')
            """)


@pytest.fixture
def entries(db):
    return Entries(db)
