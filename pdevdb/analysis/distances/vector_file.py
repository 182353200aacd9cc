"""The user's own vectors: word2vec, GloVe or fastText, as text or binary, gzipped or not."""

import codecs
import gzip
import math
import re
import shutil
import struct
import zlib
from collections.abc import Iterable, Iterator, Set
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path
from tempfile import TemporaryDirectory

from pdevdb.common.errors import PdevdbError

Vectors = dict[str, list[float]]

_FORM = "Each line holds a word and then its numbers, in UTF-8 text, as word2vec and GloVe write them."
_COPY_AGAIN = "Copy it again, whole."
_GZIP = b"\x1f\x8b"
_ZIP = b"PK\x03\x04"
_FASTTEXT = struct.pack("<i", 793712314)
_HEADER = re.compile(rb"\s*(\d+)[ \t]+(\d+)\s*")
_NOT_NUMBERS = re.compile(rb"[^\t\n\r -~]")


def read_vectors(path: Path, wanted: Set[str]) -> Vectors:
    """Return the vectors of the wanted words, which are in lower case."""
    if not path.is_file():
        raise PdevdbError(
            f"{path}: this study's vectors came from this file, which is gone",
            "Give its new place with --vectors, or train vectors with `pdevdb distances --embedding ppmi`.",
        )
    try:
        with _open(path) as file:
            start = file.read(1 << 16)
            file.seek(0)
            if start.startswith(_ZIP):
                raise PdevdbError(f"{path}: this is a zip archive", "Unpack it, and give the file of vectors in it.")
            if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                raise PdevdbError(f"{path}: this is UTF-16 text", "Save it as UTF-8.")
            if start.startswith(_FASTTEXT) or _is_binary_word2vec(start):
                with _unpacked(path, file) as plain:
                    return _read_binary(path, plain, wanted, is_fasttext=start.startswith(_FASTTEXT))
            if b"\r" in start.rstrip().partition(b"\n")[0].rstrip():
                raise PdevdbError(f"{path}: its lines end in CR alone", "Save it with LF or CR LF line ends.")
            return _read_text(path, file, wanted)
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise PdevdbError(f"{path}: the file is cut short or damaged", _COPY_AGAIN) from None


def _open(path: Path) -> BufferedIOBase:
    with path.open("rb") as file:
        is_gzipped = file.read(2) == _GZIP
    return gzip.open(path) if is_gzipped else path.open("rb")


@contextmanager
def _unpacked(path: Path, file: BufferedIOBase) -> Iterator[str]:
    """Yield the name of a plain file for gensim, which cannot read a gzipped fastText model."""
    if not isinstance(file, gzip.GzipFile):
        yield str(path)
        return
    with TemporaryDirectory() as folder:
        plain = Path(folder, "vectors.bin")
        with plain.open("wb") as copy:
            shutil.copyfileobj(file, copy)
        yield str(plain)


def _is_binary_word2vec(start: bytes) -> bool:
    """Say whether a header is followed by a word and raw bytes. The text form has the same header."""
    first_line, _, rest = start.partition(b"\n")
    header = _HEADER.fullmatch(first_line)
    if not header:
        return False
    size = int(header[2])
    _, *numbers = rest.lstrip().partition(b"\n")[0].split() or [b""]
    if len(numbers) >= size and all(map(_is_number, numbers[-size:])):
        return False
    first_vector = rest.partition(b" ")[2][: 4 * size]
    return bool(_NOT_NUMBERS.search(first_vector))


def _read_binary(path: Path, plain: str, wanted: Set[str], *, is_fasttext: bool) -> Vectors:
    from gensim.models import KeyedVectors
    from gensim.models.fasttext import load_facebook_vectors

    try:
        if is_fasttext:
            model = load_facebook_vectors(plain)
        else:
            model = KeyedVectors.load_word2vec_format(plain, binary=True, unicode_errors="replace")
    except NotImplementedError:
        raise PdevdbError(f"{path}: gensim cannot read this kind of fastText model", "Give its .vec file.") from None
    except MemoryError:
        raise PdevdbError(f"{path}: these vectors do not fit in memory", "Give them as text.") from None
    except (AssertionError, ValueError, struct.error):
        raise PdevdbError(f"{path}: these binary vectors are cut short or damaged", _COPY_AGAIN) from None
    found: Vectors = {}
    for word in model.key_to_index:
        if _is_needed(word, wanted, found):
            found[word.lower()] = model[word].tolist()
            if not all(map(math.isfinite, found[word.lower()])):
                raise PdevdbError(f"{path}: the vector of {word!r} is not all numbers", _COPY_AGAIN)
    return found


def _read_text(path: Path, lines: Iterable[bytes], wanted: Set[str]) -> Vectors:
    """Parse only the first vector and the wanted ones, so that a file of any size needs little memory."""
    found: Vectors = {}
    promised = None
    count = size = 0
    for number, raw in enumerate(lines, 1):
        line = raw.removeprefix(codecs.BOM_UTF8).strip()
        if not line:
            continue
        header = None if size else _HEADER.fullmatch(line)
        if header:
            promised, size = int(header[1]), int(header[2])
            continue
        count += 1
        # word2vec cuts a long word at a byte, even within a letter.
        word = line.split(maxsplit=1)[0].decode(errors="replace")
        is_needed = _is_needed(word, wanted, found)
        if size and not is_needed:
            continue
        fields = line.split()[1:]
        if 0 < size < len(fields) and not _is_number(fields[0]):
            continue  # an entry with a space in it, as GloVe has a few
        vector = _numbers(fields, size, f"{path}, line {number}")
        size = len(vector)
        if is_needed:
            found[word.lower()] = vector
    if promised not in (None, count):
        raise PdevdbError(f"{path}, line 1: it promises {promised} vectors, but {count} follow", _COPY_AGAIN)
    return found


def _is_needed(word: str, wanted: Set[str], found: Vectors) -> bool:
    """Say whether to take this entry. The lower-case one is a word's own; a capitalised one only stands in for it."""
    lower = word.lower()
    return lower in wanted and (word == lower or lower not in found)


def _is_number(field: bytes) -> bool:
    try:
        return math.isfinite(float(field))
    except ValueError:
        return False


def _numbers(fields: list[bytes], size: int, place: str) -> list[float]:
    if not fields or not all(map(_is_number, fields)):
        raise PdevdbError(f"{place}: the word is not followed by numbers only", _FORM)
    if size not in (0, len(fields)):
        raise PdevdbError(f"{place}: this vector has {len(fields)} numbers, and the file's have {size}", _FORM)
    return [float(field) for field in fields]
