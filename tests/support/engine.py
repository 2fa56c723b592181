"""The engine without a server. A flow is written (data type, recipient, purpose), then a subject if not the user."""

from ariel.engine.decide import decide
from ariel.engine.profile import Policy, Profile
from ariel.engine.request import Request
from ariel.ladders.hints import NO_HINTS
from ariel.learning.fit import fit
from ariel.norms.load import load_norms
from ariel.terms.flow import Flow, Judgment


def flow_of(data_type, recipient, purpose, subject="user"):
    return Flow(data_type, subject, "agent", recipient, purpose)


def history_of(approved=(), refused=()):
    """The refusals come after the approvals."""
    judged = [(each, "appropriate") for each in approved] + [(each, "inappropriate") for each in refused]
    return [Judgment(f"j{n}", flow_of(*each), verdict, n) for n, (each, verdict) in enumerate(judged)]


def profile_of(history, model=None, **policy):
    """As it is once the worker has caught up."""
    ontology = fit(history, load_norms(), model=model, community=policy.get("community"))
    return Profile(history, ontology, Policy(**policy), load_norms())


def rule(flow, profile, resemblance=None):
    return decide(Request(flow), profile, resemblance.place(flow, profile) if resemblance else NO_HINTS)
