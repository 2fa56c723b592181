"""Mixed load. Each caller plays one short story after another, with a key and a recipient of the story's own."""

import itertools
import random
import threading
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx

from tests.faults.ledger import Asked, Exchange
from tests.support.api import ADMIN_KEY, bearer, eventually, flow

USERS = ("ann", "bob", "cem")
# Nothing changes this user, so no retry of theirs may be decided afresh.
STEADY_USER = "steady"
OUTCOMES = {"appropriate": "allow", "inappropriate": "deny"}


class Abandoned(Exception):
    """The test has failed elsewhere."""


class Load:
    def __init__(self, fleet, ledger):
        self._fleet = fleet
        self._ledger = ledger
        self._turns = itertools.count()
        self._under_way = {}  # From the tick at which a request was sent to its replica's URL.
        self._recent = deque([(STEADY_USER, flow())], maxlen=4)
        self._finishing = threading.Event()
        self._abandoned = threading.Event()
        self._http = httpx.Client(timeout=60, limits=httpx.Limits(keepalive_expiry=1))
        self._threads = ThreadPoolExecutor(32)

    @contextmanager
    def running(self):
        """On leaving, the stories under way are played to their end."""
        for user in (*USERS, STEADY_USER):
            self._fleet.api.user(user)
        self._ledger.judgments.append(self._fleet.api.judge(STEADY_USER, flow()))
        stories = [self._judge, self._revoke, self._answer, self._answer_once, self._retry, self._look_on]
        with self._http, self._threads:
            self._callers = [self._threads.submit(self._play, story, seed) for seed, story in enumerate(stories)]
            try:
                yield self
                self._finishing.set()
                for caller in self._callers:
                    caller.result(120)
            finally:
                self._abandoned.set()

    def wait_for(self, events):
        """Returns once each event has happened that many more times."""
        before = self._ledger.counts()

        def happened():
            for caller in self._callers:
                if caller.done():
                    caller.result()
            since = self._ledger.counts() - before
            return all(since[event] >= times for event, times in events.items())

        eventually(happened, 120)

    def wait_until_busy(self, replica):
        url = self._fleet.running[replica].url
        eventually(lambda: list(self._under_way.values()).count(url) >= 6, 120)

    def _play(self, story, seed):
        chance = random.Random(seed)
        while not self._finishing.is_set():
            key = self._insist("POST", "/v1/keys", json={"role": "agent", "name": "agent"}).body
            story(chance, chance.choice(USERS), key["key"])
            self._revoke_key(key)

    def _send(self, method, path, *, key=ADMIN_KEY, replica=None, headers=None, **options):
        """One attempt. Returns None if it leaves the caller in doubt."""
        if self._abandoned.is_set():
            raise Abandoned
        if not (replicas := self._fleet.replicas()):
            return None
        url = replicas[(next(self._turns) if replica is None else replica) % len(replicas)].url
        sent = self._ledger.tick()
        self._under_way[sent] = url
        try:
            answer = self._http.request(method, url + path, headers=bearer(key) | (headers or {}), **options)
            status, body = answer.status_code, answer.json() if answer.content else None
        except (httpx.NetworkError, httpx.RemoteProtocolError):
            status = body = None
        del self._under_way[sent]
        exchange = Exchange(sent, status, body)
        self._ledger.exchanges.append(exchange)
        if status in (None, 503):
            self._ledger.count("503" if status else "cut off")
            return None
        assert status < 300 or (status == 401 and key != ADMIN_KEY), (method, path, status, body)
        return exchange

    def _insist(self, method, path, **options):
        """For requests that are harmless to repeat."""
        return eventually(lambda: self._send(method, path, **options), 120)

    def _decide(self, key, asks, demanded=None, *, call=None, infer=False, replica=None):
        """A `call` is sent as the Idempotency-Key. Without one, each attempt is a call of its own."""

        def attempt():
            name = call or f"plain-{self._ledger.tick()}"
            self._ledger.batch_sizes[name] = len(asks)
            requests = [
                {"user_id": user, "flow": asked, "infer": infer, "context": {"call": name, "item": item}}
                for item, (user, asked) in enumerate(asks)
            ]
            path, body = ("/v1/decisions/batch", {"requests": requests}) if asks[1:] else ("/v1/decisions", requests[0])
            headers = {"Idempotency-Key": call} if call else {}
            return self._send("POST", path, key=key, replica=replica, headers=headers, json=body)

        exchange = eventually(attempt, 120)
        if exchange.status == 401:
            self._ledger.count("key refused")
            return []
        made = exchange.body.get("decisions", [exchange.body])
        self._ledger.decisions.extend(Asked(exchange.sent, decision, demanded) for decision in made)
        self._ledger.count(f"{'batch' if asks[1:] else 'single'} {'with' if call else 'without'} Idempotency-Key")
        return made

    def _decide_on_both(self, key, asks, demanded):
        """Without an Idempotency-Key, which is when a replica trusts its cache."""
        for replica in range(2):
            self._decide(key, asks, demanded, replica=replica)

    def _new_call(self):
        return f"keyed-{self._ledger.tick()}"

    def _new_flow(self):
        # Sites that differ only in digits resemble each other.
        name = str(self._ledger.tick()).translate(str.maketrans("0123456789", "bcdfghjklm"))
        return flow(recipient=f"shop{name}.example")

    def _revoke_key(self, key):
        # Both replicas have then seen the key, and take it on trust.
        self._decide_on_both(key["key"], [(STEADY_USER, flow())], ("allow", "exact"))
        self._insist("DELETE", f"/v1/keys/{key['id']}")
        self._ledger.revoked_keys[key["id"]] = self._ledger.tick()
        self._decide_on_both(key["key"], [(STEADY_USER, flow())], None)
        self._ledger.count("key revoked")

    def _judge(self, chance, user, key):
        verdict, path = chance.choice(list(OUTCOMES)), f"/v1/users/{user}/judgments"
        # An attempt that was cut off may have been stored, so the next one judges another flow.
        judged = eventually(lambda: self._send("POST", path, json={"flow": self._new_flow(), "judgment": verdict}), 120)
        self._ledger.judgments.append(judged.body)
        self._ledger.count("judgment")
        ask = (user, judged.body["flow"])
        self._recent.append(ask)
        self._decide_on_both(key, [ask] * chance.choice([1, 3]), (OUTCOMES[verdict], "exact"))
        return judged.body

    def _revoke(self, chance, user, key):
        judgment = self._judge(chance, user, key)
        self._insist("DELETE", f"/v1/users/{user}/judgments/{judgment['id']}")
        self._ledger.revoked_judgments[judgment["id"]] = self._ledger.tick()
        reason = "withdrawn" if judgment["judgment"] == "appropriate" else "not_inferred"
        self._decide_on_both(key, [(user, judgment["flow"])], ("escalate", reason))
        self._ledger.count("judgment revoked")

    def _ask_and_answer(self, user, key, verdict, *, remember):
        ask = (user, self._new_flow())
        [asked] = self._decide(key, [ask], ("escalate", "not_inferred"))
        path = f"/v1/escalations/{asked['escalation']['id']}"
        poll = self._threads.submit(self._insist, "GET", path, key=key, params={"wait": 55})
        self._decide_on_both(key, [ask], ("escalate", "not_inferred"))
        answered = self._insist("POST", f"{path}/judgment", json={"judgment": verdict, "remember": remember})
        self._ledger.answers.append(answered.body)
        return ask, poll

    def _await(self, poll):
        self._ledger.polls.append(poll.result().body)
        self._ledger.count("long poll")

    def _answer(self, chance, user, key):
        verdict = chance.choice(list(OUTCOMES))
        ask, poll = self._ask_and_answer(user, key, verdict, remember=True)
        self._decide_on_both(key, [ask], (OUTCOMES[verdict], "exact"))
        self._await(poll)
        self._ledger.count("remembered answer")

    def _answer_once(self, chance, user, key):
        ask, poll = self._ask_and_answer(user, key, "appropriate", remember=False)
        rivals = [
            self._threads.submit(self._decide, key, [ask] * chance.choice([1, 2]), call=call, replica=replica)
            for replica in range(2)
            for call in (None, self._new_call())
        ]
        for rival in rivals:
            rival.result()
        self._await(poll)
        self._ledger.count("one-time answer")

    def _retry(self, chance, user, key):
        """Sends each call to both replicas at once, as an agent does that has given up on the first."""
        for size in (1, 3):
            asks, call = [(STEADY_USER, flow())] * size, self._new_call()
            first = self._threads.submit(self._decide, key, asks, ("allow", "exact"), call=call, replica=0)
            self._decide(key, asks, ("allow", "exact"), call=call, replica=1)
            first.result()

    def _look_on(self, chance, user, key):
        """Asks about flows that the other callers are judging and revoking at this moment."""
        for size in (1, 1, 2, 4):
            self._decide(key, chance.choices(list(self._recent), k=size), infer=True)
