import pytest

from communicator.language.model import load_language


@pytest.fixture(scope="session")
def load(cache):
    """A model of one's own, which a test may teach."""
    return lambda code="en", **personal: load_language(code, cache / "language", **personal)


@pytest.fixture(scope="session")
def english(load):
    return load()
