import pytest

from communicator.profile import store


@pytest.fixture
def profile():
    return store.create_profile("Speaker")
