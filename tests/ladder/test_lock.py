from contextlib import closing

import pytest

from ladder.storage import lock
from ladder.storage.database import Database
from tests import databases


def test_the_lock_is_held_for_the_block_and_free_after_it(database, database_url):
    with closing(Database(database_url)) as other:
        assert not lock.is_taken(other)
        with lock.hold(database) as is_held:
            assert lock.is_taken(other)
            assert is_held()
        assert not lock.is_taken(other)


@databases.sqlite_only
def test_a_link_to_the_file_leads_to_the_same_lock(database, tmp_path):
    (link := tmp_path / "other-name.db").symlink_to(database.file)
    by_link = Database(f"sqlite:///{link}")
    with lock.hold(database), pytest.raises(lock.LockTakenError), lock.hold(by_link):
        pass
