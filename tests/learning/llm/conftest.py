from contextlib import ExitStack, closing

import pytest

from ariel.learning.llm.chat import Chat
from ariel.settings import Settings
from tests.support.llm import FakeLlm


@pytest.fixture
def fake(monkeypatch):
    monkeypatch.setattr("ariel.learning.llm.chat.BACK_OFF_SECONDS", 0.001)
    with FakeLlm() as fake:
        yield fake


@pytest.fixture
def open_chat(fake):
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(closing(Chat.open(Settings(**fake.settings | settings))))


@pytest.fixture
def chat(open_chat):
    return open_chat()
