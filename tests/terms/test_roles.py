"""Who a party belongs to, and where its role comes from."""

import pytest

from ariel.errors import Invalid
from ariel.norms.load import load_norms
from ariel.terms.party import NO_CONTACTS, Contact

PARTIES = load_norms().parties


def read(typed, role=None, *own):
    (party,) = PARTIES.read(typed, PARTIES.contacts(own), role)
    return party


def test_every_company_is_itself_under_each_name_and_domain():
    assert len(PARTIES.directory.companies) > 500
    for company in PARTIES.directory.companies.values():
        domains = [domain for domain in company.domains if "." in domain]
        for typed in company.title, company.name, *company.aliases, *domains:
            party = read(typed)
            assert company.name in party.surely, typed
            assert (party.role, party.role_source) == (company.roles[0], "directory"), typed


def test_a_party_lies_within_its_domains_its_company_and_its_roles():
    assert read("kim@eu.firm.co.uk").surely == ("kim@eu.firm.co.uk", "eu.firm.co.uk", "firm.co.uk", "everyone")
    assert read("help@klm.com").surely == ("help@klm.com", "klm", "airline", "transport operator", "everyone")
    assert read("my orthodontist").surely == ("orthodontist", "dentist", "healthcare provider", "everyone")
    assert all("uber" in read(typed).surely for typed in ("Uber Eats", "Uber app", "Uber (rideshare)"))


@pytest.mark.parametrize(
    "typed",
    [
        "kim@gmail.com",
        "kim@yahoo.co.jp",
        "kim@orange.fr",
        "kim@unlistedmail.example",
        "seller@marketplace.amazon.com",
        "https://docs.google.com/forms/d/abc",
        "https://www.google.com/url?q=x",
        "https://storage.googleapis.com/bucket/file",
        "https://hooks.slack.com/services/T1/B2",
        "https://firm.slack.com",
        "https://paypal.com/paypalme/kim",
        "https://community.spotify.com/new",
        "s3://amazon.com/file",
    ],
)
def test_a_stranger_at_a_big_host_is_only_one_address(typed):
    party = read(typed)
    assert (party.surely[1:], party.organisation, party.role) == (("everyone",), None, None)


@pytest.mark.parametrize(
    "typed", ["klm.com.tickets.example", "klm-tickets.example", "klm.github.io", "KLM <x@y.example>"]
)
def test_a_famous_name_in_another_address_counts_for_nothing(typed):
    party = read(typed)
    assert (party.role, party.suggested_role) == (None, None)
    assert "klm" not in party.possibly


@pytest.mark.parametrize(
    ("typed", "role"), [("Cheap Hotel Finds", "hotel"), ("Dr Okafor", "doctor"), ("Hyatt Lisbon", "hotel")]
)
def test_words_in_a_name_only_suggest_a_role(typed, role):
    party = read(typed)
    assert (party.role, party.suggested_role) == (None, role)
    assert role in party.possibly - set(party.surely)


def test_the_user_comes_before_the_integrator_and_the_integrator_before_the_directory():
    employer = Contact("Work", ("klm.com",), "employer")
    declared, said = read("KLM", "travel agent"), read("KLM", "travel agent", employer)
    assert (declared.role, declared.role_source) == ("travel agent", "integrator")
    assert (said.role, said.role_source) == ("employer", "user")
    assert {"airline", "travel agent"} <= said.possibly - set(said.surely)


def test_an_outsider_is_refused_but_not_approved_with_its_wider_role():
    party = read("Quick Cash", "payday lender")
    assert "lender" in party.possibly - set(party.surely)


@pytest.mark.parametrize(
    ("typed", "role"),
    [
        ("Thai restaurant", "restaurant"),
        ("hotel chain", "hotel"),
        ("calendar_platform", "calendar app"),
        ("paediatric dentist", "dentist"),
        *((own, own) for own in ["ad partner", "sales manager", "former doctor", "doctor app", "broker for a bank"]),
        *((own, own) for own in ["marketing platform", "food bank", "glass blower"]),
    ],
)
def test_a_declared_role_is_read_by_its_head_only_where_that_is_safe(typed, role):
    assert read("Qx", typed).role == role


def test_a_name_that_people_have_too_is_the_company_unless_a_role_says_otherwise():
    friend = Contact("Chase", role="friend")
    assert "chase bank" in read("Chase").surely
    assert "chase" in read("chase.com").surely
    assert "chase bank" not in read("Chase", "friend").surely + read("Chase", None, friend).surely
    assert {"chase", "friend"}.isdisjoint(read("chase.com", None, friend).surely)


def test_a_users_party_is_one_under_all_its_names():
    kim = Contact("Kim", ("kim@gmail.com", "+44 20 7946 0958"), "sister")
    for typed in "Kim", "K.im@gmail.com", "+442079460958":
        assert {"kim", "kim@gmail.com", "+442079460958", "sister", "family"} <= set(read(typed, None, kim).surely)
    tagged = read("kim+x@gmail.com", None, kim)
    assert {"kim", "sister"} <= tagged.possibly - set(tagged.surely)


def test_a_domain_passes_its_role_to_its_members_but_not_one_members_approvals():
    member = read("jo@firm.example", None, Contact("Work", ("firm.example", "ceo@firm.example"), "colleague"))
    assert member.surely == ("jo@firm.example", "work", "firm.example", "colleague", "everyone")


def test_words_are_a_list_only_if_each_member_is_known():
    own = PARTIES.contacts([Contact("Kim"), Contact("Jo")])
    assert [party.name for party in PARTIES.read("Kim and Jo", own)] == ["kim", "jo"]
    (firm,) = PARTIES.read("Kim and Jo", NO_CONTACTS)
    assert "kim" in firm.possibly - set(firm.surely)
    assert "family" not in read("Okafor & Sons").possibly


def test_an_operator_extends_the_directory(tmp_path):
    (tmp_path / "own.toml").write_text("""
        phone_region = "gb"
        hosts = { mail_providers = ["post.example"], open = ["firm.example/drop"] }
        kinds_of_role = { airline = ["ferry operator"] }
        company."ferry operator"."Isle Link" = { domains = ["isle.example"], aliases = ["KLM"] }
    """)
    parties = load_norms(tmp_path / "own.toml").parties
    assert parties.name("https://isle.example/book") == parties.name("KLM") == "isle link"
    assert "airline" in parties.read("Isle Link")[0].surely
    assert parties.name("020 7946 0958") == "+442079460958"
    assert parties.read("a@post.example")[0].organisation is parties.read("firm.example/drop/a")[0].organisation is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("company.qx.A = {}", "has the role “qx”, which the lexicon lacks"),
        ('company.hotel.A = { domains = ["https://a.example"] }', "must be a domain"),
        ('company.hotel.A = { part_of = "Qx" }', "is part of “qx”"),
        ('company.hotel = { A = { aliases = ["b"] }, B = {} }', "uses “B”, which already names “A”"),
        ('kinds_of_role.hotel = ["qx"]', "names “qx”, which is not the name of a role"),
        ('phone_region = "Britain"', "must be a country's two letters"),
    ],
)
def test_a_bad_directory_is_refused_with_its_cause(text, cause, tmp_path):
    (tmp_path / "own.toml").write_text(text)
    with pytest.raises(Invalid, match=cause):
        load_norms(tmp_path / "own.toml")
