"""The distance of Cinková and Hlávka, section 6.4: three slots, and a tenfold penalty for a missing one."""

from pdevdb.analysis.distances.stages import VECTORS, method_stage
from pdevdb.store import Database


def compute(db: Database) -> None:
    from pdevdb.analysis.distances.hausdorff import PAPER_SLOTS, semlabel_sets, store_hausdorff
    from pdevdb.analysis.distances.space import label_space

    space, sets = label_space(db), semlabel_sets(db)
    gaps, penalty = space.gaps_among(sets.names), 10 * space.largest
    store_hausdorff(db, "paper", sets, gaps, slots=PAPER_SLOTS, in_one=penalty, in_neither=penalty)


STAGE = method_stage("paper", compute, reads=("slot", "slot_label", "detail.semlabel_vector"), needs=(VECTORS,))
