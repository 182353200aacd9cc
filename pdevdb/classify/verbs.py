"""Find the classifier's lemmas in new text."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property, partial

from pdevdb.classify.lines import Line, lemma_names
from pdevdb.common.lemmas import first_word, is_verb, lemma_key
from pdevdb.store import Database
from pdevdb.store.language import language_of
from pdevdb.text.forms import WORD, Finder, follows_determiner, forms_of, particles_of
from pdevdb.text.language import lemmatise
from pdevdb.text.tree import Tree
from pdevdb.text.uses import use_in_tree


class Verbs:
    """Finds the classifier's lemmas by name and in text. With `only`, it finds no other in text."""

    def __init__(self, db: Database, only: str | None) -> None:
        self._db = db
        self.only = only
        self._names = lemma_names(db)
        self.language = language_of(db)
        self._finder_of = cache(partial(Finder, language=self.language))

    def named(self, name: str) -> str | None:
        return self._names.get(name) or self._names.get(lemma_key(name))

    def in_text(self, text: str) -> Iterator[tuple[str, Line]]:
        """Yield each use of a lemma, less the English nouns that an article or a possessive gives away."""
        for word in WORD.finditer(text):
            use = self.starting_at(text, *word.span())
            if use and not (self.language == "en" and is_verb(use[0]) and follows_determiner(text, word.start())):
                yield use

    def starting_at(self, text: str, start: int, end: int) -> tuple[str, Line] | None:
        """Return the lemma of the word at these offsets, with its use."""
        word = text[start:end]
        for lemma in self._lemmas_of(word):
            if not particles_of(lemma):
                return lemma, Line(text, start, end)
            phrase_end = self._finder_of(lemma).end_of_use(text, start)
            if phrase_end:
                return lemma, Line(text, start, phrase_end)
        return None

    def in_tree(self, tree: Tree) -> Iterator[tuple[str, Line]]:
        for index, token in enumerate(tree.tokens):
            lemmas = [*self._by_first_word.get(token.lemma, []), *self._lemmas_of(token.form)]
            for lemma in sorted(lemmas, key=_phrasal_first):
                span = use_in_tree(tree, index, lemma, self.language)
                if span:
                    yield lemma, Line(tree.text, *span)
                    break

    def _lemmas_of(self, word: str) -> list[str]:
        """Return the lemmas that a word may be a form of, the likeliest first."""
        return self._by_form.get(word.lower()) or self._by_first_word.get(self._base_of(word), [])

    def _base_of(self, word: str) -> str:
        return word.lower() if self.language == "en" else lemmatise(self.language, word)

    @cached_property
    def _lemmas(self) -> list[str]:
        return [self.only] if self.only else sorted(set(self._names.values()), key=_phrasal_first)

    @cached_property
    def _by_first_word(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for lemma in self._lemmas:
            found[first_word(lemma).lower()].append(lemma)
        return found

    @cached_property
    def _by_form(self) -> dict[str, list[str]]:
        """The forms of the tagged lines, which tell whose `found` is, and in English all the others."""
        query = """
            SELECT lower(trim(text[target_start + 1 : target_end])) AS form, lemma FROM detail.tagged_line
            WHERE form[:2] = lower(lemma[:2]) AND lemma IN ? GROUP BY ALL ORDER BY count(*) DESC, lemma
        """
        pairs = self._db.execute(query, self._lemmas).fetchall()
        if self.language == "en":
            pairs += [(form, lemma) for lemma in self._lemmas for form in forms_of(lemma, "en")]
        found = defaultdict(list)
        for form, lemma in sorted(dict.fromkeys(pairs), key=lambda pair: -len(particles_of(pair[1]))):
            found[form].append(lemma)
        return found


def _phrasal_first(lemma: str) -> tuple[int, bool, str]:
    return -len(particles_of(lemma)), not is_verb(lemma), lemma
