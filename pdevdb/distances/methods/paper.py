"""The distance of Cinková and Hlávka, section 6.4: three slots, and a tenfold penalty for a missing one."""

from pdevdb.distances import VECTORS, method_stage
from pdevdb.store import Database

STAGE = method_stage("paper", reads=("slot", "slot_label", "semlabel_vector"), needs=(VECTORS,))


def compute(db: Database) -> None:
    from pdevdb.distances.hausdorff import PAPER_SLOTS, semlabel_sets, store_hausdorff
    from pdevdb.distances.space import label_space

    space, sets = label_space(db), semlabel_sets(db)
    gaps, penalty = space.gaps_among(sets.names), 10 * space.largest
    store_hausdorff(db, "paper", sets, gaps, slots=PAPER_SLOTS, in_one=penalty, in_neither=penalty)
