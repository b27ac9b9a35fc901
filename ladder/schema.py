"""Every table of the database, for comparing the models with the migrations."""

# ruff: noqa: F401
import ladder.due
import ladder.matches.models
import ladder.notices
import ladder.posts
import ladder.ranked.models
import ladder.ratings.models
import ladder.tournaments.models
from ladder.rows import Row

METADATA = Row.metadata
