"""What the log says of a page whose origin is not allowed."""

import time

import pytest
from fastapi.testclient import TestClient

import pickwise
from support.dialogs import SHOP


@pytest.fixture
def preflight(load):
    def allowing(*origins):
        client = TestClient(pickwise.create_app(load(SHOP), origins))
        asked = {"Access-Control-Request-Method": "POST"}
        return lambda origin: client.options("/v1/view", headers={"Origin": origin, **asked}).status_code

    return allowing


@pytest.mark.parametrize("allowed", [[], ["https://shop.example"]])
def test_the_log_names_the_origin_and_the_flag(preflight, caplog, allowed):
    assert preflight(*allowed)("https://www.shop.example:8443") == 403
    assert f"--allow-origin https://www.shop.example:8443 (allowed now: {''.join(allowed) or 'none'})" in caplog.text


def test_an_origin_cannot_write_the_log(preflight, caplog):
    status = preflight()
    for origin in ("https://a\nERROR forged", "https://a\x1b[2Jforged", "https://a;forged", "https://" + "forged" * 99):
        assert status(origin) == 403
    assert status("null") == 403
    assert caplog.text.count("Refused") == 2 and '"null"' in caplog.text and "forged" not in caplog.text


def test_origins_cannot_flood_the_log(preflight, caplog, monkeypatch):
    status = preflight()
    assert {status(f"https://site{number // 2}.example") for number in range(20)} == {403}
    assert caplog.text.count("Refused") == 5
    now = time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: now() + 61)
    status("https://site9.example")
    assert "site9" in caplog.text
