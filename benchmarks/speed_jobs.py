"""What benchmarks/speed.py times on a small and a large study: the state that each job starts from, and the job.

LEMMA stands for a rated lemma, and KWIC for one of its lines.
"""

# The command that leads to each state, and the state that it starts from.
STATES = {
    "loaded": ("empty", "load study"),
    "analysed": ("empty", "analyze study --no-report"),
    "edited": ("analysed", "edit merge LEMMA 1 2"),
    "in two rounds": ("analysed", "load study/gradeup.csv --round second"),
    "trained": ("analysed", "classify train --model lexical"),
}
COMMANDS = {
    "empty": ["analyze study --no-report", "load study", "check study"],
    "loaded": ["distances --format csv", "regress", "agreement", "agreement --by annotator", "consensus", "diagnose"],
    "analysed": [
        "analyze study --no-report",
        "sql 'FROM pair_rivalry' --format csv",
        "status",
        "rivals",
        "show LEMMA",
        "merge LEMMA 1 2",
        "exclude AV",
        "assign expert AV",
        "edit merge LEMMA 1 2",
        "edit merge LEMMA 1 2 --dry-run",
        "edit split LEMMA 1 99 --line KWIC",
        "edit add LEMMA 99 --implicature new",
        "edit reword LEMMA 1 --implicature shorter",
        "edit renumber LEMMA 1=2 2=1",
        "edit retire LEMMA 1",
        "edit keep LEMMA 1 2",
        "edit pin LEMMA 1 KWIC",
        "edit apply edits.csv",
        "lines LEMMA",
        "sketch LEMMA",
        "draft LEMMA",
        "diagnose --show plan",
        "regress --formula 'rivalry ~ distance * finite + lemma' --method refined",
        "regress --compare",
        "report --out out/report.html",
        "plot heatmap LEMMA --out out/heatmap.pdf",
        "sheet AB --out out --lines 10",
        "sheet AB --out out --adjudicate",
        "export out/study",
        "publish --out out/dictionary.html",
        "publish --out out/dictionary.json",
        "forecast --encoder none",
        "group --encoder none",
        "classify train --model lexical",
        "classify evaluate --model lexical --seeds 1",
    ],
    "edited": ["edit history", "edit undo", "sheet --changed --out out"],
    "in two rounds": ["compare LEMMA"],
    "trained": ["classify doubts", "classify predict lines.tsv --format csv"],
}
# These parse and encode every line, which takes a quarter of an hour or more at size 100.
AT_A_MODELS_PACE = {"regress --compare"}
READERS = [
    "load inputs/gradeup.xlsx",
    "load inputs/ratings.csv --scale 1-7",
    "load inputs/ratings.parquet --scale 1-7",
    "load inputs/phitag",
    "load inputs/concordance.tsv",
    "load inputs/entries.txt",
    "load inputs/ontology.json",
    "analyze inputs/largest --scale 1-7",
]
API_CALLS = {
    "empty": ["analyze('study', report=False)"],
    "analysed": [
        "sql('FROM analysis')",
        "distances()",
        "rivals()",
        "consensus()",
        "assign('expert', 'AV')",
        "edit.merge('LEMMA', '1', '2')",
        "suggest('LEMMA')",
        "lines('LEMMA')",
        "sketch('LEMMA')",
        "draft('LEMMA')",
        "group(encoder='none')",
        "publish()",
        "export('out/study.xlsx')",
    ],
    "edited": ["edit.history()", "edit.undo()"],
    "in two rounds": ["compare('LEMMA')"],
}
QUICK = ["sql 'FROM pair_rivalry LIMIT 10'", "rivals", "show LEMMA", "status", "analyze", "analyze study"]
