"""The paper's distance with its flaws mended: every slot counts, and what two patterns share costs nothing."""

from pdevdb.analysis.distances.stages import VECTORS, method_stage
from pdevdb.store import Database


def compute(db: Database) -> None:
    from pdevdb.analysis.distances.hausdorff import semlabel_sets, store_hausdorff
    from pdevdb.analysis.distances.space import label_space

    space, sets = label_space(db), semlabel_sets(db)
    gaps = space.gaps_among(sets.names)
    store_hausdorff(db, "refined", sets, lambda a, b: gaps(a, b) * (a != b), in_one=space.largest)


STAGE = method_stage("refined", compute, reads=("slot", "slot_label", "detail.semlabel_vector"), needs=(VECTORS,))
