"""The names of groups of annotators."""

import unicodedata

from pdevdb.common.choices import MODEL_GROUP


def group_name(typed: str) -> str | None:
    """Return the name as it is stored, or None for no group. A model must not count as a person for a stray plural."""
    name = " ".join(unicodedata.normalize("NFC", typed).lower().split())
    if name in ("", "none"):
        return None
    return MODEL_GROUP if name == f"{MODEL_GROUP}s" else name
