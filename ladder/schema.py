"""Every table of the database. SQLModel knows only those that have been imported."""

# ruff: noqa: F401
import ladder.activity
import ladder.bars
import ladder.deal_stop
import ladder.due
import ladder.findings
import ladder.inbox
import ladder.invitations.models
import ladder.link_key
import ladder.matches.choices
import ladder.matches.gatherings
import ladder.matches.models
import ladder.membership
import ladder.moderation.acts
import ladder.moderation.recounts
import ladder.notices
import ladder.offers.models
import ladder.owners
import ladder.passing_posts
import ladder.posts
import ladder.puzzles.models
import ladder.ranked.models
import ladder.ratings.models
import ladder.receipts
import ladder.remnants
import ladder.seasons.models
import ladder.spending
import ladder.tournaments.arena.models
import ladder.tournaments.arena.versus.models
import ladder.tournaments.league.models
import ladder.tournaments.models
import ladder.troubles
from ladder.storage.rows import Row

METADATA = Row.metadata
