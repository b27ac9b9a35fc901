"""Calls, next games and private challenges"""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "call_wishes",
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("is_wanted", sa.Boolean(), nullable=False),
        sa.Column("called_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(["group_id"], ["groups.id"], name="fk_call_wishes_group_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_call_wishes_player_id"),
        sa.PrimaryKeyConstraint("group_id", "player_id", name="pk_call_wishes"),
    )
    op.create_index("ix_call_wishes_player_id", "call_wishes", ["player_id"])
    op.create_table(
        "challenge_links",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("token", sa.String(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("variant", sa.String(), nullable=False),
        sa.Column("best_of", sa.Integer(), nullable=False),
        sa.Column("ready_until", sa.DateTime(timezone=True), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_challenge_links_player_id"),
        sa.PrimaryKeyConstraint("id", name="pk_challenge_links"),
        sa.UniqueConstraint("token", name="uq_challenge_links_token"),
    )
    op.create_index("ix_challenge_links_player_id", "challenge_links", ["player_id"])
    op.create_table(
        "no_rematches",
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_no_rematches_player_id"),
        sa.PrimaryKeyConstraint("player_id", name="pk_no_rematches"),
    )
    op.create_table(
        "gatherings",
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.Column("rematch_of", sa.Integer(), nullable=True),
        sa.Column("call_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(["match_id"], ["matches.id"], name="fk_gatherings_match_id"),
        sa.ForeignKeyConstraint(["rematch_of"], ["matches.id"], name="fk_gatherings_rematch_of"),
        sa.PrimaryKeyConstraint("match_id", name="pk_gatherings"),
    )
    op.create_index("ix_gatherings_call_at", "gatherings", ["call_at"])
    op.create_index("ix_gatherings_rematch_of", "gatherings", ["rematch_of"])
    op.create_table(
        "invitations",
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["match_id"], ["matches.id"], name="fk_invitations_match_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_invitations_player_id"),
        sa.PrimaryKeyConstraint("match_id", "player_id", name="pk_invitations"),
    )
    op.create_index("ix_invitations_player_id", "invitations", ["player_id"])
    op.create_table(
        "next_seats",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["match_id"], ["matches.id"], name="fk_next_seats_match_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_next_seats_player_id"),
        sa.PrimaryKeyConstraint("id", name="pk_next_seats"),
    )
    op.create_index("ix_next_seats_match_id", "next_seats", ["match_id"])
    op.create_table(
        "proposals",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("variant", sa.String(), nullable=False),
        sa.Column("best_of", sa.Integer(), nullable=False),
        sa.Column("turn_seconds", sa.Float(), nullable=False),
        sa.Column("rematch_of", sa.Integer(), nullable=True),
        sa.Column("link_id", sa.Integer(), nullable=True),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("answer", sa.String(32), nullable=True),
        sa.ForeignKeyConstraint(["link_id"], ["challenge_links.id"], name="fk_proposals_link_id"),
        sa.ForeignKeyConstraint(["rematch_of"], ["matches.id"], name="fk_proposals_rematch_of"),
        sa.PrimaryKeyConstraint("id", name="pk_proposals"),
        sa.UniqueConstraint("rematch_of", name="uq_proposals_rematch_of"),
    )
    op.create_index("ix_proposals_expires_at", "proposals", ["expires_at"])
    op.create_index("ix_proposals_link_id", "proposals", ["link_id"])
    op.create_table(
        "proposal_parties",
        sa.Column("proposal_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("has_accepted", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_proposal_parties_player_id"
        ),
        sa.ForeignKeyConstraint(
            ["proposal_id"], ["proposals.id"], name="fk_proposal_parties_proposal_id"
        ),
        sa.PrimaryKeyConstraint("proposal_id", "player_id", name="pk_proposal_parties"),
    )
    op.create_index("ix_proposal_parties_player_id", "proposal_parties", ["player_id"])
    op.add_column(
        "challenges",
        sa.Column("awaits_challenger", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
