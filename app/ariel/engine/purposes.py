"""What a purpose is for."""

from typing import Literal

Kind = Literal[
    "booking",
    "ordering",
    "paying",
    "delivery",
    "getting around",
    "scheduling",
    "care",
    "fitness",
    "keeping in touch",
    "working",
    "studying",
    "looking up",
    "support",
    "repairs",
    "applying",
    "proving identity",
    "managing money",
    "claiming",
    "official business",
    "organising",
    "writing",
    "entertainment",
    "running the home",
    "emergency",
]
