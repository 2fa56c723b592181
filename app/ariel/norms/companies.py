"""Checks the directory's files, and makes the directory of them."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated

import phonenumbers
from publicsuffixlist import PublicSuffixList
from pydantic import AfterValidator, Field

from ariel.errors import Invalid
from ariel.inputs import Input, Term
from ariel.norms.fields import Name
from ariel.terms.addresses import read_host
from ariel.terms.directory import Company, Directory, spelling
from ariel.terms.folding import fold, is_address
from ariel.terms.vocabulary import Vocabulary


def _domain(typed: str) -> str:
    if not (host := read_host(typed)):
        raise ValueError("must be a domain, such as acme.example")
    return host.removeprefix("www.")


def _open_host(typed: str) -> str:
    host, slash, segment = typed.partition("/")
    if "/" in segment or (slash and not segment):
        raise ValueError("must be a domain, with at most one segment of a path")
    return _domain(host) + slash + segment.lower()


def _mail_provider(typed: str) -> str:
    return _domain(typed.removesuffix(".*")) + (".*" if typed.endswith(".*") else "")


def _region(typed: str) -> str:
    if typed.upper() not in phonenumbers.SUPPORTED_REGIONS:
        raise ValueError("must be a country's two letters, such as GB")
    return typed.upper()


class CompanyEntry(Input):
    domains: tuple[Annotated[str, AfterValidator(_domain)], ...] = ()
    aliases: tuple[Term, ...] = ()
    shared_names: tuple[Term, ...] = ()
    other_roles: tuple[Name, ...] = ()
    part_of: Term | None = None


class Hosts(Input):
    mail_providers: tuple[Annotated[str, AfterValidator(_mail_provider)], ...] = ()
    open: tuple[Annotated[str, AfterValidator(_open_host)], ...] = ()


class DirectoryFile(Input):
    """What a file says of parties. Companies are grouped by their role."""

    company: dict[Name, dict[Term, CompanyEntry]] = Field(default_factory=dict)
    hosts: Hosts = Hosts()
    phone_region: Annotated[str, AfterValidator(_region)] | None = None


def directory_of(built_in: Sequence[DirectoryFile], own: DirectoryFile, roles: Vocabulary) -> Directory:
    """The operator's companies replace those of the same name, and their aliases and domains win."""
    files = [*built_in, own]
    companies = [*_companies(built_in, roles), *_companies([own], roles)]
    names = {company.name for company in companies}
    for company in companies:
        if company.part_of and company.part_of not in names:
            raise Invalid(
                f"company “{company.title}”", f"is part of “{company.part_of}”, which is not a company's name"
            )
    return Directory(
        companies,
        [host for file in files for host in file.hosts.mail_providers],
        [host for file in files for host in file.hosts.open],
        _public_suffixes().publicsuffix,
    )


@cache
def _public_suffixes() -> PublicSuffixList:
    return PublicSuffixList()


def _companies(files: Sequence[DirectoryFile], roles: Vocabulary) -> list[Company]:
    companies = [
        Company(
            title,
            tuple(map(roles.name, (role, *entry.other_roles))),
            entry.aliases,
            entry.shared_names,
            entry.domains,
            entry.part_of and fold(entry.part_of),
        )
        for file in files
        for role, table in file.company.items()
        for title, entry in table.items()
    ]
    holders: dict[str, Company] = {}
    for company in companies:
        where = f"company “{company.title}”"
        if unknown := [role for role in company.roles if role not in roles.entries]:
            raise Invalid(where, f"has the role “{unknown[0]}”, which the lexicon lacks")
        if is_address(company.name) and company.name not in company.domains:
            raise Invalid(where, "has an address for a name, which must be among its domains")
        names = (company.title, *company.aliases, *company.shared_names)
        for typed, key in [
            *((name, spelling(fold(name))) for name in names),
            *((each, f".{each}") for each in company.domains),
        ]:
            if holders.setdefault(key, company) is not company:
                raise Invalid(where, f"uses “{typed}”, which already names “{holders[key].title}”")
    return companies
