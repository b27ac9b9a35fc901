"""Invitations to friendly tables"""

import sqlalchemy as sa
from alembic import op

revision = "0046"
down_revision = "0045"

_TIME = sa.DateTime(timezone=True)
_OF_A_LINK = "id, token, variant, best_of, player_id, ready_until, expires_at"
_REFERRING_TO_OFFERS = ("offer_parties", "league_offers")


def upgrade() -> None:
    _create_tables()
    op.add_column("groups", sa.Column("inline_chat_id", sa.BigInteger()))
    op.create_index("ix_groups_inline_chat_id", "groups", ["inline_chat_id"])
    op.add_column("posts", sa.Column("inline_id", sa.String()))
    # Buttons name links by their ids, so those are kept.
    op.execute(
        f"INSERT INTO open_invitations ({_OF_A_LINK}) SELECT {_OF_A_LINK} FROM challenge_links"
    )
    if op.get_bind().dialect.name == "postgresql":
        last = "pg_sequence_last_value('challenge_links_id_seq'), max(id)"
        op.execute(
            f"SELECT setval('open_invitations_id_seq', greatest({last})) FROM open_invitations"
        )
        _drop_links_from_offers()
    else:
        _rename_counter("challenge_links", "open_invitations")
        _rename_counter("offers", "former_offers")  # the rebuild would reset it
        _drop_links_from_offers()
        _rename_counter("former_offers", "offers")
    op.drop_table("challenge_links")


def _create_tables() -> None:
    op.create_table(
        "open_invitations",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("token", sa.String(), nullable=False),
        sa.Column("variant", sa.String(), nullable=False),
        sa.Column("best_of", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer()),
        sa.Column("ready_until", _TIME),
        sa.Column("expires_at", _TIME),
        sa.Column("inline_id", sa.String()),
        sa.Column("chat_id", sa.BigInteger()),
        sa.Column("language", sa.String()),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], "fk_open_invitations_player_id"),
        sa.PrimaryKeyConstraint("id", name="pk_open_invitations"),
        sa.UniqueConstraint("token", name="uq_open_invitations_token"),
    )
    op.create_index("ix_open_invitations_player_id", "open_invitations", ["player_id"])
    op.create_table(
        "invited_tables",
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.Column("invitation_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["match_id"], ["matches.id"], "fk_invited_tables_match_id"),
        sa.ForeignKeyConstraint(
            ["invitation_id"], ["open_invitations.id"], "fk_invited_tables_invitation_id"
        ),
        sa.PrimaryKeyConstraint("match_id", name="pk_invited_tables"),
    )
    op.create_index("ix_invited_tables_invitation_id", "invited_tables", ["invitation_id"])


def _drop_links_from_offers() -> None:
    """An offer by a link was answered as a rematch is, so an open one carries on as that."""
    op.execute("UPDATE offers SET purpose = 'rematch' WHERE purpose = 'link'")
    op.drop_index("ix_offers_link_id", "offers")
    # SQLite rebuilds the table, and no row may refer to it meanwhile.
    for table in _REFERRING_TO_OFFERS:
        op.execute(f"CREATE TABLE {table}_set_aside AS SELECT * FROM {table}")
        op.execute(f"DELETE FROM {table}")
    with op.batch_alter_table("offers", table_kwargs={"sqlite_autoincrement": True}) as offers:
        offers.drop_column("link_id")
    for table in _REFERRING_TO_OFFERS:
        op.execute(f"INSERT INTO {table} SELECT * FROM {table}_set_aside")
        op.drop_table(f"{table}_set_aside")


def _rename_counter(old: str, new: str) -> None:
    op.execute(f"DELETE FROM sqlite_sequence WHERE name = '{new}'")
    op.execute(f"UPDATE sqlite_sequence SET name = '{new}' WHERE name = '{old}'")
