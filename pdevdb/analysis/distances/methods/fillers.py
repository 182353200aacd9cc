"""The Hausdorff distance between the words that fill two patterns' slots in their lines: the paper's own proposal."""

from functools import partial

from pdevdb.analysis.distances.stages import method_stage
from pdevdb.analysis.lines.stages import ENCODED, SLOT_FILLERS
from pdevdb.store import Database

# One stray word would set a Hausdorff distance, so only a slot's commonest words count.
_MEMBERS = """
    SELECT lemma, pattern_id, slot, word AS member FROM detail.slot_filler
    QUALIFY row_number() OVER (PARTITION BY lemma, pattern_id, slot ORDER BY n_lines DESC, word) <= 10
"""


def compute(db: Database) -> None:
    from pdevdb.analysis.distances.hausdorff import SlotSets, store_hausdorff
    from pdevdb.analysis.distances.space import cosine_gaps
    from pdevdb.analysis.lines.meanings import encode, encoder_name

    sets = SlotSets(db, _MEMBERS, measured="SELECT DISTINCT lemma, pattern_id FROM detail.slot_filler")
    vectors = encode(encoder_name(db), sets.names, "Encoding fillers")
    penalty = 0.5  # as far as two unrelated words
    store_hausdorff(db, "fillers", sets, partial(cosine_gaps, vectors), in_one=penalty)


STAGE = method_stage("fillers", compute, reads=("detail.slot_filler", ENCODED), needs=(SLOT_FILLERS,))
