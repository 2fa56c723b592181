"""Keeps every no on the names and addresses that it reached through a contact, when that contact changes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ariel.engine.match import MAYBE, SURELY, Match, match_recipient
from ariel.engine.statement import Statement, of_judgment
from ariel.ladders.evidence import JudgmentReader
from ariel.records import new_id, now
from ariel.records.judgments import Judged
from ariel.records.ontologies import Pin
from ariel.services.decisions.snapshots import UserSnapshot
from ariel.services.judgments.record import approvals_ended
from ariel.terms.flow import Limit
from ariel.terms.folding import is_address
from ariel.terms.norms import Norms
from ariel.terms.parsed import parse
from ariel.terms.party import Contact, Contacts


class Carried(NamedTuple):
    judgments: list[Judged]
    pins: list[Pin]


def carried_over(before: UserSnapshot, contacts: Sequence[Contact]) -> Carried:
    """What to record once the user has these contacts. Exceptions are given anew, or the copies would end them."""
    profile, copies, pins = before.profile, [], []
    for no, typed, reached in _lost(before, contacts):
        flow = replace(no.flow, data_recipient=typed)
        later = profile.standing.get(profile.norms.key(flow))
        if no.judgment is None:
            pins.append(
                Pin(new_id(), "data_recipient", typed, profile.policy.pins["data_recipient", no.key.data_recipient])
            )
        elif no.effect == "ask" or reached < MAYBE:
            copies.append((no.order, Judged(flow, "appropriate", no.judgment.role, no.limit, "revoked")))
        elif later is None or later.position <= no.order[0]:
            copies.append((no.order, Judged(flow, "inappropriate", no.judgment.role, no.limit)))
    name = profile.norms.parties.name
    left = {name(each.flow.data_recipient) for _, each in copies}
    exceptions = [
        ((each.position, 0), Judged(each.flow, each.verdict, each.role, each.limit))
        for each in approvals_ended([each for _, each in copies], before)
        if name(each.flow.data_recipient) in left
    ]
    return Carried([each for _, each in sorted([*copies, *exceptions], key=lambda pair: pair[0])], pins)


def _lost(before: UserSnapshot, contacts: Sequence[Contact]) -> Iterator[tuple[Statement, str, Match]]:
    """Each no, with a name that it will reach less surely, and how surely it does today."""
    old, norms = before.profile.reader, before.profile.norms
    new = JudgmentReader(norms, norms.parties.contacts(contacts), old.purposes, old.roles)
    names = changed_names(old.contacts, new.contacts, norms)

    def reach(no: Statement, typed: str, reader: JudgmentReader) -> Match:
        [party] = norms.parties.read(typed, reader.contacts)
        flow = parse(no.key._replace(data_recipient=party.name), norms, party=party)
        # A doubt about this party as another's peer is no refusal of it.
        return match_recipient(
            no._replace(parties=reader.refused(no.flow.data_recipient)), flow._replace(is_new_to_party=False)
        )

    lost: dict[str, list[tuple[str, Match]]] = {}
    for no in _noes(before):
        if (recipient := no.flow.data_recipient) not in lost:
            reached = ((typed, reach(no, typed, old)) for typed in names)
            less = {typed: how for typed, how in reached if how and reach(no, typed, new) < how}
            # An address that stays with its contact is reached through the contact's name.
            named = (each for each in contacts if less.get(each.name) == SURELY and not is_address(each.name))
            covered = {typed for each in named for typed in each.also}
            lost[recipient] = [(typed, how) for typed, how in less.items() if typed not in covered]
        yield from ((no, *each) for each in lost[recipient])


def changed_names(old: Contacts, new: Contacts, norms: Norms) -> list[str]:
    """Of the contacts that differ. One at a time, even if a contact is called "Mum and Dad"."""
    names: set[str] = set()
    for contact in {each for each, _ in old.named.values()} ^ {each for each, _ in new.named.values()}:
        names.update(norms.parties.one_at_a_time(contact.name), contact.also)
    return sorted(names)


def _noes(user: UserSnapshot) -> Iterator[Statement]:
    moment = now()
    yield from (no for no in user.profile.statements.all if no.effect != "allow" and not no.limit.has_lapsed(moment))
    for answer in user.answers:
        if answer.is_refusal and answer.until > moment:
            yield of_judgment(replace(answer.judgment, limit=Limit(answer.until, answer.key_id)), user.profile.reader)
