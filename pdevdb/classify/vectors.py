"""The encoder's vectors of lines, through the study's cache."""

from collections.abc import Sequence

import numpy as np

from pdevdb.classify.features import VECTOR_SHARES, Array
from pdevdb.classify.lines import Line, line_columns
from pdevdb.common.progress import working
from pdevdb.store import Database
from pdevdb.text.encoder import Encoder

_CHUNK = 1024
_KEY = "line_key(text, target_start, target_end)"


def line_vectors(db: Database, encoder: Encoder | None, lines: Sequence[Line]) -> Array:
    """Return lines x parts x dimensions. Lines that are not in the cache are encoded, but not added to it."""
    if encoder is None or not lines:
        return np.zeros((len(lines), len(VECTOR_SHARES), 0), np.float32)
    with db.registered("wanted", line_columns(lines)):
        query = f"""
            SELECT place, vector FROM wanted JOIN detail.line_vector ON line_vector.line_key = {_KEY}
            WHERE encoder_digest = ?
        """
        packed = {lines[place]: vector for place, vector in db.execute(query, encoder.identity).fetchall()}
    packed |= _encode(encoder, [line for line in dict.fromkeys(lines) if line not in packed])
    vectors = np.frombuffer(b"".join(packed[line] for line in lines), np.int8).astype(np.float32)
    vectors = vectors.reshape(len(lines), len(VECTOR_SHARES), -1)
    return np.asarray(vectors / np.linalg.norm(vectors, axis=2, keepdims=True).clip(1))


def fill_cache(db: Database, encoder: Encoder, lines: Sequence[Line]) -> None:
    """Add the lines to the cache, and drop those of KWICs that are gone. If it has them all, nothing is written."""
    missing = _missing(db, encoder, lines)
    if not missing:
        return
    with db.computing(only=["detail.line_vector"]), working("Encoding lines", len(missing)) as advance:
        db.execute(f"""
            DELETE FROM detail.line_vector
            WHERE is_kwic IS NULL  -- from format 1, whose pooling was another
                OR (is_kwic AND line_key NOT IN (SELECT {_KEY} FROM detail.located_line))
        """)
        for first in range(0, len(missing), _CHUNK):
            packed = _encode(encoder, missing[first : first + _CHUNK])
            with db.registered("encoded", {**line_columns(list(packed)), "vector": packed.values()}):
                db.execute(
                    f"""
                    INSERT INTO detail.line_vector (encoder_digest, line_key, vector, is_kwic)
                    SELECT ?, {_KEY}, vector, text IN (SELECT text FROM kwic) FROM encoded
                    """,
                    encoder.identity,
                )
            advance(len(packed))


def _missing(db: Database, encoder: Encoder, lines: Sequence[Line]) -> list[Line]:
    """Return the lines that the cache lacks, by length, which keeps a sentence's targets together."""
    with db.registered("wanted", line_columns(lines)):
        query = f"""
            SELECT place FROM wanted
            WHERE {_KEY} NOT IN (SELECT line_key FROM detail.line_vector WHERE encoder_digest = ?)
        """
        missing = {lines[place] for (place,) in db.execute(query, encoder.identity).fetchall()}
    return sorted(missing, key=lambda line: (len(line.text), line))


def _encode(encoder: Encoder, lines: Sequence[Line]) -> dict[Line, bytes]:
    """Return a byte for each dimension: a quarter of the room, at a cosine of 0.999 with the exact vector."""
    if not lines:
        return {}
    shown = [line.excerpt() for line in lines]
    parts = encoder.encode([line.text for line in shown], [(line.start, line.end) for line in shown])
    vectors = np.stack(parts, axis=1)
    largest = abs(vectors).max(axis=2, keepdims=True).clip(1e-9)
    packed = np.rint(127 * vectors / largest).astype(np.int8)
    return {line: vector.tobytes() for line, vector in zip(lines, packed, strict=True)}
