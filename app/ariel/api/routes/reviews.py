"""Routes by which a user checks inferred decisions and their own judgments."""

from ariel.api.auth import Id, OwnUser, Paged, Person, Service, keyed_router
from ariel.api.errors import documented
from ariel.inputs.judgments import ResolutionInput, VerdictInput
from ariel.records import Page
from ariel.records.judgments import Contradiction, JudgmentRecord, Reconfirmation, Review
from ariel.services.judgments import contradictions, reconfirmation, reviews

router = keyed_router("reviews")


@router.post("/v1/decisions/{id}/correction", status_code=201, responses=documented(409))
def correct_decision(id: Id, caller: Person, runtime: Service) -> JudgmentRecord:
    """Records the opposite judgment."""
    return reviews.correct_decision(runtime, caller, id)


@router.get("/v1/users/{user}/reviews")
def list_reviews(user: OwnUser, runtime: Service) -> Page[Review]:
    """This week's sample of inferred decisions, to ask "was this right?" about."""
    return reviews.open_reviews(runtime, user)


@router.post("/v1/users/{user}/reviews/{id}/judgment", status_code=201, responses=documented(409))
def answer_review(user: OwnUser, id: Id, body: VerdictInput, runtime: Service) -> JudgmentRecord:
    return reviews.answer_review(runtime, user, id, body.judgment)


@router.get("/v1/users/{user}/reconfirmation")
def get_reconfirmation(user: OwnUser, runtime: Service) -> Reconfirmation:
    return reconfirmation.reconfirmation(runtime, user)


@router.get("/v1/users/{user}/contradictions")
def list_contradictions(
    user: OwnUser, runtime: Service, paging: Paged, status: contradictions.Status = "open"
) -> Page[Contradiction]:
    return contradictions.list_contradictions(runtime, user, paging, status)


@router.post("/v1/users/{user}/contradictions/{id}/resolution", status_code=204)
def resolve_contradiction(user: OwnUser, id: Id, body: ResolutionInput, runtime: Service) -> None:
    contradictions.resolve_contradiction(runtime, user, id, body.resolution)
