from contextlib import closing

import pytest

from tests.support.gateways import gateway_to
from tests.support.stage import HOME, new_sandbox


@pytest.fixture
def reddit():
    with new_sandbox() as sandbox:
        yield sandbox


@pytest.fixture
def gateway(reddit):
    with closing(gateway_to(reddit)) as gateway:
        yield gateway


@pytest.fixture
def post(reddit):
    return reddit.post(HOME, "host", "Ashford", "!open joust")
