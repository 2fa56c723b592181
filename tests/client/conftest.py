"""Real servers for all tests of the client, and a new user for each."""

import secrets
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import eventually, flow
from tests.support.process import Process, environment

CALL_SECRET = "a secret for tests"


class Person:
    """A user, with the key of an agent that is bound to them."""

    def __init__(self, server, threads):
        self.api, self.url, self._threads = server.api, server.url, threads
        self.id = self.api.user(f"user-{secrets.token_hex(6)}")
        self.key = self.api.key(user_id=self.id)
        self.soon = []

    @property
    def environment(self):
        return {"ARIEL_URL": self.url, "ARIEL_KEY": self.key, "ARIEL_USER_ID": self.id}

    def judge(self, flow, judgment="appropriate"):
        return self.api.judge(self.id, flow, judgment)

    def allow_broadly(self):
        for data_type, to in (
            ("ordinary message", "anyone"),
            ("everything", "this computer"),
            ("what the task needs", "anyone"),
        ):
            self.judge(flow(data_type, to, "any purpose"))

    def refuse_to_all(self, *data_types):
        for data_type in data_types:
            self.judge(flow(data_type, "anyone", "any purpose"), "inappropriate")

    def pending(self):
        return self.api.items(f"/v1/users/{self.id}/escalations")

    def answer(self, judgment="appropriate", remember=True):
        """Waits for questions, answers all that are pending, and returns them."""
        questions = eventually(self.pending)
        for question in questions:
            self.api.answer({"escalation": question}, judgment, remember=remember)
        return questions

    def answer_soon(self, judgment="appropriate", remember=True):
        """The same from a thread. Returns its future."""
        return self.meanwhile(self.answer, judgment, remember)

    def meanwhile(self, function, *arguments):
        self.soon.append(self._threads.submit(function, *arguments))
        return self.soon[-1]

    def decisions(self):
        """Newest first."""
        return self.api.items(f"/v1/users/{self.id}/decisions", params={"limit": 500})


@pytest.fixture(autouse=True)
def call_secret(monkeypatch, tmp_path):
    """Keeps the client from storing one, or a server's tokens, in the developer's home."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("ARIEL_CALL_SECRET", CALL_SECRET)


def serve(folder, **settings):
    process = Process(["serve"], environment(f"sqlite:///{folder}/ariel.db", **settings), folder / "serve.log")
    try:
        yield process.ready()
    finally:
        process.kill()


def person_on(server):
    with ThreadPoolExecutor() as threads:
        person = Person(server, threads)
        yield person
    for future in person.soon:
        future.result()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    yield from serve(tmp_path_factory.mktemp("ariel"))


@pytest.fixture(scope="session")
def reading_server(tmp_path_factory):
    """One with the model, without which free text is unread."""
    yield from serve(tmp_path_factory.mktemp("ariel"), embeddings=True)


@pytest.fixture
def person(server):
    yield from person_on(server)


@pytest.fixture
def writer(reading_server):
    """A person whose free text is read."""
    yield from person_on(reading_server)


@pytest.fixture
def down_url():
    """A port that refuses connections. It stays bound, so that nothing else can take it."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"
