"""The encoder's vectors of lines, through the study's cache."""

from collections.abc import Sequence

import numpy as np

from pdevdb.classify.features import VECTOR_SHARES, Array
from pdevdb.classify.lines import Line, line_columns
from pdevdb.common.progress import working
from pdevdb.store import Database
from pdevdb.text.encoder import Encoder

_CHUNK = 2048


def line_vectors(db: Database, encoder: Encoder | None, lines: Sequence[Line]) -> Array:
    """Lines x parts x dimensions. Only lines that are not in the cache are encoded; without an encoder, none is."""
    if encoder is None or not lines:
        return np.zeros((len(lines), len(VECTOR_SHARES), 0), np.float32)
    packed = _cached(db, encoder, lines)
    packed |= _encode(encoder, [line for line in dict.fromkeys(lines) if line not in packed])
    vectors = np.frombuffer(b"".join(packed[line] for line in lines), np.int8).astype(np.float32)
    vectors = vectors.reshape(len(lines), len(VECTOR_SHARES), -1)
    return np.asarray(vectors / np.linalg.norm(vectors, axis=2, keepdims=True).clip(1))


def fill_cache(db: Database, encoder: Encoder, lines: Sequence[Line]) -> None:
    """Make the encoder's part of the cache hold just these lines."""
    with db.registered("wanted", line_columns(lines)):
        db.execute(
            "DELETE FROM detail.line_vector WHERE encoder_digest = ?"
            " AND line_key NOT IN (SELECT line_key(text, target_start, target_end) FROM wanted)",
            encoder.identity,
        )
    # By length, which keeps a sentence's targets together and the padding short.
    missing = sorted(set(lines) - _cached(db, encoder, lines).keys(), key=lambda line: (len(line.text), line))
    with working("Encoding lines", len(missing)) as advance:
        for first in range(0, len(missing), _CHUNK):
            packed = _encode(encoder, missing[first : first + _CHUNK])
            with db.registered("encoded", {**line_columns(list(packed)), "vector": packed.values()}):
                db.execute(
                    """INSERT INTO detail.line_vector
                    SELECT ?, line_key(text, target_start, target_end), vector FROM encoded""",
                    encoder.identity,
                )
            advance(len(packed))


def _cached(db: Database, encoder: Encoder, lines: Sequence[Line]) -> dict[Line, bytes]:
    with db.registered("wanted", line_columns(lines)):
        found = db.execute(
            "SELECT place, vector FROM wanted"
            " JOIN detail.line_vector ON line_vector.line_key = line_key(text, target_start, target_end)"
            " WHERE encoder_digest = ?",
            encoder.identity,
        ).fetchall()
    return {lines[place]: vector for place, vector in found}


def _encode(encoder: Encoder, lines: Sequence[Line]) -> dict[Line, bytes]:
    """A byte for each dimension: a quarter of the room, at a cosine of 0.9999 with the exact vector."""
    if not lines:
        return {}
    shown = [line.excerpt() for line in lines]
    vectors = np.stack(encoder.encode([line.text for line in shown], [line[1:] for line in shown]), axis=1)
    packed = np.rint(127 * vectors / abs(vectors).max(axis=2, keepdims=True).clip(1e-9)).astype(np.int8)
    return {line: vector.tobytes() for line, vector in zip(lines, packed, strict=True)}
