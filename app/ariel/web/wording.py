"""Ariel's words in plain speech, and other people's text made visible."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from datetime import UTC, datetime
from itertools import pairwise

from ariel.engine.ruling import Outcome, Reason
from ariel.records.checks import AskedCheck, MaskedFinding, ShownText
from ariel.terms.flow import Flow, Parameter, Source

OUTCOMES: dict[Outcome, str] = {"allow": "Allowed", "deny": "Refused", "escalate": "Asked you"}
DRY_OUTCOMES: dict[Outcome, str] = {"allow": "Would allow", "deny": "Would refuse", "escalate": "Would ask"}
PARTS: dict[Outcome, str] = {"allow": "Could go", "deny": "Refused", "escalate": "In doubt"}
RUNS = {"real": "Real requests", "dry": "Dry runs"}
SPANS = {"always": "from now on", "week": "for a week", "today": "for 24 hours", "now": "for 15 minutes"}
SHIFTS: dict[Outcome, tuple[str, str]] = {
    "allow": ("Would allow", "Now allows"),
    "deny": ("Would refuse", "Now refuses"),
    "escalate": ("Would ask", "Now asks"),
}
REASONS: dict[Reason, str] = {
    "rule": "A rule for everyone",
    "answered_once": "You answered for one time",
    "exact": "You had answered exactly this",
    "implied": "Covered by an earlier answer",
    "entailed": "Worked out from similar answers",
    "nothing_personal": "It held nothing personal",
    "no_precedent": "No earlier answer settled it",
    "conflict": "Your answers pointed both ways",
    "low_confidence": "Ariel was not sure enough",
    "new_recipient": "Someone new would get it",
    "unknown_data_type": "An unfamiliar kind of information",
    "refused_before": "An earlier refusal may cover it",
    "withdrawn": "You had withdrawn your yes",
    "pinned": "You want to be asked about it",
    "not_needed": "The task did not seem to need it",
    "protected_data": "Especially sensitive information",
    "risky_purpose": "A use that needs your own yes",
    "outdated_ontology": "Ariel was catching up with a change",
    "reconfirming": "You seemed to have changed your mind",
    "asked": "The agent chose to ask you",
    "unread": "Ariel could not read it",
    "not_inferred": "The agent wanted your own answer",
    "too_many_escalations": "The agent had too many questions waiting",
}
SOURCES: dict[Source, str] = {
    "direct": "Added",
    "import": "Imported",
    "answer": "Answered",
    "review": "Checked",
    "correction": "Corrected",
    "carried": "Copied",
}
# A level's caption names no examples, since the person's answers move every term up and down.
RANKS = {1: "Safest", 2: "Safe", 3: "Fairly safe", 4: "Somewhat risky", 5: "Risky", 6: "Riskiest"}
# What has become of an answer that a decision relied on, unless it still holds.
FATES = {
    "overruled": "A refusal of yours has since overruled this answer.",
    "reversed": "You have since given the opposite answer.",
    "forgotten": "You have since told Ariel to forget this answer.",
    "expired": "This answer has since run out.",
}
# Why an answer counted for a request. Where that was their levels, it goes by the answer.
LINKS = {
    "alike": "Ariel took these to be of one kind.",
    "need": "Ariel went by how much each task needs the information.",
    "covered": "Your answer covers this.",
    "appropriate": "Ariel took this request to be no riskier.",
    "inappropriate": "Ariel took this request to be no safer.",
}
LADDERS: dict[Parameter, str] = {
    "data_type": "What is shared",
    "data_recipient": "Who gets it",
    "transmission_principle": "What it is for",
    "data_sender": "Who sends it",
}
FIELDS = {
    "data_type": "What",
    "data_subject": "About",
    "data_sender": "Sent by",
    "data_recipient": "With",
    "transmission_principle": "For",
    "term": "Name",
    "name": "Name",
    "also": "Other names and addresses",
    "role": "Role",
    "text": "Search",
    "cursor": "Page",
    "refuse": "What to keep back",
}
# Where an error page leads, by the first step of its address.
WAYS_BACK = {
    "/": ("/", "the inbox"),
    "/activity": ("/activity", "Activity"),
    "/parties": ("/parties", "Contacts"),
    "/settings": ("/settings", "Settings"),
    **dict.fromkeys(("/answers", "/contradictions", "/forgotten", "/ladders", "/pins"), ("/answers", "My answers")),
}
# An address names one of these, so a link cannot put its own words on a page.
NOTICES = {
    "allowed-once": "Allowed for one time. The agent has 15 minutes to use it.",
    "refused-once": "Refused for now. The agent may ask again in 15 minutes.",
    "left-out": "Left out this time. The agent has 15 minutes to send the rest.",
    "misread": "Noted. The agent has 15 minutes to send it, and that sentence will not be asked about again.",
    "used": "The agent has used that answer, so it cannot be undone.",
    "overtaken": "That has since run out, or you have changed something else. My answers has what holds now.",
    "reread": "Ariel will read those sentences afresh.",
    "declined": "Ariel will go on asking about that.",
    "saved": "Saved. It applies from the next request.",
    "imported": "Imported. The answers apply from the next request.",
    "corrected": "Corrected. Ariel will do the opposite from now on.",
    "forgotten": "Ariel no longer uses this answer. It keeps its text until you delete that.",
    "deleted": "That answer is deleted for good.",
    "cleared": "Your expired answers, and all that was left of undone ones, are deleted for good.",
    "stopped": "Stopped. Ariel will refuse everything to them, whatever you allowed before.",
    "kept": "Both answers are kept, and Ariel decides as before.",
    "reopened": "That pair is open again.",
    "pinned": "Pinned. It applies from the next request.",
    "always-ask": "Ariel will ask you about that, unless you have answered the very same request.",
    "party-saved": "That contact is saved. Whatever you had refused them stays refused.",
    "party-removed": "That contact is removed. Your answers are kept.",
    "unpinned": "Removed. Your answers decide that again.",
    "disconnected": "That key no longer works.",
    "revoked": "That key no longer works, and the browsers that signed in with it are signed out.",
    "signed-out": "Signed out.",
    "erased": "Everything that Ariel held about you is erased.",
    "undone": "Undone. Your answers are as they were. What an agent shared meanwhile cannot be called back.",
    "undone-once": "Undone. The agent has to ask again.",
}
SETBACKS = {
    "too-late": "That can no longer be undone: your answers have changed since, or too much time has passed.",
    "already-used": "That cannot be undone: the agent has already used your answer.",
    "not-waiting": "That question was no longer waiting for this answer, so nothing was changed.",
    "not-possible": "A rule or another answer stands in the way of that, so nothing was changed.",
    "changed-since": "That answer has changed since you opened the page, so nothing was done.",
    "session-ended": "Your session has ended. Sign in to see whether an agent is waiting.",
    "other-session": "Someone signed in anew in this browser. This is now their inbox.",
    "not-saved": "You were signed out, so that was not saved. Sign in and do it again.",
}


def outcome(of: Outcome, *, dry_run: bool) -> str:
    return (DRY_OUTCOMES if dry_run else OUTCOMES)[of]


def is_kind(recipient: str) -> bool:
    """Whether "any" can stand before it, as it cannot before a name, an address or "my doctor"."""
    return bool(re.fullmatch("(?!(a|an|the|my|your|our|their|any) )[a-z -]+", recipient))


def claimed(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def packed(flow: Flow) -> str:
    """For a hidden field: as ASCII, a browser sends every character back unchanged."""
    return json.dumps(asdict(flow))


def moment(when: datetime) -> str:
    when = when.astimezone(UTC)
    return f"{when.day} {when:%b %Y, %H:%M} UTC"


def marked(shown: ShownText, findings: Iterable[MaskedFinding]) -> Iterator[tuple[str, bool]]:
    """The text in parts, each with whether something was found there."""
    places = [
        (each.start, each.end) for each in findings if each.path == shown.path and each.start is not None and each.end
    ]
    for start, end in pairwise(sorted({0, len(shown.text), *(cut for place in places for cut in place)})):
        yield shown.text[start:end], any(first <= start < last for first, last in places)


def found_sentences(check: AskedCheck) -> list[str]:
    """Those that a model made something of, where the question shows its text."""
    texts = {each.path: each.text for each in check.text or ()}
    asked = (each for each in check.findings if each.sentence and each.data_type in check.data_types)
    return list(dict.fromkeys(filter(None, (texts.get(each.path, "")[each.start : each.end] for each in asked))))
