"""The norms: the vocabularies, parties, needs and purposes that every user shares."""

from ariel.terms.flow import Flow, FlowKey, Parameter
from ariel.terms.needs import Needs
from ariel.terms.parties import Parties
from ariel.terms.purpose_words import PurposeWords
from ariel.terms.vocabulary import Vocabulary


class Norms:
    def __init__(
        self,
        data_types: Vocabulary,
        roles: Vocabulary,
        purposes: Vocabulary,
        digest: str,
        parties: Parties,
        needs: Needs,
        purpose_words: PurposeWords,
    ) -> None:
        self.parties, self.role_order, self.needs = parties, parties.role_order, needs
        self.data_types, self.roles, self.purposes = data_types, roles, purposes
        self.digest, self.purpose_words = digest, purpose_words
        self.of: dict[Parameter, Vocabulary] = {
            "data_type": data_types,
            "data_sender": roles,
            "data_recipient": roles,
            "transmission_principle": purposes,
        }

    def name(self, parameter: Parameter, typed: str) -> str:
        return self.parties.name(typed) if parameter == "data_recipient" else self.of[parameter].name(typed)

    def key(self, flow: Flow) -> FlowKey:
        role = self.roles.name
        return FlowKey(
            data_type=self.data_types.name(flow.data_type),
            data_sender=role(flow.data_sender),
            data_recipient=self.parties.name(flow.data_recipient),
            transmission_principle=self.purposes.name(flow.transmission_principle),
            data_subject=role(flow.data_subject),
        )
