"""A result must follow the files in a model's folder. The encoder here is a bare table of three word vectors."""

import numpy as np
import pytest

from pdevdb import classify
from pdevdb.analysis.distances import refresh_distances
from pdevdb.analysis.forecast.stages import refresh_predictors
from pdevdb.text.encoder import encoder_installed

pytestmark = pytest.mark.skipif(not encoder_installed(), reason="needs the extra `encoder`")

MEANING = "SELECT meaning FROM detail.forecast_predictor"
DISTANCE = "SELECT distance FROM pattern_distance WHERE method = 'implicature'"


@pytest.fixture
def save_encoder(tmp_path):
    """Give `shoot` the vector (1, 0), and `sack` another. The numbers lie beside the graph, as a large model's do."""
    import onnx
    from tokenizers import Tokenizer, models, pre_tokenizers

    def save(sack):
        (folder := tmp_path / "encoder").mkdir(exist_ok=True)
        tokenizer = Tokenizer(models.WordLevel({"?": 0, "shoot": 1, "sack": 2}, "?"))
        tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
        tokenizer.save(str(folder / "tokenizer.json"))
        model = onnx.parser.parse_model("""
            <ir_version: 8, opset_import: ["" : 17]>
            encoder (int64[b, t] input_ids) => (float[b, t, 2] states) { states = Gather(table, input_ids) }
        """)
        model.graph.initializer.append(onnx.numpy_helper.from_array(np.float32([(0, 0), (1, 0), sack]), "table"))
        (folder / "model.onnx_data").unlink(missing_ok=True)
        onnx.save(
            model, folder / "model.onnx", save_as_external_data=True, location="model.onnx_data", size_threshold=0
        )
        return str(folder)

    return save


def test_the_forecast_and_the_distances(db, load_table, save_encoder):
    entry = [("fire", n, "[[Human]] fire [[Thing]]", meaning) for n, meaning in enumerate(("shoot", "sack"), 1)]
    load_table(("lemma", "pattern", "definition", "implicature"), *entry)
    refresh_predictors(db, save_encoder((0, 1)))
    refresh_distances(db, ["implicature"])
    assert (db.value(MEANING), db.value(DISTANCE)) == pytest.approx((0, 0.5))
    save_encoder((3, 4))
    refresh_predictors(db)
    assert (db.value(MEANING), db.value(DISTANCE)) == (pytest.approx(0.6), None)
    refresh_distances(db, ["implicature"])
    assert db.value(DISTANCE) == pytest.approx(0.2)


def test_the_classifier(db, load_table, save_encoder):
    load_table(("lemma", "pattern", "left", "node", "right"), ("sack", 1, "They", "sack", "him"))
    for sack, unit in (((0, 1), [0, 1]), ((3, 4), [0.6, 0.8])):
        classify.train(db, encoder=save_encoder(sack))
        assert db.value("SELECT centre[:2] FROM detail.classifier_lemma") == pytest.approx(unit, abs=0.01)
