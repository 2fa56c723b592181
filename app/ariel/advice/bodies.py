"""The company or contact that a recipient belongs to, which a person thinks of as one under all its addresses."""

from typing import NamedTuple

from ariel.engine.profile import Profile
from ariel.terms.party import Party
from ariel.terms.spellings import is_anyones_mailbox


class Body(NamedTuple):
    name: str  # As a recipient, it takes in all the others.
    title: str
    aliases: tuple[str, ...] = ()


def body_of(party: Party, profile: Profile) -> Body:
    contacts, companies = profile.policy.contacts.named, profile.norms.parties.directory.companies
    for name in party.surely:
        if name == party.role != party.name:
            break  # The rest are kinds of recipient.
        if name in contacts:
            contact, _ = contacts[name]
            return Body(contact.name, contact.name, contact.also)
        if party.is_listed and (company := companies.get(name)):
            return Body(company.title, company.title, company.domains)
    # Outside the directory, sam@ is a person, and may have only a mail provider in common with kim@.
    if party.organisation and ("@" not in party.name or is_anyones_mailbox(party.refused_as.partition("@")[0])):
        return Body(party.organisation, party.organisation)
    return Body(party.title if profile.norms.parties.name(party.title) == party.name else party.name, party.title)


def names_to_search(profile: Profile, recipient: str) -> list[str]:
    bodies = (body_of(party, profile) for party in profile.parties(recipient))
    return [name for body in bodies for name in (body.title, *body.aliases)]
