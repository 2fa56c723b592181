"""The limits of the public contract."""

from datetime import timedelta

TERM_CHARACTERS = 500
RECIPIENT_CHARACTERS = 16_000  # As sent, with the queries of its URLs.
LIST_CHARACTERS = 4000  # Of a list of recipients, without them.
LIST_MEMBERS = 50
NAME_CHARACTERS = 200
IDEMPOTENCY_KEY_CHARACTERS = 255
CONTEXT_CHARACTERS = 10_000
CONTEXT_DEPTH = 5
JSON_BYTES = 1024 * 1024
IMPORT_BYTES = 10 * 1024 * 1024
SCRUB_AT_ONCE_BYTES = 100 * 1024 * 1024  # A larger SQLite file is left to the worker after an erasure.
SIGN_IN_BYTES = 4 * 1024
BATCH_REQUESTS = 100
STANDING_JUDGMENTS = 50_000
LISTED_ROWS = 100  # Of each list in what an import reports.
COMPARED_PAIRS = 200_000  # Of an approval and a refusal, for that report.
PENDING_ESCALATIONS = 100
CANCELLED_ESCALATIONS = 100  # Of one user and key, opened within the window below.
CANCELLED_WINDOW = timedelta(hours=1)
MAPPED_TERMS = 2000  # For one user, until their next draft.
PINS = 500
REPORTED_DRY_RUNS = 100_000
SEARCHED_DECISIONS = 5000  # By one call that searches a user's activity.
RULES = 5000
RULE_EXCEPTIONS = 100
PARTIES = 1000
PARTY_NAMES = 20  # Beside its main one.
KEPT_APPROVALS = 100  # The exceptions that one refusal can come with.
OWN_KEYS = 100  # The agent keys that a user may hold and still make another.
WEEKLY_REVIEWS = 5
WAIT_SECONDS = 55
LONG_POLLS = 10_000  # On one process.
PAGE_ITEMS = 500
ONE_TIME_ANSWER = timedelta(minutes=15)
SIGN_IN_LINK = timedelta(minutes=15)
SESSION = timedelta(days=14)
SIGN_ON_SESSION = timedelta(hours=12)  # Shorter, since only the provider knows who may still sign in.
RECEIPT = timedelta(hours=1)  # How long a form is known again, and can be undone.
RECEIPTS = 50  # Of one user.
RETRY_WINDOW = timedelta(minutes=10)
CHECK_RECIPIENTS = 50
CHECK_DECLARATIONS = 200
READ_CHARACTERS = 100_000  # Of one check. What lies past any of these five is unread content.
READ_CHARACTERS_A_VALUE = 4  # Each value counts for this many more.
READ_PASSAGES = 5000  # Sentences, or parts of a long one.
READ_TOKENS = 7000  # Of the sentences that need a model. One in another language than English counts for three.
READ_DEPTH = 32
MEMORIES = 20_000  # Of one user.
MEMORY = timedelta(days=1)
RESULT_THINGS = 200  # The ids that are remembered of one result.
THING_PEOPLE = 20
CHECK_FILES = 50
CHECK_TYPES_A_PATH = 10
CHECK_FLOWS = 500
SHOWN_FINDINGS = 100
SIGN_IN_FAILURES, SIGN_IN_FAILURE_SECONDS = 10, 300  # For one client address.
