import pytest

pytest.register_assert_rewrite("tests.publish.awkward")

from journal.campaign.shelf import Shelf  # noqa: E402
from tests.publish.awkward import awkward_town, next_sitting, write  # noqa: E402
from tests.support import new_town  # noqa: E402


@pytest.fixture(scope="session")
def awkward_home(tmp_path_factory):
    return awkward_town(tmp_path_factory.mktemp("awkward")).folder.parent


@pytest.fixture
def export_awkward(dooms, awkward_home):
    def export(*arguments):
        ran = dooms("export", "twobend", "--home", awkward_home, *arguments)
        assert (ran.status, ran.err) == (0, "")
        return ran.out

    return export


@pytest.fixture
def playing(home):
    """Twobend, in its second sitting, with a note in each."""
    campaign = new_town(shelf=Shelf(home))
    write(campaign, "First words.")
    campaign = next_sitting(campaign)
    write(campaign, "Second words.")
    yield campaign
    campaign.close()
