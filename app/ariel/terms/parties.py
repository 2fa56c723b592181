"""Reading a recipient: who it is, what it lies within, and which role it has."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from ariel.terms import recipients
from ariel.terms.addresses import Address, may_hold_an_address, read_address
from ariel.terms.directory import Company, Directory
from ariel.terms.folding import fold, is_address
from ariel.terms.identities import Identities, Identity
from ariel.terms.meaning import ANY, EVERYONE, THIS_COMPUTER
from ariel.terms.party import NO_CONTACTS, Contact, Contacts, Party, RoleSource
from ariel.terms.role_names import declared
from ariel.terms.roles import RoleOrder
from ariel.terms.spellings import spellings
from ariel.terms.urls import without_paths, without_secrets
from ariel.terms.vocabulary import Vocabulary

_OUTSIDER = 5  # From this level, a role is not approved with a more trusted one: a payday lender with "lender".


class Parties:
    def __init__(self, roles: Vocabulary, order: RoleOrder, directory: Directory, phone_region: str | None) -> None:
        self.directory, self.role_order = directory, order
        self._roles, self._phone_region = roles, phone_region
        self._identities = Identities(roles, directory)
        self.members = lru_cache(20_000)(self._members)
        self.name = lru_cache(20_000)(self._name)
        self._read_for_anyone = lru_cache(20_000)(self._read)
        self.role = lru_cache(2000)(self._role)

    def read(self, typed: str, own: Contacts = NO_CONTACTS, declared_role: str | None = None) -> tuple[Party, ...]:
        """The parties that a recipient names: one, or several for a list."""
        # A shared cache would keep every past copy of a user's parties in memory.
        return (self._read if own.named else self._read_for_anyone)(typed, own, declared_role)

    def _role(self, typed: str) -> str:
        """The name of a role that a user or an integrator gives."""
        return declared(typed, self._roles)

    def contacts(self, parties: Iterable[Contact]) -> Contacts:
        """Of two parties with one name or address, the later has it."""
        named: dict[str, tuple[Contact, tuple[str, ...]]] = {}
        for party in parties:
            found = (member.name for typed in (party.name, *party.also) for member in self.members(typed))
            names = tuple(dict.fromkeys(found))
            if not party.role and names[0] in self._roles.entries and not self.members(party.name)[1:]:
                party = replace(party, role=names[0])  # Whoever is called "Mum" is a mother.
            named |= dict.fromkeys(names, (party, names))
        return Contacts(named) if named else NO_CONTACTS

    def without_pages(self, typed: str) -> str:
        """A path can hold data, so it stays only where it says whose address this is, as on an open host."""
        return without_paths(typed, keep=lambda url: self.name(url) != self.name(without_paths(url)))

    def one_at_a_time(self, typed: str) -> list[str]:
        """The name of each member of "Mum and Dad". A single name stays as it was typed."""
        members = self.members(typed)
        return [each.name for each in members] if members[1:] else [typed]

    def _name(self, typed: str) -> str:
        """The one name under which all spellings of a recipient are compared."""
        return ", ".join(member.name for member in self.members(typed))

    def _read(self, typed: str, own: Contacts, declared_role: str | None) -> tuple[Party, ...]:
        members = self.members(typed)
        if own.named and not members[1:] and not self._is_known(members[0]) and members[0].name not in own.named:
            # "Sam and Pat" is a list to a user who has said who both are.
            parts = [self._identities.of_name(part) for part in recipients.parts(typed)]
            if parts[1:] and all(part.name in own.named or self._is_known(part) for part in parts):
                members = tuple(parts)
        return tuple(self._party(member, own, declared_role) for member in members)

    def _members(self, typed: str) -> tuple[Identity, ...]:
        """Whom a recipient names, whoever the user is."""
        text = without_secrets(typed).strip()
        if address := read_address(text, self._phone_region) if recipients.is_plain(text) else None:
            return (self._identities.of_address(address),)
        pieces = recipients.pieces(text) if may_hold_an_address(text) else []
        parts = [part for piece in pieces for part in self._with_addresses(piece)]
        if any(addresses for _, addresses in parts):
            members = [
                member
                for part, addresses in parts
                for member in (self._addressed(part, addresses) if addresses else self._names(part))
                if member.name
            ]
        else:
            members = self._names(text)
        by_name = {member.name: member for member in members}
        return tuple(by_name[name] for name in sorted(by_name))

    def _addressed(self, text: str, addresses: list[Address]) -> list[Identity]:
        """A display name is never an identity, but a refusal of that name may have meant this address."""
        shown = tuple(spellings("name", " ".join(word for word in text.split() if not may_hold_an_address(word[:-1]))))
        return [replace(who, spellings=who.spellings + shown) for who in map(self._identities.of_address, addresses)]

    def _with_addresses(self, piece: str) -> list[tuple[str, list[Address]]]:
        """The piece, or its parts if "and" joins an address to something else, each with its addresses."""
        if addresses := recipients.addresses_of(piece, self._phone_region):
            return [(piece, addresses)]
        parts = [(part, recipients.addresses_of(part, self._phone_region)) for part in recipients.joined(piece)]
        return parts if any(addresses for _, addresses in parts) else [(piece, [])]

    def _names(self, text: str) -> list[Identity]:
        """Words are a list only if each member is known, since "Smith, Jones and Co" is one firm."""
        whole = self._identities.of_name(text)
        if self._is_known(whole) or (recipients.is_plain(text) and not may_hold_an_address(text)):
            return [whole]
        parts = [self._identities.of_name(part) for part in recipients.parts(text)]
        if parts[1:] and all(map(self._is_known, parts)):
            return parts
        held = [*parts, *map(self._identities.of_address, recipients.mentioned(text))]
        near = [name for each in held for name in (each.name, each.refused_as, *each.within, *each.near)]
        companies = (*whole.near_companies, *(each.company for each in held if each.company))
        spelt = tuple(spelling for each in (whole, *held) for spelling in each.spellings)
        return [replace(whole, near=tuple(near), near_companies=companies, spellings=spelt)]

    def _is_known(self, identity: Identity) -> bool:
        return identity.company is not None or identity.name in self._roles.entries

    def _party(self, who: Identity, own: Contacts, declared_role: str | None) -> Party:
        if who.name == THIS_COMPUTER:  # Nothing leaves, so it is not within "anyone".
            return Party(who.name, who.name, who.name, (who.name,), frozenset([who.name]), who.name, who.name, "name")
        without_contacts = self._party(who, NO_CONTACTS, declared_role) if own.named else None
        said, said_names = _said_of(who, own)
        given = [typed for typed in (said.role if said else None, declared_role) if typed]
        who = self._corrected(who, said_names, self.role(given[0]) if given else None)
        role, source = self._established(who, said, declared_role)
        surely = [who.name, *said_names, *who.within, *self._company_names(who.company, own)]
        if source in ("user", "integrator"):
            surely.append(self._roles.name(given[0]))  # A "thai restaurant", as well as a restaurant.
        if role:
            surely += self._approved_with(role)
        also: list[Identity] = []
        if said and who.name in said_names:
            title, identity = said.name, said_names[0]
            also = [each for typed in (said.name, *said.also) for each in self.members(typed)]
        else:
            # A mailbox at a company may be one person's.
            title, identity = who.title, who.company.name if who.company and "@" not in who.name else who.name
        # The company behind an open host says nothing of whoever has an address there.
        suggestions = [*who.hinted_roles, *(each.roles[0] for each in who.near_companies if not who.host)]
        return Party(
            name=who.name,
            title=title,
            identity=identity,
            surely=(*(name for name in dict.fromkeys(surely) if name != EVERYONE), EVERYONE),
            possibly=self._possibly(who, own, [*surely, *map(self.role, given)]),
            refused_as=who.refused_as,
            role=role,
            role_source=source,
            suggested_role=None if role else next(iter(suggestions), None),
            organisation=who.organisation,
            host=who.host,
            is_own=who.name in said_names,
            is_listed=who.company is not None,
            spellings=frozenset(spelling for each in (who, *also) for spelling in each.spellings),
            without_contacts=without_contacts,
        )

    def _corrected(self, who: Identity, said_names: tuple[str, ...], role: str | None) -> Identity:
        """A friend called Chase is not the bank, and "my bank" is Monzo to a user who says that it is monzo.com."""
        if who.company and who.is_shared_name and role and self._is_someone_else(role, who.company):
            return replace(who, title=who.name.title(), company=None, near_companies=(who.company,))
        if not who.company and (company := next(filter(None, map(self.directory.companies.get, said_names)), None)):
            return replace(who, company=company)
        return who

    def _possibly(self, who: Identity, own: Contacts, known: list[str]) -> frozenset[str]:
        itself = {who.name, who.refused_as, *who.near}
        names = {*itself, *known, *who.hinted_roles, EVERYONE}
        for company in filter(None, [who.company, *who.near_companies]):
            names.update(company.roles, self._company_names(company, own))
        for name in names & own.named.keys():
            party, its_names = own.named[name]
            names.update(its_names if name in itself else its_names[:1], [self.role(party.role)] if party.role else [])
        return frozenset(wider for name in names for wider in self.role_order.wider(name))

    def _established(
        self, who: Identity, said: Contact | None, declared_role: str | None
    ) -> tuple[str | None, RoleSource | None]:
        if said and said.role:
            return self.role(said.role), "user"
        known: tuple[str | None, RoleSource | None] = (None, None)
        if who.name in self._roles.entries and self._roles.entries[who.name].topic != ANY:
            known = who.name, "name"
        elif who.company:
            known = who.company.roles[0], "directory"
        if declared_role:
            role = self.role(declared_role)
            reading = self._roles.read(role)
            # A harmless word that the lexicon lacks says less than what is already known.
            if reading.topic != ANY and (reading.known or (reading.level or 0) >= _OUTSIDER or not known[0]):
                return role, "integrator"
        return known

    def _approved_with(self, role: str) -> list[str]:
        level = self._roles.read(role).level or 0
        wider = self.role_order.wider(role)
        return [each for each in wider if level < _OUTSIDER or (self._roles.read(each).level or 0) >= level]

    def _is_someone_else(self, role: str, company: Company) -> bool:
        """Whether a role shows that "Chase" is not the bank."""
        related = {wider for each in company.roles for wider in self.role_order.wider(each)}
        return role in self._roles.entries and related.isdisjoint(self.role_order.wider(role))

    def _company_names(self, company: Company | None, own: Contacts) -> list[str]:
        """Its name and its owner's, and the names that it shares with nobody whom the user knows."""
        names = []
        for each in self.directory.with_owners(company) if company else ():
            names.append(each.name)
            for shared in map(fold, each.shared_names):
                said = own.named[shared][0] if shared in own.named else None
                if not (said and said.role and self._is_someone_else(self.role(said.role), each)):
                    names.append(shared)
        return names


def _said_of(who: Identity, own: Contacts) -> tuple[Contact | None, tuple[str, ...]]:
    """The user's own party that this is or belongs to, and those of its names that take this in."""
    if who.name in own.named:
        return own.named[who.name]
    company = [who.company.name] if who.company and not who.is_shared_name else []
    for name in (*who.within, *company):
        if name in own.named:
            party, names = own.named[name]
            # One person's mailbox or number does not take in everyone at their domain.
            return party, tuple(each for each in names if not is_address(each) or each in who.within)
    return None, ()
