"""The Hausdorff distance between slots, with Wu and Palmer's distance between their types in the ontology."""

from functools import cache

from pdevdb.analysis.distances.stages import method_stage
from pdevdb.common.errors import PdevdbError
from pdevdb.facts.integrity import SLOTS
from pdevdb.store import Database

# Roles and lexical sets have no place in the ontology, so they count only in a slot without types.
_MEMBERS = """
    WITH typed AS (SELECT lemma, pattern_id, slot, label AS member FROM slot_label WHERE kind = 'type')
    FROM typed UNION ALL FROM detail.slot_member ANTI JOIN typed USING (lemma, pattern_id, slot)
"""


def compute(db: Database) -> None:
    import numpy as np

    from pdevdb.analysis.distances.hausdorff import SlotSets, store_hausdorff

    parents = dict(db.execute("SELECT type, parent FROM semantic_type").fetchall())
    if not parents:
        raise PdevdbError("The study has no type ontology", "Load a table with the columns type and parent.")

    def lineage(label: str | None) -> frozenset[str]:
        found = set()
        while label is not None and label not in found:
            found.add(label)
            label = parents.get(label)
        return frozenset(found)

    sets = SlotSets(db, _MEMBERS)
    lineages = [lineage(name) for name in sets.names]

    @cache
    def gap(a: int, b: int) -> float:
        return 1 - 2 * len(lineages[a] & lineages[b]) / (len(lineages[a]) + len(lineages[b]))

    store_hausdorff(db, "ontology", sets, np.vectorize(gap, otypes=[float]), in_one=1)


STAGE = method_stage("ontology", compute, reads=("slot", "slot_label", "semantic_type"), needs=(SLOTS,))
