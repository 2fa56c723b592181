"""The route for a new user's first questions."""

from ariel.api.auth import OwnUser, Service, keyed_router
from ariel.services.judgments.onboarding import FirstQuestions, first_questions

router = keyed_router("judgments")


@router.get("/v1/users/{user}/questions")
def list_first_questions(user: OwnUser, runtime: Service) -> FirstQuestions:
    """Flows from the user's domain, chosen for what they would teach. Answer one by recording a judgment of it."""
    return first_questions(runtime, user)
