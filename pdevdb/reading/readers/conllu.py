"""CoNLL-U as a concordance: a KWIC for each use of a verb, or of the one that --lemma names, with its tag."""

from collections.abc import Iterator

from pdevdb.reading import trees
from pdevdb.reading.batch import Batch, by_column
from pdevdb.reading.faults import unreadable
from pdevdb.reading.limits import MAX_CELL
from pdevdb.reading.readers.concordance import stage_lines
from pdevdb.reading.readers.tags import TAGGER, stage_tags
from pdevdb.reading.sources import Source
from pdevdb.store import quote_text
from pdevdb.store.language import language_of
from pdevdb.text.language import lemmatise
from pdevdb.text.tree import Token, Tree
from pdevdb.text.uses import use_in_tree


def read_conllu(batch: Batch, source: Source) -> None:
    name = str(source.path)
    wanted = batch.options.lemma
    if not (source.named or wanted):  # In a study's folder, it is more likely a background corpus.
        batch.note(f"Passed over {name}: name it, or give --lemma, to load its verbs as KWICs.")
        return
    language = batch.language or language_of(batch.db)
    uses: list[tuple[str, ...]] = []
    for tree in trees.read_conllu(source.path, batch.options.encoding):
        found = list(_uses(tree, wanted, language))
        if found and len(tree.text) > MAX_CELL:
            cause = f"a sentence has more than {MAX_CELL:,} characters"
            raise unreadable(name, cause, "Put an empty line after each sentence.")
        uses += found
    source.read_as.append("conllu")
    source.n_rows += len(uses)
    if not uses:
        sought = f"no use of {wanted}" if wanted else "no word marked as a verb. To search it by forms, give --lemma"
        batch.note(f"{name} has {sought}.")
        return
    origin = batch.add_origin(name, source)
    annotator = quote_text(batch.options.annotator or TAGGER)
    with batch.db.registered("sentences", by_column("lemma left node right tag", uses)):
        lines = stage_lines(
            batch,
            f"""SELECT {origin} AS origin, 0 AS line, lemma, "left", node, "right", nullif(tag, '') AS tag,
                {annotator} AS annotator, NULL::VARCHAR AS reference, NULL::VARCHAR AS given_id
            FROM sentences""",
        )
    stage_tags(batch, f"SELECT origin, line, lemma, kwic_id, annotator, tag FROM {lines}")


def _uses(tree: Tree, wanted: str | None, language: str) -> Iterator[tuple[str, ...]]:
    """Yield the lemma, left context, node, right context and tag of each use."""
    if any(map(_tag, tree.tokens)):  # A person's tag makes a word a verb, whatever the tagger took it for.
        tokens = [token._replace(pos="VERB") if _tag(token) else token for token in tree.tokens]
        tree = Tree(tree.text, tuple(tokens))
    for index, token in enumerate(tree.tokens):
        if wanted:
            span = use_in_tree(tree, index, wanted, language)
        else:
            span = (token.start, token.end) if token.pos == "VERB" else None
        if span:
            start, end = span
            lemma = wanted or (token.lemma if token.has_lemma else lemmatise(language, token.form))
            yield lemma, tree.text[:start], tree.text[start:end], tree.text[end:], _tag(token)


def _tag(token: Token) -> str:
    """Return the CPA tag in the word's last field, as in Pattern=3."""
    for field in token.misc.split("|"):
        name, _, value = field.partition("=")
        if name.lower() == "pattern":
            return value.strip()
    return ""
