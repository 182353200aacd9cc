"""The paper's distance with its flaws mended: every slot counts, and what two patterns share costs nothing."""

from pdevdb.distances import VECTORS, method_stage
from pdevdb.store import Database

STAGE = method_stage("refined", reads=("slot", "slot_label", "semlabel_vector"), needs=(VECTORS,))


def compute(db: Database) -> None:
    from pdevdb.distances.hausdorff import store_hausdorff
    from pdevdb.distances.space import label_space

    space = label_space(db)
    store_hausdorff(db, "refined", lambda labels, a, b: space.gaps(labels, a, b) * (a != b), in_one=space.largest)
