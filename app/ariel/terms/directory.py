"""The directory: well-known companies and services, and the hosts where an address belongs to whoever made it."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from ariel.terms.addresses import Site
from ariel.terms.folding import fold
from ariel.terms.urls import DIGEST

_LEGAL_FORM = re.compile(
    r"(?:,? (?:inc|llc|ltd|limited|plc|corp|corporation|gmbh|ag|pty|s\.?a|b\.?v|n\.?v|s\.?p\.?a\.)\.?)+$"
)
_NO_LETTER = re.compile(r"[\W_]+")

# Signs that a host which nobody listed takes data for anyone.
_OPEN_LABEL = re.compile(
    r"forms?|surveys?|(?:web)?hooks?|paste\w*|bin|storage|s3|blob|buckets?|drive|files?|uploads?|share|sites|pages|users?"
    r"|people|groups|lists|short|links?"
)
_FORUM = re.compile(r"community|forums?|discussions?|answers")
_OPEN_PATH = re.compile(r"/[~@]|/(?:forms?|(?:web)?hooks?|paste|u|users?)/", re.I)
_MAIL_LABEL = re.compile(r".*mail|mail(?:box|er)?\d*|inbox")


@dataclass(frozen=True, slots=True)
class Company:
    title: str
    roles: tuple[str, ...]  # It surely has the first, and may act in the others.
    aliases: tuple[str, ...] = ()
    shared_names: tuple[str, ...] = ()  # Also an ordinary word or a person's name, such as "Chase".
    domains: tuple[str, ...] = ()
    part_of: str | None = None

    @property
    def name(self) -> str:
        return fold(self.title)


class Mention(NamedTuple):
    company: Company
    comes_first: bool
    followed_by: str


def spelling(name: str) -> str:
    """What is left of a folded name without its accents, spaces and punctuation."""
    plain = unicodedata.normalize("NFKD", name.removeprefix("the "))
    return _NO_LETTER.sub("", plain.replace("&", "and").replace("+", "plus"))


class Directory:
    def __init__(
        self,
        companies: Iterable[Company],
        mail_providers: Iterable[str],
        open_hosts: Iterable[str],
        public_suffix: Callable[[str], str | None],
    ) -> None:
        """Of two companies with one name or domain, the later has it."""
        self.companies = {company.name: company for company in companies}
        self._public_suffix = lru_cache(1000)(public_suffix)
        self._mail_providers, self._open_hosts = frozenset(mail_providers), frozenset(open_hosts)
        self._named: dict[str, Company] = {}
        self._at: dict[str, Company] = {}
        self._is_shared: dict[str, bool] = {}
        for company in self.companies.values():
            for names, is_shared in ((company.title, *company.aliases), False), (company.shared_names, True):
                for key in (spelling(fold(name)) for name in names):
                    self._named[key], self._is_shared[key] = company, is_shared
            self._at |= dict.fromkeys(company.domains, company)
        self._beginnings = {key[:end] for key in self._named for end in range(len(key) + 1)}

    def named(self, name: str) -> Company | None:
        if company := self._named.get(spelling(name)):
            return company
        # "Lufthansa AG" is Lufthansa, but "Delta Ltd" may be any firm.
        if (bare := _LEGAL_FORM.sub("", name)) != name and (company := self._named.get(spelling(bare))):
            return company if spelling(bare) == spelling(company.name) and not self.is_shared(bare) else None
        return None

    def is_shared(self, name: str) -> bool:
        return self._is_shared.get(spelling(name), False)

    def named_within(self, name: str) -> Iterator[Mention]:
        """The companies that a longer name holds, as "Hilton Lisbon" holds Hilton."""
        words = name.split()
        spelt = [spelling(word) for word in words]
        for start in range(len(words)):
            key, longest = "", None
            for end in range(start, len(words)):
                if (key := key + spelt[end]) not in self._beginnings:
                    break
                if key in self._named and not (start and self._is_shared[key]):
                    longest = Mention(self._named[key], start == 0, " ".join(words[end + 1 :]))
            if longest:
                yield longest

    def with_owners(self, company: Company) -> list[Company]:
        owner = self.companies.get(company.part_of or "")
        return [company, owner] if owner else [company]

    def at(self, host: str) -> Company | None:
        """The company that has exactly this domain."""
        return self._at.get(host)

    def organisation(self, host: str) -> str | None:
        """The registrable domain."""
        return next(reversed(self.domains(host)), None) if host != self._public_suffix(host) else None

    def domains(self, host: str) -> list[str]:
        """The host and each domain above it, up to the registrable one."""
        suffix = self._public_suffix(host) or ""
        return [domain for domain in _upwards(host) if domain == host or len(domain) > len(suffix)]

    def owner(self, host: str) -> Company | None:
        """The company behind a host. A public suffix counts if it is listed, as nhs.uk is, but nothing above it."""
        candidates = [*self.domains(host), self._public_suffix(host) or ""]
        return next((self._at[domain] for domain in candidates if domain in self._at), None)

    def gives_out_mailboxes(self, host: str) -> bool:
        if any(domain in self._mail_providers or domain in self._open_hosts for domain in _upwards(host)):
            return True
        label = (self.organisation(host) or host).partition(".")[0]
        # A provider such as Yahoo has its name under dozens of countries' suffixes.
        return f"{label}.*" in self._mail_providers or (not self.owner(host) and bool(_MAIL_LABEL.fullmatch(label)))

    def is_open(self, site: Site) -> bool:
        """Whether anyone may be behind this address. The front door of a listed company is the company."""
        if not site.path and site.host in self._at:
            return False
        site = replace(site, path=site.path.replace(DIGEST, "/"))  # A digest is nobody's home page.
        first_segment = "/".join(site.path.split("/")[:2]).lower()
        for domain in _upwards(site.host):
            if domain in self._open_hosts or domain + first_segment in self._open_hosts:
                return True
            if domain in self._at:
                # The nearest listing decides: maps.googleapis.com is Google's, whatever else is under that domain.
                labels = site.host.removesuffix(domain).split(".")
                return site.path[1:2] in ("~", "@") or any(map(_FORUM.fullmatch, labels))
        labels = site.host.split(".")[:-1]
        return bool(site.path) and (bool(_OPEN_PATH.match(site.path)) or any(map(_OPEN_LABEL.fullmatch, labels)))


def _upwards(host: str) -> list[str]:
    domains = [host]
    while "." in domains[-1]:
        domains.append(domains[-1].partition(".")[2])
    return domains
