"""Who a name or an address is, whoever the user is and whatever role was declared."""

import re
from dataclasses import dataclass, replace

from ariel.terms.addresses import Address, Mailbox, Phone, Site
from ariel.terms.directory import Company, Directory, Mention
from ariel.terms.folding import fold, is_address
from ariel.terms.role_names import hinted
from ariel.terms.spellings import Source, Spelling, spellings
from ariel.terms.urls import DIGEST, TOKEN
from ariel.terms.vocabulary import Vocabulary

_HANDLE = re.compile(r"[@#][\w-]+")
_CHANNELS = ("app", "api", "website", "site", "online", "account", "support", "customer support", "customer service")


@dataclass(frozen=True, slots=True)
class Identity:
    name: str
    title: str
    within: tuple[str, ...] = ()  # The hosts and domains that it surely lies within, from narrow to wide.
    company: Company | None = None  # The company that it is or belongs to.
    is_shared_name: bool = False  # Its name is the company's, and others have it too.
    near: tuple[str, ...] = ()  # Other names that it may lie within.
    near_companies: tuple[Company, ...] = ()
    hinted_roles: tuple[str, ...] = ()
    loose_name: str | None = None  # Shared by spellings that are probably, and not surely, the same.
    organisation: str | None = None
    host: str | None = None
    spellings: tuple[Spelling, ...] = ()

    @property
    def refused_as(self) -> str:
        return self.loose_name or self.name


class Identities:
    def __init__(self, roles: Vocabulary, directory: Directory) -> None:
        self._roles, self._directory = roles, directory

    def of_address(self, address: Address) -> Identity:
        if isinstance(address, Phone):
            return Identity(address.name, address.name, loose_name=f"phone ending {address.ending}")
        if isinstance(address, Mailbox):
            identity = self._of_mailbox(address)
            own = spellings("mailbox", address.untagged.partition("@")[0])
            domain = self._spelt("mail domain", address.host) if identity.within else self._tenant(address.host)
        else:
            # On an open host, the first step of the path says whose page it is.
            identity, page = self._of_site(address), address.path[1:].partition("/")[0]
            own = spellings("mailbox", "" if identity.within or DIGEST in address.path else page)
            domain = self._spelt("site", address.host) if identity.within else self._tenant(address.host)
        return replace(identity, spellings=(*own, *domain))

    def _spelt(self, source: Source, host: str) -> list[Spelling]:
        labels = (domain.partition(".")[0] for domain in self._directory.domains(host))
        return [each for label in labels for each in spellings(source, label)]

    def _tenant(self, host: str) -> list[Spelling]:
        """On a shared host, a label such as islewings in islewings.zendesk.com says whose address it is."""
        return list(spellings("mail domain", host.partition(".")[0])) if host.count(".") > 1 else []

    def of_name(self, typed: str) -> Identity:
        identity = self._of_name(typed)
        if identity.name in self._roles.entries:
            return identity
        return replace(identity, spellings=tuple(spellings("mailbox" if _HANDLE.fullmatch(typed) else "name", typed)))

    def _of_name(self, typed: str) -> Identity:
        name, directory = self._roles.name(typed), self._directory
        if _HANDLE.fullmatch(typed):
            # Anyone may be @uber, and #family may be any channel.
            return Identity(typed.lower(), typed, loose_name=name)
        if name in self._roles.entries:
            return Identity(name, name)
        if is_address(name):
            words = " ".join(word for word in name.split() if not is_address(word))
            near = tuple(each.company for each in directory.named_within(words))
            return Identity(name, typed, near_companies=near, hinted_roles=tuple(hinted(words, self._roles)))
        # "An Post" has no article to drop.
        if company := directory.named(name) or directory.companies.get(fold(typed)):
            if directory.is_shared(name):
                return Identity(name, company.title, company=company, is_shared_name=True)
            return Identity(company.name, company.title, company=company)
        mentions = list(directory.named_within(name))
        if mentions and self._is_the_company(mentions[0]):
            return Identity(name, typed, company=mentions[0].company, is_shared_name=True)
        near = tuple(each.company for each in mentions)
        return Identity(name, typed, near_companies=near, hinted_roles=tuple(hinted(name, self._roles)))

    def _is_the_company(self, mention: Mention) -> bool:
        """As "Uber app" and "Hilton hotel" are."""
        rest = mention.followed_by
        return mention.comes_first and (rest in _CHANNELS or self._roles.name(rest) == mention.company.roles[0])

    def _of_mailbox(self, mailbox: Mailbox) -> Identity:
        name, host = mailbox.name, mailbox.host
        if self._directory.gives_out_mailboxes(host):
            return Identity(name, name, hinted_roles=self._hints(mailbox.user), loose_name=mailbox.untagged, host=host)
        company = self._directory.owner(host)
        return Identity(
            name,
            name,
            within=self._domains(host),
            company=company,
            hinted_roles=() if company else self._hints(mailbox.user, host),
            loose_name=mailbox.untagged,
            organisation=self._directory.organisation(host),
            host=host,
        )

    def _of_site(self, site: Site) -> Identity:
        directory, host = self._directory, site.host
        server = f"{host}:{site.port}" if site.port else host
        if not site.has_domain:
            # Unrelated programs share a machine, and a word alone would be read as a name.
            start = site.scheme or ("" if host[-1].isdigit() and "." in host else "http://")
            name = start + server + site.path
            return Identity(name, name, near=(start + server, start + host), host=None if site.scheme else host)
        company = directory.owner(host)
        if site.scheme or directory.is_open(site):
            name = site.scheme + host + site.path
            above = (*_folders(site.scheme + host, site.path), *self._domains(host))
            return Identity(name, name, near=above, near_companies=(company,) if company else (), host=host)
        within = self._domains(host)
        has_token = not company and (DIGEST in site.path or TOKEN.search(site.path))
        name = host + site.path if has_token else within[0]
        return Identity(
            name,
            company.title if company and company.name == name else name,
            within=within,
            company=company,
            near=_folders(host, site.path) if has_token else (),
            hinted_roles=() if company else self._hints("", host),
            organisation=directory.organisation(host),
            host=host,
        )

    def _domains(self, host: str) -> tuple[str, ...]:
        """Each under its one name, which for a company's domain is the company's."""
        at = self._directory.at
        return tuple(company.name if (company := at(domain)) else domain for domain in self._directory.domains(host))

    def _hints(self, user: str, host: str = "") -> tuple[str, ...]:
        labels = host.rpartition(".")[0]
        return tuple(hinted(f"{user} {labels}".replace("_", " "), self._roles))


def _folders(start: str, path: str) -> tuple[str, ...]:
    segments = path.split("/")
    return tuple(start + "/".join(segments[:end]) for end in range(len(segments) - 1, 1, -1))
