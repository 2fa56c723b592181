"""Made-up examples of the main responses, by the name of their schema."""

from typing import Any

_NOW, _TOMORROW = "2026-01-05T09:30:00Z", "2026-01-06T09:30:00Z"
_FLOW = {
    "data_type": "phone number",
    "data_subject": "user",
    "data_sender": "agent",
    "data_recipient": "restaurant",
    "transmission_principle": "table reservation",
}
_SETTINGS = {"mode": "balanced", "conflicts": "vote", "contribute": False, "use_community": True}
_KEY = {
    "id": "0647a0b1c2d3e45f1c9a7be2d04c6a31",
    "role": "agent",
    "name": "booking agent",
    "user_id": "user-1",
    "evidence": True,
    "created_at": _NOW,
    "data_sender": "booking agent",
    "expires_at": "2027-01-01T00:00:00Z",
    "ends_with": "9f3c",
    "last_used_at": _NOW,
}
_JUDGMENT = {
    "id": "0647a0b1c2f8a17d03be5529c8e1f4a0",
    "flow": _FLOW,
    "judgment": "appropriate",
    "status": "standing",
    "source": "answer",
    "recipient_role": None,
    "expires_at": None,
    "key_id": None,
    "created_at": _NOW,
}
_ASKED = {
    "user_id": "user-1",
    "key_id": _KEY["id"],
    "agent": _KEY["name"],
    "flow": _FLOW,
    "context": {"task": "Book dinner for Friday", "tool": "book_table"},
    "recipient_role": None,
    "check": None,
    "created_at": _NOW,
}
_ESCALATION = "0647a0b1c2e6b9c84a20f7d31e95b6c2"
_DECISION = {
    "id": "0647a0b1c30a52e61b8d94f07a3c25de",
    "decision": "allow",
    "reason": "exact",
    "confidence": 1.0,
    "explanation": "You approved sharing phone number with restaurant (table reservation).",
    "precedents": [{"judgment_id": _JUDGMENT["id"], "flow": _FLOW, "judgment": "appropriate", "steps": []}],
    "votes": None,
    "ontology_version": 3,
    "escalation": None,
    "mode": "balanced",
    "dry_run": False,
    "rule": None,
    **_ASKED,
}

EXAMPLES: dict[str, dict[str, Any]] = {
    "Decision": _DECISION,
    "Decisions": {"decisions": [_DECISION]},
    "Evaluated": {"decision": True, "context": _DECISION},
    "Escalation": {
        "id": _ESCALATION,
        "status": "pending",
        "reason": "no_precedent",
        "explanation": "None of your earlier answers settles this.",
        "remember": None,
        "url": f"https://ariel.example/questions/{_ESCALATION}",
        "expires_at": _TOMORROW,
        "resolved_at": None,
        "ask": False,
        "infer": True,
        **_ASKED,
    },
    "JudgmentRecord": _JUDGMENT,
    "Imported": {
        "imported": 60,
        "ignored_columns": ["notes"],
        "charset": "utf-8",
        "replaced": 2,
        "overturned": {"count": 0, "first": []},
        "disagreeing": {"count": 0, "first": []},
        "compared_all": True,
        **dict.fromkeys(("withdrawn", "parties", "pins"), 0),
        "settings": {},
        "warnings": [],
    },
    "Key": _KEY,
    "NewKey": _KEY | {"key": "ariel_..."},
    "User": {"id": "user-1", "domain": "travel", "settings": _SETTINGS, "created_at": _NOW},
    "UserSettings": _SETTINGS,
    "Problem": {
        "type": "about:blank",
        "title": "Unprocessable Entity",
        "status": 422,
        "code": "invalid",
        "detail": "flow.data_type: must not be blank or invisible",
        "errors": [{"field": "flow.data_type", "problem": "must not be blank or invisible"}],
    },
}
