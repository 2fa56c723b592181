"""The schema. Whatever belongs to a user is deleted with the user's row."""

from datetime import UTC, datetime

import sqlalchemy as sa

from ariel.terms.flow import TERMS


class Moment(sa.TypeDecorator[datetime]):
    """A time in UTC. SQLite keeps no zone, and PostgreSQL answers in the connection's."""

    impl = sa.DateTime(timezone=True)
    cache_ok = True

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC))


metadata = sa.MetaData(naming_convention={"pk": "%(table_name)s_pkey", "fk": "%(table_name)s_%(column_0_name)s_fkey"})


def _owner(*, primary_key: bool = False, nullable: bool = False) -> sa.Column[str]:
    reference = sa.ForeignKey("users.id", ondelete="CASCADE")
    return sa.Column("user_id", sa.Text, reference, primary_key=primary_key, nullable=nullable)


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def _partial(name: str, *columns: str, where: str, unique: bool = False) -> sa.Index:
    return sa.Index(name, *columns, unique=unique, sqlite_where=sa.text(where), postgresql_where=sa.text(where))


users = sa.Table(
    "users",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("domain", sa.Text),
    *_texts("mode", "conflicts"),
    sa.Column("contribute", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("use_community", sa.Boolean, nullable=False, server_default=sa.true()),
    sa.Column("created_at", Moment, nullable=False),
    # Replaced by a fresh id whenever the user changes anything that a decision reads, so it never repeats.
    sa.Column("revision", sa.Text, nullable=False),
    # The same, except that closing an escalation or spending a one-time answer leaves it.
    sa.Column("profile_revision", sa.Text, nullable=False, server_default="none"),
    # Orders the calls that open escalations, so that none is opened twice or past the limit.
    sa.Column("escalations_opened", sa.BigInteger, nullable=False, server_default="0"),
    sa.Column("ontology_version", sa.Integer),
    sa.Column("norms", sa.Text),  # The digest of the norms that the judgments are filed under.
    sa.Column("pins", sa.JSON(none_as_null=True)),  # Here, so that loading a profile takes no query for them.
    sa.Column("mind_change_after", sa.BigInteger),
    sa.Column("mind_change_noticed", sa.BigInteger),
    # The ontology lags while built_revision is below history_revision.
    sa.Column("history_revision", sa.BigInteger, nullable=False),
    sa.Column("built_revision", sa.BigInteger, nullable=False),
    # The history's revision when a judgment was last deleted or brought back.
    sa.Column("rewritten_at", sa.BigInteger, nullable=False, server_default="0"),
)

keys = sa.Table(
    "keys",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    _owner(nullable=True),
    *_texts("digest", "role", "name"),
    sa.Column("evidence", sa.Boolean, nullable=False),
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("revoked_at", Moment),
    sa.Column("data_sender", sa.Text),
    sa.Column("expires_at", Moment),
    sa.Column("ends_with", sa.Text),
    sa.Column("last_used_at", Moment),
    sa.Index("keys_by_digest", "digest", unique=True),
    sa.Index("keys_by_user", "user_id", "id"),
)

judgments = sa.Table(
    "judgments",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    _owner(),
    sa.Column("position", sa.BigInteger, nullable=False),
    *_texts("flow_digest", *TERMS, "judgment", "status", "source"),
    sa.Column("recipient_role", sa.Text),
    sa.Column("revoked_at_position", sa.BigInteger),
    # With either of these it stands under the status "limited", so nothing that learns from judgments meets it.
    sa.Column("expires_at", Moment),
    sa.Column("key_id", sa.Text),
    sa.Column("created_at", Moment, nullable=False),
    sa.Index("judgments_by_user", "user_id", "position", unique=True),
    _partial("judgments_standing", "user_id", "flow_digest", where="status = 'standing'"),
    _partial("judgments_limited", "user_id", where="expires_at IS NOT NULL OR key_id IS NOT NULL"),
)

rules = sa.Table(
    "rules",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    *_texts("name", "effect"),
    *(sa.Column(name, sa.Text) for name in ("data_type", "data_recipient", "transmission_principle")),
    sa.Column("except_recipients", sa.JSON, nullable=False),
    sa.Column("created_at", Moment, nullable=False),
)

# One row, which gets a fresh id whenever the rules change.
rule_book = sa.Table("rule_book", metadata, sa.Column("revision", sa.Text, primary_key=True))

parties = sa.Table(
    "parties",
    metadata,
    _owner(primary_key=True),
    sa.Column("id", sa.Text, primary_key=True),
    *_texts("name"),
    sa.Column("also", sa.JSON, nullable=False),
    sa.Column("role", sa.Text),
    sa.Column("created_at", Moment, nullable=False),
)

ontologies = sa.Table(
    "ontologies",
    metadata,
    _owner(primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
    *_texts("generator"),
    sa.Column("compressed", sa.LargeBinary),  # Its JSON, by zlib.
    sa.Column("community", sa.Text),  # The id of the community file that it was built with.
    sa.Column("model", sa.Text),
    sa.Column("prompt_version", sa.Text),
    sa.Column("created_at", Moment, nullable=False),
)

drafts = sa.Table(
    "drafts",
    metadata,
    _owner(primary_key=True),
    *_texts("source"),  # A digest of all that the next draft is written from.
    sa.Column("document", sa.Text),
    sa.Column("not_before", Moment),  # The earliest time for the next draft.
)

mappings = sa.Table(
    "mappings",
    metadata,
    _owner(primary_key=True),
    sa.Column("token", sa.Text, primary_key=True),
    *_texts("draft_id", "parameter", "term"),
    sa.Column("level", sa.Integer),
    sa.Column("asked_until", Moment, nullable=False),
)

escalations = sa.Table(
    "escalations",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    _owner(),
    *_texts("key_id", "agent", "flow_digest", *TERMS, "reason", "explanation", "url", "status"),
    sa.Column("context", sa.JSON(none_as_null=True)),
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("expires_at", Moment, nullable=False),
    sa.Column("resolved_at", Moment),
    sa.Column("recipient_role", sa.Text),
    sa.Column("remember", sa.Boolean),
    sa.Column("ask", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("infer", sa.Boolean, nullable=False, server_default=sa.true()),
    sa.Column("asked_check", sa.JSON(none_as_null=True)),  # Closing takes out all that it shows of the values.
    sa.Column("call_digest", sa.Text),  # A keyed digest of the call that a one-time yes would serve.
    sa.Column("call_parts", sa.JSON(none_as_null=True)),
    sa.Column("position", sa.BigInteger),  # Of the history, when it was closed.
    # A one-time answer counts until once_until, which a later judgment or answer clears. A yes is spent by one use.
    sa.Column("once_until", Moment),
    sa.Column("spent", sa.Boolean, nullable=False),
    sa.Index("escalations_by_user", "user_id", "id"),
    _partial("escalations_pending", "user_id", "key_id", "flow_digest", where="status = 'pending'"),
    _partial("escalations_expiring", "expires_at", where="status = 'pending'"),
    _partial("escalations_once", "user_id", "once_until", where="once_until IS NOT NULL"),
)

decisions = sa.Table(
    "decisions",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    _owner(),
    # The document is the decision as it was answered; the other columns are there to search by.
    *_texts("key_id", "decision", "reason", "document"),
    sa.Column("ontology_version", sa.Integer),
    sa.Column("dry_run", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Index("decisions_by_user", "user_id", "id"),
    _partial("decisions_dry_runs", "id", where="dry_run"),
)

# One row for each user that a request with an Idempotency-Key was about, so that erasure takes it along.
attempts = sa.Table(
    "attempts",
    metadata,
    sa.Column("token", sa.Text, primary_key=True),
    sa.Column("part", sa.Integer, primary_key=True, autoincrement=False, server_default="0"),
    _owner(),
    *_texts("fingerprint", "revision"),
    sa.Column("decision_ids", sa.JSON, nullable=False),
    sa.Column("spent_ids", sa.JSON, nullable=False),
    sa.Column("expires_at", Moment, nullable=False),
    sa.Index("attempts_by_user", "user_id"),
    sa.Index("attempts_expiring", "expires_at"),
)

reviews = sa.Table(
    "reviews",
    metadata,
    _owner(primary_key=True),
    sa.Column("id", sa.Text, primary_key=True),
    *_texts("status", "decision_id", "agent", "flow_digest", *TERMS, "decision"),
    sa.Column("confidence", sa.Float),
    sa.Column("position", sa.BigInteger),  # Of the history, when it was answered.
    sa.Column("created_at", Moment, nullable=False),
)

# What checks are to know of earlier ones. Each row is found by a keyed digest, and holds no value of a call's.
memories = sa.Table(
    "memories",
    metadata,
    _owner(primary_key=True),
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("facts", sa.JSON, nullable=False),
    sa.Column("expires_at", Moment),
    sa.Index("memories_expiring", "expires_at"),
)

kept = sa.Table("kept", metadata, _owner(primary_key=True), sa.Column("id", sa.Text, primary_key=True))

sessions = sa.Table(
    "sessions",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    _owner(),
    *_texts("key_id", "digest"),
    sa.Column("signed_in", sa.Boolean, nullable=False),  # Until then, the row is a link.
    sa.Column("browser", sa.Text),
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("expires_at", Moment, nullable=False),
    sa.Index("sessions_by_digest", "digest", unique=True),
    sa.Index("sessions_by_user", "user_id", "id"),
    sa.Index("sessions_expiring", "expires_at"),
)

receipts = sa.Table(
    "receipts",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    _owner(nullable=True),
    sa.Column("sealed", sa.LargeBinary),
    sa.Column("expires_at", Moment, nullable=False),
    sa.Index("receipts_by_user", "user_id", "expires_at"),
    sa.Index("receipts_expiring", "expires_at"),
)

jobs = sa.Table(
    "jobs",
    metadata,
    _owner(primary_key=True),
    sa.Column("kind", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, primary_key=True),  # A mapping's token or an event's id. Empty for the other kinds.
    sa.Column("body", sa.Text),  # Of a webhook event.
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("due_at", Moment, nullable=False),  # For a claimed job, the end of its lease or of its pause.
    sa.Column("failures", sa.Integer, nullable=False),
    sa.Column("claim", sa.Text),  # New for each attempt.
    sa.Column("again_at", Moment),  # When it is due once more, if it was added again since that attempt began.
    sa.Index("jobs_due", "kind", "due_at"),
)
