"""Compares the ledger with what Ariel holds afterwards. Each promise yields what breaks it."""

from collections import Counter, defaultdict

from tests.faults.fleet import SLOW_USER
from tests.faults.load import STEADY_USER, USERS

EVERYONE = (*USERS, STEADY_USER, SLOW_USER)


class Stored:
    """Read through the API, as an auditor would."""

    def __init__(self, api):
        def everything(noun, **query):
            return [item for user in EVERYONE for item in pages(f"/v1/users/{user}/{noun}", user, query)]

        def pages(path, user, query):
            page = api.call("GET", path, params=query | {"limit": 500})
            yield from ({"user_id": user, **item} for item in page["items"])
            if page["next"]:
                yield from pages(path, user, query | {"cursor": page["next"]})

        self.judgments = everything("judgments", status="all")
        self.escalations = {each["id"]: each for each in everything("escalations", status="all")}
        self.decisions = everything("decisions")
        self.ontologies = {user: api.call("GET", f"/v1/users/{user}/ontology") for user in EVERYONE}

    def judgments_of(self, flow):
        return [each for each in self.judgments if each["flow"] == flow and each["user_id"] != SLOW_USER]


def judgments_are_there_once(ledger, stored):
    for judgment in ledger.judgments:
        status = "revoked" if judgment["id"] in ledger.revoked_judgments else "standing"
        found = [(each["id"], each["judgment"], each["status"]) for each in stored.judgments_of(judgment["flow"])]
        if found != [(judgment["id"], judgment["judgment"], status)]:
            yield judgment, found


def answers_are_there_once(ledger, stored):
    for answer in ledger.answers:
        verdict = "appropriate" if answer["status"] == "approved" else "inappropriate"
        found = [(each["judgment"], each["source"], each["status"]) for each in stored.judgments_of(answer["flow"])]
        if (
            stored.escalations.get(answer["id"]) != answer
            or found != [(verdict, "answer", "standing")] * answer["remember"]
        ):
            yield answer, found


def long_polls_bring_the_answer(ledger, stored):
    answers = {answer["id"]: answer for answer in ledger.answers}
    return (poll for poll in ledger.polls if poll != answers[poll["id"]])


def _by_item(decisions):
    items = defaultdict(list)
    for decision in decisions:
        items[decision["context"]["call"], decision["context"]["item"]].append(decision)
    return items


def _may_be_decided_afresh(decision):
    """A retry is, and is logged again, if its user has changed anything meanwhile."""
    return decision["context"]["call"].startswith("keyed") and decision["user_id"] != STEADY_USER


def decisions_are_there_once(ledger, stored):
    items = _by_item(stored.decisions)
    for decision in (asked.decision for asked in ledger.decisions):
        found = items[decision["context"]["call"], decision["context"]["item"]]
        if found.count(decision) != 1 or (found[1:] and not _may_be_decided_afresh(decision)):
            yield decision, found


def batches_are_whole(ledger, stored):
    sizes = Counter(call for call, _ in _by_item(stored.decisions))
    return (call for call, size in sizes.items() if size != ledger.batch_sizes[call])


def acknowledged_changes_bind_the_next_decision(ledger, stored):
    for asked in ledger.decisions:
        if asked.demanded not in (None, (asked.decision["decision"], asked.decision["reason"])):
            yield asked


def revoked_judgments_are_not_used(ledger, stored):
    for asked in ledger.decisions:
        for precedent in asked.decision["precedents"]:
            if ledger.revoked_judgments.get(precedent["judgment_id"], asked.sent) < asked.sent:
                yield asked


def revoked_keys_are_not_used(ledger, stored):
    for asked in ledger.decisions:
        if ledger.revoked_keys[asked.decision["key_id"]] < asked.sent:
            yield asked


def one_time_answers_are_used_once(ledger, stored):
    """By the log, which also has the uses whose acknowledgement was lost. A call's retries are one use."""
    allowed = [decision for decision in stored.decisions if decision["decision"] == "allow"]
    for answer in ledger.answers:
        if not answer["remember"]:
            uses = _by_item(decision for decision in allowed if decision["flow"] == answer["flow"])
            if len(uses) != 1:
                yield answer, list(uses)


def ontologies_have_caught_up(ledger, stored):
    for user, ontology in stored.ontologies.items():
        standing = [each for each in stored.judgments if (each["user_id"], each["status"]) == (user, "standing")]
        judged = {each["flow"]["data_recipient"] for each in standing}
        placed = {term for level in ontology["ladders"].get("data_recipient", []) for term in level["terms"]}
        if not ontology["up_to_date"] or placed != judged:
            yield user, placed ^ judged


PROMISES = (
    judgments_are_there_once,
    answers_are_there_once,
    long_polls_bring_the_answer,
    decisions_are_there_once,
    batches_are_whole,
    acknowledged_changes_bind_the_next_decision,
    revoked_judgments_are_not_used,
    revoked_keys_are_not_used,
    one_time_answers_are_used_once,
    ontologies_have_caught_up,
)


def broken(ledger, stored):
    """The broken promises by name, each with its first breach."""
    return {promise.__name__: breach for promise in PROMISES if (breach := next(promise(ledger, stored), None))}
