"""Tells whoever refuses something which of their terms Ariel cannot understand, and what it does about that."""

from ariel.engine.statement import Statement
from ariel.terms.meaning import EVERYONE
from ariel.terms.senses import is_recognised


def warnings_on(no: Statement) -> list[str]:
    warnings = []
    if not no.data[0].meaning.understood:
        warnings.append(
            f"Ariel does not know what data “{no.flow.data_type}” is. It refuses data of that name, and asks before "
            "other data goes to this recipient. Name the kind of data, such as “phone number”."
        )
    if any(sense.party.name == EVERYONE and not sense.certain for sense in no.parties):
        warnings.append(
            f"Ariel cannot tell whom “{no.flow.data_recipient}” takes in, so it asks about every recipient. "
            "Refuse “anyone”, and then approve the exceptions."
        )
    elif not any(is_recognised(sense.party) for sense in no.parties if sense.certain or not sense.party.role):
        warnings.append(
            f"Ariel does not know who “{no.flow.data_recipient}” is. It refuses that name, and asks about addresses "
            "that spell it. Name their other addresses too, or keep them together in a contact."
        )
    return warnings
