"""What the callers sent and what was acknowledged, in the order of one clock."""

import itertools
import threading
from collections import Counter
from dataclasses import dataclass


@dataclass
class Exchange:
    """A request that was sent. No status means that its replica died first."""

    sent: int
    status: int | None
    body: dict | None


@dataclass
class Asked:
    """An acknowledged decision, with the outcome and reason that earlier acknowledgements demand, if they do."""

    sent: int
    decision: dict
    demanded: tuple[str, str] | None


class Ledger:
    def __init__(self):
        self.tick = itertools.count().__next__
        self.exchanges = []
        self.judgments = []
        self.answers = []
        self.polls = []
        self.decisions = []
        self.batch_sizes = {}  # By call, acknowledged or not.
        self.revoked_judgments = {}  # From the id to the tick of the acknowledgement.
        self.revoked_keys = {}
        self._counts = Counter()
        self._lock = threading.Lock()

    def count(self, event):
        with self._lock:
            self._counts[event] += 1

    def counts(self):
        with self._lock:
            return self._counts.copy()
