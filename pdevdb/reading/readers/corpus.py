"""A raw corpus: a KWIC for each use of one lemma in running text or CoNLL-U, or for a sample of them."""

from collections.abc import Iterator
from itertools import islice

from pdevdb.common.errors import PdevdbError
from pdevdb.common.lemmas import is_verb
from pdevdb.common.progress import track
from pdevdb.common.wording import counted, listed
from pdevdb.reading.batch import Batch, by_column
from pdevdb.reading.faults import shown
from pdevdb.reading.limits import MAX_ID
from pdevdb.reading.readers.concordance import stage_lines
from pdevdb.reading.sampling import Hit, Shuffle, conllu_hits, text_hits
from pdevdb.reading.sources import TEXT_SUFFIXES, Source
from pdevdb.reading.trees import is_conllu
from pdevdb.store import quote_text
from pdevdb.store.language import language_of
from pdevdb.text.forms import Finder
from pdevdb.text.sifting import Sieve

_SPARE = 20  # Hits kept for each line wanted, since most may be nouns.


def read_corpus(batch: Batch, sources: list[Source]) -> None:
    """Read all the files as one corpus, so that the sample is of them all."""
    options = batch.options
    lemma = _lemma(options.lemma)
    sources = _text_files(batch, sources)
    finder = Finder(lemma, batch.language or language_of(batch.db))

    def search() -> Iterator[Hit]:
        for file, source in enumerate(track(sources, "Searching", len(sources))):
            if not source.n_faults:
                with batch.reporting(source):
                    read = conllu_hits if is_conllu(source.path) else text_hits
                    yield from read(source.path, options.encoding, finder, file)

    shuffle = Shuffle(search, options.sample and _SPARE * options.sample)
    sieve = Sieve(lemma, finder.language)
    uses = list(islice(track(_uses(shuffle, sieve), "Choosing lines", options.sample), options.sample))
    for source in sources:
        source.read_as.append("corpus")
    if uses:
        _stage(batch, lemma, sources, uses)
        batch.note(_summary(finder, shuffle.n_hits, len(uses), sieve))
    elif not any(source.n_faults for source in sources):
        forms = listed(sorted(finder.forms), 8)
        cause = f"the corpus has no use of {lemma}. These forms were looked for: {forms}"
        batch.fault(0, None, None, cause, "Check --lemma, and give --language if the text is not English.")


def _lemma(given: str | None) -> str:
    lemma = (given or "").strip()
    if not lemma:
        raise PdevdbError("A corpus is searched for one lemma", "Name it, as in --lemma sow or --lemma give_up.")
    if len(lemma) > MAX_ID or not lemma.isprintable() or not lemma[0].isalnum():
        raise PdevdbError(f"{shown(lemma)} cannot be a lemma", "Give the verb, as in --lemma sow.")
    return lemma


def _text_files(batch: Batch, sources: list[Source]) -> list[Source]:
    """Return the files that were named, and those of a folder whose names say that they are text."""
    files, others = [], []
    for source in sources:
        path = source.path
        is_text = path.suffix.lower() in (*TEXT_SUFFIXES, ".gz", ".md") or is_conllu(path)
        if source.named or is_text:
            files.append(source)
        else:
            others.append(str(path))
    if others:
        batch.note(f"Passed over {listed(others, 3)}. To search a file that is not .txt, .gz or .conllu, name it.")
    return files


def _uses(shuffle: Shuffle, sieve: Sieve) -> Iterator[Hit]:
    """Yield the hits that are uses of the lemma. Only those that are asked for are parsed."""
    hits = iter(shuffle)
    while chunk := list(islice(hits, Sieve.CHUNK)):
        are_uses = iter(sieve.keeps([(hit.left, hit.node, hit.right) for hit in chunk if not hit.is_tagged]))
        for hit in chunk:
            if hit.is_tagged or next(are_uses):
                yield hit
            else:
                sieve.n_left_out += 1


def _stage(batch: Batch, lemma: str, sources: list[Source], uses: list[Hit]) -> None:
    origins = [batch.add_origin(str(source.path), source) for source in sources]
    rows = []
    for hit in uses:
        source = sources[hit.file]
        source.n_rows += 1
        rows.append((origins[hit.file], hit.line, hit.left, hit.node, hit.right, f"{source.path.name}:{hit.line}"))
    with batch.db.registered("hits", by_column("origin line left node right place", rows)):
        lines = stage_lines(
            batch,
            f"""SELECT *, {quote_text(lemma)} AS lemma, NULL::VARCHAR AS reference, NULL::VARCHAR AS given_id,
                NULL::VARCHAR AS annotator, NULL::VARCHAR AS tag FROM hits""",
        )
    # A line's place is no part of its id, and a line that the study has keeps the place where it was first found.
    batch.db.execute(f"""
        UPDATE new_kwic SET reference = place FROM (FROM {lines} ANTI JOIN kwic USING (lemma, kwic_id)) AS line
        WHERE (new_kwic.lemma, new_kwic.kwic_id) = (line.lemma, line.kwic_id)""")
    batch.drop(lines)


def _summary(finder: Finder, n_hits: int, n_taken: int, sieve: Sieve) -> str:
    parts = [f"The corpus has {counted(n_hits, 'hit')} for {finder.lemma}, repeats included."]
    parts.append(f"Took {counted(n_taken, 'distinct line')}.")
    if sieve.n_left_out:
        parts.append(f"Left out on the way, as nouns or other words: {sieve.n_left_out:,}.")
    if len(finder.forms) == 1 and is_verb(finder.lemma):
        parts.append("No other forms of it are known, so in running text only the lemma itself was looked for.")
    return " ".join([*parts, *filter(None, [sieve.caveat])])
