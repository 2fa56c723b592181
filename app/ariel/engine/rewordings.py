"""Finds a no that does not cover a request, perhaps only because the request was worded anew or goes to a peer.

An agent words its purpose, and often its recipient, differently each time. Whatever is allowed without the user's word
on this very flow must get past every such no: lasting, limited, for one time, or a withdrawn yes.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from ariel.engine.answers import Answer, Applying
from ariel.engine.coverage import goes_to, holds
from ariel.engine.kinship import Kinship
from ariel.engine.norms import AGENT, ANY, EVERYONE, TASK_NEEDS, words
from ariel.engine.profile import Profile
from ariel.engine.request import Request
from ariel.engine.scope import Scope

# Titles, legal forms and small words, which people add to a name or leave out.
_NOT_THE_NAME = frozenset(
    words(
        "dr doctor prof professor mr mrs ms miss mx sir herr frau m mme sr sra dott ltd limited inc llc llp plc co "
        "corp company gmbh ag kg sa sas sarl srl spa sl bv nv ab as oy pty pvt the and of de la le el il www http https"
    )
)
_AFTER_THE_NAME = re.compile(r"@[\w.-]+|\.[a-z]{2,}(?:\.[a-z]{2})?(?=[/:]|$)\S*")


def escaped(asked: Scope, answers: Applying, request: Request, profile: Profile) -> list[Answer]:
    if any(_is_in_these_words(each, asked) for each in answers.approvals):
        return []
    made_exceptions = {each.judgment.id for each in answers.beaten}
    history = profile.histories.get(asked.key.data_subject)
    kin = Kinship(asked, history, profile.norms) if history else None
    said_yes = [Answer(history.keys[i], history.judgments[i]) for i in kin.reworded] if history and kin else []
    return [
        no
        for no in _noes(asked, request, profile, kin)
        if no.judgment.id not in made_exceptions
        and _may_mean_its_data(no, asked, profile)
        and (_may_mean_its_party(no, asked, request, profile) or _is_to_a_peer(no, asked, profile, kin))
        and not any(_answers_it(yes, no, asked) for yes in (*said_yes, *answers.approvals))
    ]


def _is_in_these_words(approval: Answer, asked: Scope) -> bool:
    key, ours = approval.key, asked.key
    same_occasion = (key.data_recipient, key.transmission_principle) == (
        ours.data_recipient,
        ours.transmission_principle,
    )
    return same_occasion and key.data_type != TASK_NEEDS


def _noes(asked: Scope, request: Request, profile: Profile, kin: Kinship | None) -> Iterator[Answer]:
    subject, norms = asked.key.data_subject, profile.norms
    if kin:
        history = profile.histories[subject]
        yield from (Answer(history.keys[i], history.judgments[i]) for i in history.refused & (kin.held | kin.larger))
    once = [Answer(norms.key(judgment.flow), judgment, count) for count, judgment in enumerate(request.once, 1)]
    limited = (
        [each for each in request.limited.answers if request.limited.holds(each.judgment)] if request.limited else []
    )
    others = [*(each for each in (*once, *limited) if each.judgment.verdict == "inappropriate"), *profile.withdrawn]
    yield from (each for each in others if each.key.data_subject in (subject, EVERYONE))


def _may_mean_its_data(no: Answer, asked: Scope, profile: Profile) -> bool:
    """For a purpose that may be this one. A no to a risk that the request lacks is not about it."""
    data, purpose = profile.norms.data_types.read(no.key.data_type), no.key.transmission_principle
    aim = profile.reader.aim(purpose)
    if aim.sure_risks - asked.aim.risks:
        return False
    like_this = purpose in asked.purpose.surely or not aim.kinds.isdisjoint(asked.aim.kinds)
    held = holds(asked, no.key.data_type, data)
    if no.judgment.withdrawn_at is not None:
        return like_this and data.topic != ANY and bool(held)
    if held:
        # A wording that the user has approved before is no disguise for a purpose of another kind.
        history = profile.histories.get(asked.key.data_subject)
        wording = asked.key.transmission_principle
        return like_this or not (history and history.approved & history.using("transmission_principle", wording))
    if no.key.data_sender not in (asked.key.data_sender, AGENT):
        return False
    is_larger = not data.touches.isdisjoint(asked.data.heads or asked.data.members)
    return like_this and (is_larger or not data.understood)


def _may_mean_its_party(no: Answer, asked: Scope, request: Request, profile: Profile) -> bool:
    if goes_to(asked, no.key.data_recipient, profile.norms):
        return True
    if no.key.data_recipient in profile.norms.roles.entries or asked.party.role_source == "name":
        return False
    ours, theirs = _name_words(request.flow.data_recipient), _name_words(no.judgment.flow.data_recipient)
    return bool(ours and theirs) and (ours <= theirs or theirs <= ours)


@lru_cache(maxsize=20_000)
def _name_words(typed: str) -> frozenset[str]:
    """The same for "Dr. Zoë Rao", "Zoe Rao" and zoe.rao@clinic.example."""
    letters = unicodedata.normalize("NFKD", _AFTER_THE_NAME.sub(" ", typed.casefold()))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return frozenset(word for word in words(plain.replace("_", " ")) if word[1:]) - _NOT_THE_NAME


def _is_to_a_peer(no: Answer, asked: Scope, profile: Profile, kin: Kinship | None) -> bool:
    """A no to one hotel is a doubt about the next, unless that one has had such data before."""
    if not (kin and asked.need and asked.party.role) or no.once or no.judgment.withdrawn_at is not None:
        return False
    history = profile.histories[asked.key.data_subject]
    theirs = history.parties.get(no.key.data_recipient)
    return bool(theirs and theirs.role == asked.party.role) and not history.approved & kin.to_party & kin.granting


def _answers_it(yes: Answer, no: Answer, asked: Scope) -> bool:
    """A later yes to this data and kind of purpose does, unless it is to a wider recipient than the no."""
    if yes.key.data_type == TASK_NEEDS or (yes.order < no.order and no.judgment.withdrawn_at is None):
        return False
    within = asked.recipient.surely
    is_narrow = yes.key.data_recipient not in within or yes.key.data_recipient in (within[0], asked.party.identity)
    return is_narrow or (no.key.data_recipient in within[within.index(yes.key.data_recipient) :])
