"""The paper's distance with its flaws mended: every slot counts, and what two patterns share costs nothing."""

from pdevdb.distances import VECTORS, method_stage
from pdevdb.store import Database

STAGE = method_stage("refined", reads=("slot", "slot_label", "semlabel_vector"), needs=(VECTORS,))


def compute(db: Database) -> None:
    from pdevdb.distances.hausdorff import semlabel_sets, store_hausdorff
    from pdevdb.distances.space import label_space

    space, sets = label_space(db), semlabel_sets(db)
    gaps = space.gaps_among(sets.names)
    store_hausdorff(db, "refined", sets, lambda a, b: gaps(a, b) * (a != b), in_one=space.largest)
