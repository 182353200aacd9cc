"""Made-up input for each reader, at any size: python benchmarks/inputs.py STUDY FOLDER, from a generated study."""

import csv
import json
import sys
from pathlib import Path

import duckdb
import xlsxwriter

LARGEST_ENTRY = 83


def write_inputs(study, folder):
    (folder / "phitag").mkdir(parents=True)
    db = duckdb.connect()
    db.execute("CREATE TABLE patterns AS FROM read_csv(?, all_varchar = true, quote = '')", [f"{study}/patterns.tsv"])
    db.execute(
        """
        CREATE TABLE graded AS
        SELECT *, split_part(X, ':', 1) AS lemma, split_part(X, ':', 2)[6:] AS id, split_part(X, ':', 3)[9:] AS pattern,
            instr(KWIC, upper(lemma)) - 1 AS start
        FROM read_csv(?, all_varchar = true)
        """,
        [f"{study}/gradeup.csv"],
    )
    db.execute("""
        CREATE VIEW long AS
        SELECT lemma, id AS kwic_id, pattern, who[4:] AS annotator, score
        FROM (UNPIVOT graded ON COLUMNS('^Lik') INTO NAME who VALUE score);
        CREATE VIEW lines AS FROM graded WHERE pattern = '1'
    """)
    tables = {
        "ratings.csv": "FROM long",
        "ratings.parquet": "FROM long",
        "concordance.tsv": """
            SELECT lemma, WSDAV AS pattern, KWIC[:start] AS "left", lemma AS node,
                KWIC[start + len(lemma) + 1:] AS "right" FROM lines""",
        "phitag/uses.tsv": """
            SELECT lemma || id AS dataID, KWIC AS context, start || ':' || start + len(lemma) AS indices_target_token,
                '0:' || len(KWIC) AS indices_target_sentence, lemma FROM lines""",
        "phitag/senses.tsv": """
            SELECT lemma || '%' || pattern AS senseID, implicature AS definition, lemma FROM patterns""",
        "phitag/instances.tsv": """
            SELECT X AS instanceID, concat(lemma, id, ',', lemma, '%', pattern) AS dataIDs,
                '7,6,5,4,3,2,1' AS label_set, '-' AS non_label FROM graded""",
        "phitag/judgments.tsv": "SELECT X AS instanceID, LikAV AS label, '-' AS comment, 'AV' AS annotator FROM graded",
    }
    for name, query in tables.items():
        options = "(DELIMITER '\t')" if name.endswith(".tsv") else ""
        db.execute(f"COPY ({query}) TO '{folder / name}' {options}")

    graded = db.sql("SELECT * EXCLUDE (lemma, id, pattern, start) FROM graded")
    with xlsxwriter.Workbook(folder / "gradeup.xlsx", {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([graded.columns, *graded.fetchall()]):
            sheet.write_row(number, 0, row)

    patterns = db.execute("FROM patterns").fetchall()
    entries = (f"{lemma}\n" * (n == "1") + f"{n} {text}\n{meaning}\n" for lemma, n, text, meaning in patterns)
    (folder / "entries.txt").write_text("".join(entries))
    kinds = [{"term": f"Kind {lemma}", "sub": []} for lemma, number, *_ in patterns if number == "1"]
    (folder / "ontology.json").write_text(json.dumps([{"term": "Anything", "sub": kinds}]))
    write_largest_entry(
        folder / "largest", patterns, n_kwics=db.sql("SELECT count(*) // 29 FROM lines").fetchall()[0][0]
    )


def write_largest_entry(folder, patterns, n_kwics):
    """One verb as large as PDEV's largest, rated in full, in the study's dictionary."""
    folder.mkdir()
    entry = [
        ("break", number, text.replace(f" {lemma} ", " break "), meaning)
        for number, (lemma, _, text, meaning) in enumerate(patterns[:LARGEST_ENTRY], 1)
    ]
    ratings = [
        ("break", kwic, pattern, who, 7 if pattern == kwic % LARGEST_ENTRY + 1 else hash((kwic, pattern, who)) % 6 + 1)
        for kwic in range(n_kwics)
        for pattern in range(1, LARGEST_ENTRY + 1)
        for who in range(3)
    ]
    for name, rows in (
        ("patterns.csv", [("lemma", "pattern", "definition", "implicature"), *entry, *patterns]),
        ("ratings.csv", [("lemma", "kwic_id", "pattern", "annotator", "score"), *ratings]),
    ):
        with (folder / name).open("w", newline="") as file:
            csv.writer(file).writerows(rows)


if __name__ == "__main__":
    write_inputs(*map(Path, sys.argv[1:]))
