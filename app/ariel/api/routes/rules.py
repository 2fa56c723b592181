"""Routes for the operator's rules."""

from ariel.api.auth import Admin, Id, OwnUser, Paged, Service, keyed_router
from ariel.inputs.rules import RuleInput
from ariel.records import Page
from ariel.records.rules import AddedRule, RuleRecord
from ariel.services.operations import rules

router = keyed_router("rules")


@router.post("/v1/rules", status_code=201)
def create_rule(body: RuleInput, _: Admin, runtime: Service) -> AddedRule:
    """It binds the next decision for every user, whatever they have answered, and can never allow."""
    return rules.create_rule(runtime, body)


@router.get("/v1/rules")
def list_rules(_: Admin, runtime: Service, paging: Paged) -> Page[RuleRecord]:
    return rules.list_rules(runtime, paging)


@router.delete("/v1/rules/{id}", status_code=204)
def delete_rule(id: Id, _: Admin, runtime: Service) -> None:
    rules.delete_rule(runtime, id)


@router.get("/v1/users/{user}/rules")
def list_own_rules(user: OwnUser, runtime: Service, paging: Paged) -> Page[RuleRecord]:
    """The rules that bind this user."""
    return rules.list_rules(runtime, paging, user)
