"""A lemma's name may end in its part of speech: `call.v`, Sketch Engine's `call-v`, or `call_vb` as in WUGs.

The macros `headword` and `is_verb` say the same for views, and a test holds the two together.
"""

import re

_VERB = r"[.-]v|[._-]vb"
_OTHER = r"[.-][najrs]|[._-](nn|noun|adj|adv)"
_VERB_SUFFIX = re.compile(rf"(?<=.)({_VERB})$", re.IGNORECASE)
_ANY_SUFFIX = re.compile(rf"(?<=.)({_VERB}|{_OTHER})$", re.IGNORECASE)


def headword(lemma: str) -> str:
    """The lemma as a text would have it: `give up` for `give_up.v`, and `shade` for `shade.n`."""
    return _ANY_SUFFIX.sub("", lemma).replace("_", " ")


def is_verb(lemma: str) -> bool:
    """Say whether a lemma is a verb: any is, unless it ends in another part of speech."""
    return bool(_VERB_SUFFIX.search(lemma)) or not _ANY_SUFFIX.search(lemma)


def first_word(lemma: str) -> str:
    """The word of the headword that a text inflects: `give` for `give_up.v`."""
    return headword(lemma).strip().partition(" ")[0]


def lemma_key(lemma: str) -> str:
    """What all spellings of one lemma share. A bare name is a verb's, so `Call.v` is `call` and `call.n` is not."""
    return _VERB_SUFFIX.sub("", lemma).replace("_", " ").lower()
