"""Seeded histories in words that overlap: parts and wholes, names and their addresses, roles and their members."""

import random

DATA = [
    "phone number",
    "email address",
    "contact details",
    "city",
    "postcode",
    "diagnosis",
    "health information",
    "age",
]
RECIPIENTS = [
    "Hilton", "Marriott", "hilton.com", "Dr Zoe Rao", "rao@clinic.example", "Isle Wings", "bookings@islewings.example",
    "Lena", "lena@post.example", "bob@acme.example", "doctor",
]  # fmt: skip
PURPOSES = ["hotel booking", "keep in touch", "treatment", "newsletter", "with consent"]
WIDER = {
    "data_type": {"diagnosis": "health information", "phone number": "contact details", "*": "everything"},
    "data_subject": {"*": "anyone"},
    "data_recipient": {"Hilton": "hotel", "bob@acme.example": "acme.example", "*": "anyone"},
    "transmission_principle": {"hotel booking": "booking", "newsletter": "marketing", "*": "any purpose"},
}


def a_flow(dice):
    return dice.choice(DATA), dice.choice(RECIPIENTS), dice.choice(PURPOSES)


def a_life(seed):
    """Flows and their verdicts, oldest first: two broad yeses, and then answers of every width."""
    dice = random.Random(f"life {seed}")
    said = [((data, "anyone", "any purpose"), "appropriate") for data in ("everything", "phone number")]
    for _ in range(24):
        data, to, why = a_flow(dice)
        to = dice.choice([to, to, to, "colleague", "hotel"])
        said.append(
            ((data, to, dice.choice([why, "any purpose"])), dice.choice(["appropriate"] * 2 + ["inappropriate"]))
        )
    return said
