"""Makes many calls to the LLM at once, and keeps each answer on disk so that a run can be resumed."""

import hashlib
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from multiprocessing.pool import ThreadPool
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Generic, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from ariel.errors import Invalid
from ariel.evaluation.trials import Track
from ariel.learning.llm.failure import ChatFailed

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Call(Generic[T]):
    key: str  # A digest of all that the answer depends on.
    make: Callable[[], T]


@dataclass(slots=True)
class Usage:
    answered: int = 0
    cached: int = 0
    requests: int = 0  # One answer may take several: a draft has four ladders, and a busy endpoint is tried again.
    failed: Counter[str] = field(default_factory=Counter)  # By cause.


def digest(*parts: object) -> str:
    return hashlib.sha256(to_json(parts)).hexdigest()


class Calls:
    def __init__(self, folder: Path, endpoint: str, concurrency: int, track: Track) -> None:
        """`endpoint` names the subfolder that keeps the answers of one server and model from all others."""
        self._folder, self._concurrency, self._track = folder / endpoint, concurrency, track
        self.usage = Usage()
        with self._writing():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder.mkdir(mode=0o700, exist_ok=True)

    def run(self, calls: Iterable[Call[T]], shape: type[T], description: str) -> dict[str, T]:
        """The answers by key, without those that failed. Calls with one key are made once."""
        adapter, distinct = TypeAdapter(shape), {call.key: call for call in calls}
        answers: dict[str, T] = {}
        for key in distinct:
            with suppress(OSError, ValidationError):  # An absent or damaged answer is asked for again.
                answers[key] = adapter.validate_json((self._folder / key).read_bytes())
        self.usage.cached += len(answers)
        if not (missing := [call for key, call in distinct.items() if key not in answers]):
            return answers
        # Otherwise the calls that always fail would come first in each new run, and stop the rest.
        random.shuffle(missing)
        # Unlike an executor, this pool does not wait for its threads, so a hanging call cannot hold up Ctrl-C.
        with ThreadPool(self._concurrency) as pool:
            finished = pool.imap_unordered(self._make, missing)
            for _ in self._track(missing, description=description):
                key, answer = next(finished)
                if isinstance(answer, ChatFailed):
                    self.usage.failed[str(answer)] += 1
                else:
                    self.usage.answered += 1
                    answers[key] = answer
        return answers

    def _make(self, call: Call[T]) -> tuple[str, T | ChatFailed]:
        try:
            answer = call.make()
        except ChatFailed as error:
            return call.key, error
        with self._writing():
            with NamedTemporaryFile(dir=self._folder, delete=False) as file:  # Only its owner can read it.
                file.write(to_json(answer))
            Path(file.name).replace(self._folder / call.key)
        return call.key, answer

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Invalid(str(self._folder.parent), f"cannot be written ({error.strerror})") from None
