"""Time the load of the same made-up ratings from one file, from 2,000 files and from 2,000 worksheets.

python benchmarks/many_files.py [RUNS]
"""

import random
import sys
import tempfile
from pathlib import Path

from timing import side_by_side
from xlsxwriter import Workbook

N_ANNOTATORS = 2_000
HEADER = ["lemma", "kwic_id", "pattern", "annotator", "score"]


def ratings_by_annotator():
    """Return 25 ratings for each annotator: five KWICs of one lemma against five patterns."""
    draw = random.Random(0)
    return {
        f"w{number}": [
            [f"verb{number % 50}", str(kwic), str(pattern), f"w{number}", draw.randint(1, 5)]
            for kwic in draw.sample(range(1, 41), 5)
            for pattern in range(1, 6)
        ]
        for number in range(N_ANNOTATORS)
    }


def write_csv(path, rows):
    path.write_text("".join(",".join(map(str, row)) + "\n" for row in [HEADER, *rows]))


def write_inputs(folder):
    ratings = ratings_by_annotator()
    write_csv(folder / "one.csv", [row for rows in ratings.values() for row in rows])
    (folder / "files").mkdir()
    with Workbook(folder / "worksheets.xlsx") as workbook:
        for annotator, rows in ratings.items():
            write_csv(folder / "files" / f"{annotator}.csv", rows)
            worksheet = workbook.add_worksheet(annotator)
            for number, row in enumerate([HEADER, *rows]):
                worksheet.write_row(number, 0, row)


def main(runs):
    inputs = {"one file": "one.csv", "2,000 files": "files", "2,000 worksheets": "worksheets.xlsx"}
    load = [sys.executable, "-m", "pdevdb", "load", "--scale", "1-5"]
    commands = [[*load, path, "--db", f"{number}.duckdb"] for number, path in enumerate(inputs.values())]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_inputs(folder)

        def remove_studies():
            for study in folder.glob("*.duckdb"):
                study.unlink()

        costs = side_by_side(commands, folder, runs, before=remove_studies)
    print("| 50,000 ratings in | Load |\n|---|---|")
    for title, cost in zip(inputs, costs, strict=True):
        print(f"| {title} | {cost} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 3)
