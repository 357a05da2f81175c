import pytest


@pytest.fixture(params=["built in", "networks"])
def finder(request):
    """What to pass as `networks`, once for each finder."""
    return request.getfixturevalue("networks") if request.param == "networks" else None
