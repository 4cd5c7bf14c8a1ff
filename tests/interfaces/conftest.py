"""A shop's site, and a shopper in Chromium. A module that uses them gives the fixture `server`."""

import pytest

from support.browser import Shopper, chromium, serving_files


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def site_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("shop")


@pytest.fixture(scope="module")
def site(site_folder):
    with serving_files(site_folder) as url:
        yield url


@pytest.fixture
def shopper(browser, server, site):
    shopper = Shopper(browser, [server, site])
    yield shopper
    shopper.context.close()
    assert shopper.faults == []  # no script error, and no request to another host
