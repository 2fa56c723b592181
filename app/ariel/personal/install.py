"""What `ariel protect` has set up. It lies in one owner-only file, which the proxy and the hook read too."""

import json
import socket
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from ariel.settings import Settings
from ariel_client import home
from ariel_client.access import is_listening

_USUAL_PORT = 8437


@dataclass
class Install:
    port: int
    user_id: str = "me"
    keys: dict[str, str] = field(default_factory=dict)  # By host.
    key_ids: dict[str, str] = field(default_factory=dict)
    command: list[str] | None = None  # What starts Ariel at need. None where a service keeps it running.
    is_shadow: bool = False
    notify: list[str] = field(default_factory=list)
    remotes: dict[str, Any] = field(default_factory=dict)  # How each remote server was reached before.
    texts: dict[str, list[str | None]] = field(default_factory=dict)  # Of each file, before Ariel and after.

    @classmethod
    def load(cls) -> Self | None:
        path = Path(home.install_file())
        return cls(**json.loads(path.read_text(encoding="utf-8"))) if path.exists() else None

    @classmethod
    def new(cls) -> Self:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            return cls(probe.getsockname()[1] if is_listening(_USUAL_PORT) else _USUAL_PORT)

    def save(self) -> None:
        folder().mkdir(parents=True, exist_ok=True)
        folder().chmod(0o700)
        (new := folder() / "install.new").touch(0o600)
        new.write_text(json.dumps(asdict(self), indent=2), encoding="utf-8")
        new.replace(home.install_file())

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def variables(self) -> dict[str, str]:
        """The server's."""
        return {
            "ARIEL_DATABASE_URL": f"sqlite:///{folder() / 'ariel.db'}",
            "ARIEL_PUBLIC_URL": self.url,
            "ARIEL_NOTIFY": " ".join(["desktop", *self.notify]),
        }

    @property
    def settings(self) -> Settings:
        return Settings(database_url=self.variables["ARIEL_DATABASE_URL"], public_url=self.url)


def folder() -> Path:
    return Path(home.folder())
