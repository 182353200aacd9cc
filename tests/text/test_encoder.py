import json
import math
import shutil

import numpy as np
import pytest

from pdevdb.common.errors import PdevdbError
from pdevdb.text import encoder as module
from pdevdb.text.encoder import Encoder, Recipe, encoder_installed
from pdevdb.text.hub import SMALL_ENCODER, model_files

needs_extra = pytest.mark.skipif(not encoder_installed(), reason="needs the extra `encoder`")


def encode(encoder, *texts):
    return encoder.encode(texts, [(text.index("fired"), text.index("fired") + 5) for text in texts])


def test_target_vectors_tell_senses_apart(encoder):
    gun, rifle, clerk = encode(encoder, "He fired the gun", "Soldiers fired rifles", "The firm fired its clerk").target
    assert gun @ rifle > gun @ clerk
    assert gun @ gun == pytest.approx(1)


def test_a_vector_does_not_depend_on_the_batch(encoder):
    together = encode(encoder, "They fired " + "a very long line " * 9, "He fired it", "We fired them all")
    assert np.array(together)[:, 1] == pytest.approx(np.array(encode(encoder, "He fired it"))[:, 0], abs=1e-5)


def test_a_long_text_is_cut_around_its_target(encoder):
    far, near = encode(encoder, *("a " * n + "he fired the gun" + " b" * n for n in (2000, 200))).target
    assert far == pytest.approx(near, abs=1e-5)
    assert far @ far == pytest.approx(1)


def test_a_text_with_two_targets_is_run_once(encoder, monkeypatch):
    batches, run = [], encoder._run
    monkeypatch.setattr(encoder, "_run", lambda batch: batches.append(batch) or run(batch))
    first, second = encoder.encode(["He came and went"] * 2, [(3, 7), (12, 16)]).target
    assert [len(batch) for batch in batches] == [1] and first @ second < 0.99


def test_texts_without_targets_and_no_texts(encoder):
    vectors = encoder.encode(["A gloss", ""])
    assert np.linalg.norm(vectors.sentence, axis=1) == pytest.approx(1) and not vectors.target.any()
    assert encoder.encode([]).sentence.shape == (0, 384)


def test_a_cached_model_needs_no_network(encoder, monkeypatch):
    monkeypatch.setattr("huggingface_hub.hf_hub_download", None)
    assert Encoder().identity == encoder.identity


def test_the_identity_follows_the_files_and_the_recipe_and_not_the_name(encoder, tmp_path):
    tokenizer, weights, _ = model_files(SMALL_ENCODER)
    shutil.copy(tokenizer, tmp_path)
    shutil.copy(weights, tmp_path)
    assert Encoder(tmp_path).identity == encoder.identity
    assert Encoder(tmp_path, Recipe(max_tokens=64)).identity != encoder.identity
    with (tmp_path / "tokenizer.json").open("a") as file:
        file.write(" ")
    assert Encoder(tmp_path).identity != encoder.identity


def test_a_missing_extra_gets_the_command_that_installs_it(monkeypatch):
    monkeypatch.setattr(module, "find_spec", lambda name: None)
    with pytest.raises(PdevdbError, match=r'pip install "\.\[encoder\]"'):
        Encoder()


@needs_extra
def test_missing_and_broken_models_get_a_cause(tmp_path):
    with pytest.raises(PdevdbError, match="is not a folder"):
        Encoder(tmp_path / "no" / "such")
    with pytest.raises(PdevdbError, match=r"has no tokenizer\.json"):
        Encoder(tmp_path)
    for name in ("tokenizer.json", "model.onnx"):
        (tmp_path / name).write_text("broken")
    with pytest.raises(PdevdbError, match="Cannot use the encoder"):
        Encoder(tmp_path).encode(["a"])


@needs_extra
@pytest.mark.parametrize(("kind", "first_position"), [("bert", 0), ("roberta", 2)])
def test_weights_without_a_graph_give_what_the_transformers_equations_give(tmp_path, kind, first_position):
    from safetensors.numpy import save_file
    from tokenizers import Tokenizer, models, pre_tokenizers

    rng, weights = np.random.default_rng(0), {}

    def weight(name, *shape):
        return weights.setdefault(f"{kind}.{name}", rng.normal(0, 0.5, shape).astype(np.float32))

    def linear(x, name, width=8):
        return x @ weight(f"{name}.weight", width, x.shape[1]).T + weight(f"{name}.bias", width)

    def norm(x, name):
        x = (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + 1e-5)
        return x * weight(f"{name}.LayerNorm.weight", 8) + weight(f"{name}.LayerNorm.bias", 8)

    x = weight("embeddings.word_embeddings.weight", 4, 8)[[3, 1, 2]]
    x = x + weight("embeddings.position_embeddings.weight", 9, 8)[first_position:][:3]
    x, layers = norm(x + weight("embeddings.token_type_embeddings.weight", 1, 8), "embeddings"), []
    for layer in (f"encoder.layer.{n}" for n in range(5)):
        q, k, v = (np.split(linear(x, f"{layer}.attention.self.{r}"), 2, axis=1) for r in ("query", "key", "value"))
        odds = [np.exp(q[head] @ k[head].T / 2) for head in (0, 1)]
        attended = np.hstack([odds[head] / odds[head].sum(1, keepdims=True) @ v[head] for head in (0, 1)])
        x = norm(x + linear(attended, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        inner = linear(x, f"{layer}.intermediate.dense", 16)
        inner = inner * (1 + np.vectorize(math.erf)(inner / 2**0.5)) / 2
        layers.append(x := norm(x + linear(inner, f"{layer}.output.dense"), f"{layer}.output"))

    save_file(weights, tmp_path / "model.safetensors")
    sizes = {"hidden_size": 8, "num_attention_heads": 2, "num_hidden_layers": 5, "layer_norm_eps": 1e-5}
    (tmp_path / "config.json").write_text(json.dumps({"model_type": kind, "hidden_act": "gelu", **sizes}))
    tokenizer = Tokenizer(models.WordLevel({"?": 0, "fired": 1, "it": 2, "he": 3}, "?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    cases = [
        (Recipe(), layers[4], 1e-4),  # as a sentence encoder's own graph would give it
        (Recipe(depths=(0.4, 0.8)), layers[1] + layers[3], 1e-4),
        (Recipe(in_bytes=True), layers[4], 0.03),
    ]
    for recipe, expected, tolerance in cases:
        model = Encoder(tmp_path, recipe)
        found = encode(model, "he fired it", "he fired it it it").target[0]
        assert found == pytest.approx(expected[1] / np.linalg.norm(expected[1]), abs=tolerance)
        assert found == pytest.approx(encode(model, "he fired it").target[0], abs=1e-5)
