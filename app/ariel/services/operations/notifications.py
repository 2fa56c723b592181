"""Tells of a new question, on the desktop and by Apprise. A notification holds a link, which can answer nothing."""

import logging
import shutil
import subprocess
import threading
import webbrowser
from collections.abc import Iterable
from datetime import timedelta

from ariel.errors import Invalid
from ariel.records import now
from ariel.services.runtime import Runtime
from ariel.store import escalations, jobs

log = logging.getLogger(__name__)

_TITLE, _BODY = "Ariel has a question", "An assistant is waiting for your answer."
_FLOOD = timedelta(minutes=5)  # A question that comes so soon after another that still waits gets no notification.


def notify_next(runtime: Runtime) -> bool:
    """At most once, since a late one would be of no use. Returns whether any was due."""
    with runtime.database.write() as connection:
        if (job := jobs.claim(connection, "notification", now() + _FLOOD)) is None:
            return False
        jobs.finish(connection, job)
        waiting = sorted(escalations.pending(connection, job.user_id), key=lambda each: (each.created_at, each.id))
    for before, question in zip([None, *waiting], waiting, strict=False):
        if question.id == job.body and (before is None or question.created_at - before.created_at > _FLOOD):
            _send(runtime.settings.notify.split(), question.url)
    return True


def check_targets(urls: Iterable[str]) -> None:
    for url in urls:
        from apprise import Apprise

        if not Apprise().add(url):
            raise Invalid("--notify", "must be a URL that Apprise knows, such as ntfys://ntfy.example/topic")


def _send(targets: list[str], url: str) -> None:
    if "desktop" in targets:
        threading.Thread(target=_show, args=[url], daemon=True).start()
    if urls := [each for each in targets if each != "desktop"]:
        from apprise import Apprise

        logging.getLogger("apprise").disabled = True  # Its messages quote the URLs, which hold secrets.
        if not Apprise(urls).notify(f"{_BODY} {url}", _TITLE):
            log.warning("a notification was not delivered")


def _show(url: str) -> None:
    if shutil.which("notify-send"):
        command = ["notify-send", "--app-name=Ariel", "--action=default=Open", _TITLE, _BODY]
        if subprocess.run(command, capture_output=True, check=False).stdout.strip():
            webbrowser.open(url)
    elif shutil.which("osascript"):
        script = f'display notification "{_BODY} Run: ariel open" with title "{_TITLE}"'
        subprocess.run(["osascript", "-e", script], capture_output=True, check=False)
