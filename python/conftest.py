import pytest


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    """Keeps the tests out of the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRIDWAYS_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield
