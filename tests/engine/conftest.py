import pytest

from communicator.language.model import load_language


@pytest.fixture(scope="session")
def english(cache):
    return load_language("en", cache / "language")
