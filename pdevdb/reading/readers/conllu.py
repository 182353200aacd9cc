"""CoNLL-U as a concordance: a KWIC for each use of a verb, or of the one that --lemma names, with its tag."""

from pdevdb.common.lemmas import lemma_key
from pdevdb.reading import trees
from pdevdb.reading.batch import Batch, by_column
from pdevdb.reading.faults import unreadable
from pdevdb.reading.limits import MAX_CELL
from pdevdb.reading.readers.concordance import stage_lines
from pdevdb.reading.readers.kwics import TAGGER, stage_tags
from pdevdb.reading.sources import Source
from pdevdb.store import quote_text
from pdevdb.text.tree import Token


def read_conllu(batch: Batch, source: Source) -> None:
    name, lemma = str(source.path), batch.options.lemma
    if not (source.named or lemma):  # In a study's folder, it is more likely a background corpus.
        batch.note(f"Passed over {name}: name it, or give --lemma, to load its verbs as KWICs.")
        return
    wanted = lemma and lemma_key(lemma)
    uses = [
        (lemma or word.lemma, *_around(word, tree.text), _tag(word))
        for tree in trees.read_conllu(source.path, batch.options.encoding)
        for word in tree.tokens
        if (word.pos == "VERB" or _tag(word)) and word.form and (not wanted or lemma_key(word.lemma) == wanted)
    ]
    if any(sum(map(len, use[1:4])) > MAX_CELL for use in uses):
        raise unreadable(
            name, f"a sentence has more than {MAX_CELL:,} characters", "Put an empty line after each sentence."
        )
    source.read_as.append("conllu")
    source.n_rows += len(uses)
    if uses:
        annotator = quote_text(batch.options.annotator or TAGGER)
        with batch.db.registered("given", by_column("lemma left node right tag", uses)):
            lines = stage_lines(
                batch,
                f"""SELECT {batch.add_origin(name, source)} AS origin, 0 AS line, lemma, "left", node, "right",
                    nullif(tag, '') AS tag, {annotator} AS annotator,
                    NULL AS reference, NULL AS given_id FROM given""",
            )
        stage_tags(batch, f"SELECT origin, line, lemma, kwic_id, annotator, tag FROM {lines}")


def _around(word: Token, text: str) -> tuple[str, str, str]:
    return text[: word.start], text[word.start : word.end], text[word.end :]


def _tag(word: Token) -> str:
    """The CPA tag in the word's last field, as in Pattern=3."""
    fields = (field.partition("=") for field in word.misc.split("|"))
    return next((value.strip() for name, _, value in fields if name.lower() == "pattern"), "")
