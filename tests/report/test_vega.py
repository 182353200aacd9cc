"""Vega is bundled once, and no state of the cache stops a report."""

from unittest.mock import Mock

import pytest

from pdevdb.output.report.vega import vega_script

SCRIPT = "window.vegaEmbed = 'é';"


@pytest.fixture
def bundler(monkeypatch, tmp_path):
    """Stand in for vl-convert, with the cache in the scratch folder."""
    bundle = Mock(return_value=SCRIPT)
    monkeypatch.setattr("vl_convert.javascript_bundle", bundle)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    return bundle


def test_it_is_bundled_once_for_each_version_of_vl_convert(bundler, monkeypatch):
    assert vega_script() == vega_script() == SCRIPT
    assert bundler.call_count == 1
    monkeypatch.setattr("pdevdb.output.report.vega.version", lambda _: "99")
    vega_script()
    assert bundler.call_count == 2


@pytest.mark.parametrize("length", [0, 1, 20])
def test_a_copy_that_was_cut_short_is_replaced(bundler, tmp_path, length):
    vega_script()
    [kept] = (tmp_path / "cache").iterdir()
    kept.write_bytes(kept.read_bytes()[:length])
    assert vega_script() == vega_script() == SCRIPT
    assert bundler.call_count == 2


def test_a_cache_that_cannot_be_written_is_done_without(bundler, tmp_path):
    (tmp_path / "cache").write_text("A file is in the folder's place.")
    assert vega_script() == SCRIPT
