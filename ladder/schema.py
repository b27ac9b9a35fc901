"""Every table of the database, for comparing the models with the migrations."""

import ladder.due
import ladder.matches.models
import ladder.notices
import ladder.posts  # noqa: F401
from ladder.rows import Row

METADATA = Row.metadata
