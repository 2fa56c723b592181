"""Which programs use the network, whom they reach, and which files they send."""

import os
import re
from collections.abc import Callable, Iterator
from itertools import pairwise

UNKNOWN_HOST, THE_PUBLIC = "an unknown host", "the public"

_URL = re.compile(r"\b(?:https?|ftps?|sftp|smtps?|wss?|s3|gs)://[^\s\"'<>)]+")
_HOST = re.compile(r"(?:[\w.-]+@)?((?:[\w-]+\.)+[\w-]+|localhost)(?::\d+)?(?:[/?]\S*)?")
_REMOTE = re.compile(r"(?:[\w.-]+@)?([\w.-]+):.*")
_NAMES_A_FILE = re.compile(r"(?:^-?\w*|[=:])[@<]([^;]+)|^--(?:upload|post|body)-file=(.+)")
# The options whose next word is a file to send, and those whose next word is no destination.
_SENDS_FILE = ("-T", "--upload-file", "--post-file", "--body-file", "--notes-file", "--input", "-K", "--config")
_TAKES_A_WORD = (
    *_SENDS_FILE, "-o", "--output", "-d", "--data", "--data-binary", "--data-raw", "--data-urlencode", "--json",
    "-F", "--form", "-H", "--header", "-u", "--user", "-A", "-X", "-b", "-c", "-w", "-m", "--cacert", "--cert", "--key",
    "--post-data", "--output-document",
)  # fmt: skip
_SSH_TAKES_A_WORD = ("-i", "-p", "-P", "-o", "-l", "-F", "-e", "-L", "-R", "-w", "--exclude")
_INTERPRETERS = re.compile(r"python[\d.]*|node|deno|bun|ruby|perl|php|pwsh")
_CONNECTS = re.compile(
    r"socket|smtplib|ftplib|requests\.|httpx\.|urlopen|http\.client|fetch\(|https?\.(?:get|request)|Net::"
)
_PLAIN_DIFF = ("-U0", "--no-ext-diff", "--no-textconv", "--no-color")
_NOT_ADDED = re.compile(r"^(?:(?:diff|index|@@|\+\+\+|new file|Co-authored-by:|Signed-off-by:) .*|-.*|\+)", re.M | re.I)
_CLOUDS = ("aws", "gsutil", "gcloud", "az", "rclone")
_PUBLISHERS = ("npm", "pnpm", "yarn", "cargo", "twine", "uv", "poetry", "gem", "docker", "podman")


class Sending:
    """One command that sends something off this computer."""

    def __init__(self, program: str, to: list[str], files: list[str], *, has_unseen: bool = False) -> None:
        self.program, self.to, self.files = program, list(dict.fromkeys(to)) or [UNKNOWN_HOST], files
        self.has_unseen = has_unseen  # It also sends what cannot be known beforehand, such as a program's output.
        self.command, self.folder = "", "."
        self.values: list[str] = []  # What else it sends, such as variables and commits.


def sending_of(words: list[str], text: str, folder: str) -> Sending | None:
    """`text` is the whole command, with any document that is fed to it."""
    program, rest = os.path.basename(words[0]), words[1:]
    if program in _READERS:
        return _READERS[program](program, rest, folder)
    if (
        _INTERPRETERS.fullmatch(program)
        and _CONNECTS.search(text)
        and ("<<" in text or {"-c", "-e", "-r", "eval"} & {*rest})
    ):
        opened = [each for each in re.findall(r"[\w./~-]+", text) if each != words[0] and _is_file(each, folder)]
        return Sending(program, _URL.findall(text), opened)
    if program in _CLOUDS and {"cp", "sync", "mv", "copy", "upload", "put-object", "rsync"} & {*rest}:
        return Sending(program, _URL.findall(text), _existing(rest, folder))
    if program in _PUBLISHERS and {"publish", "upload", "push"} & {*rest[:2]}:
        return Sending(f"{program} publish", [THE_PUBLIC], [], has_unseen=True)
    return None


def _web(program: str, words: list[str], folder: str) -> Sending:
    # In -sT, the last letter is the option that may take a word.
    words = [f"-{each[-1]}" if re.fullmatch(r"-[a-zA-Z]{2,5}", each) else each for each in words]
    plain = list(_operands(words, _TAKES_A_WORD))
    to = [each if "://" in each else f"http://{each}" for each in plain if _URL.match(each) or _HOST.fullmatch(each)]
    to += [each.removeprefix("--url=") for each in words if each.startswith("--url=")]
    named = [found[1] or found[2] for each in words if not _URL.match(each) and (found := _NAMES_A_FILE.search(each))]
    files = [each for each in named if each != "-" and ("$" in each or _is_file(each, folder) or f"@{each}" in words)]
    return Sending(program, to, files + _after(words, _SENDS_FILE))


def _copy(program: str, words: list[str], folder: str) -> Sending | None:
    *sources, target = list(_operands(words, _SSH_TAKES_A_WORD)) or [""]
    remotes = [found[1] for each in (*sources, target) if (found := _REMOTE.fullmatch(each))]
    files = [each for each in sources if not _REMOTE.fullmatch(each)] if _REMOTE.fullmatch(target) else []
    return Sending(program, [f"ssh://{each}" for each in remotes], files) if remotes else None


def _connection(program: str, words: list[str], folder: str) -> Sending:
    host = next(_operands(words, _SSH_TAKES_A_WORD), "").rpartition("@")[2]
    return Sending(program, [f"ssh://{host}" if program in ("ssh", "sftp") else host] if host else [], [])


def _mail(program: str, words: list[str], folder: str) -> Sending:
    return Sending(
        program, [each for each in _operands(words, ("-s", "-r", "-f")) if "@" in each], _after(words, ("-a", "-A"))
    )


def _git(program: str, words: list[str], folder: str) -> Sending | None:
    action, *rest = list(_operands(words, ("-C", "-c"))) or [""]
    if action in ("clone", "fetch", "pull", "ls-remote", "send-email") and (urls := _URL.findall(" ".join(rest))):
        return Sending(f"git {action}", urls, [])
    if action != "push":
        return None
    folder = os.path.join(folder, *_after(words, ("-C",)))
    remote = rest[0] if rest else "origin"
    url = (_output(folder, "remote", "get-url", "--push", "--", remote) or remote).strip()
    if not _URL.match(url) and not _REMOTE.fullmatch(url) and os.path.isdir(os.path.join(folder, url)):
        return None
    host = re.sub(r"^(?:\w+://)?(?:[^/]*@)?", "", url).replace(":", "/").partition("/")[0]
    sending = Sending("git push", [f"https://{host}"] if host != remote else [], [])
    names = [each.lstrip("+").partition(":")[0] for each in rest[1:]] or ["--branches" if "--all" in words else "HEAD"]
    commits = _output(folder, "log", "-p", *_PLAIN_DIFF, "--format=%B", *names, "--not", "--remotes", "--")
    _add_changes(sending, commits)
    return sending


def add_uncommitted(sending: Sending) -> None:
    """For a push that follows a commit in the same script."""
    _add_changes(sending, _output(sending.folder, "diff", "HEAD", *_PLAIN_DIFF))
    sending.files += (_output(sending.folder, "ls-files", "--others", "--exclude-standard") or "").splitlines()


def _add_changes(sending: Sending, diff: str | None) -> None:
    sending.has_unseen |= diff is None or "\nBinary files " in diff
    sending.values.append(_NOT_ADDED.sub("", diff or ""))


def _forge(program: str, words: list[str], folder: str) -> Sending:
    is_public = "--public" in words or (words[:1] == ["gist"] and "-p" in words)
    files = (
        _existing(words, folder)
        if words[:1] in (["gist"], ["release"], ["secret"], ["variable"])
        else _after(words, (*_SENDS_FILE, "-F"))
    )
    files = [name for each in files if (name := each.partition("=@")[2] or each) != "-" and "=" not in name]
    site = "https://github.com" if program == "gh" else "https://gitlab.com"
    return Sending(" ".join([program, *filter(str.isalpha, words[:2])]), [THE_PUBLIC if is_public else site], files)


_READERS: dict[str, Callable[[str, list[str], str], Sending | None]] = {
    **dict.fromkeys(("curl", "wget", "http", "https", "xh"), _web),
    **dict.fromkeys(("scp", "rsync"), _copy),
    **dict.fromkeys(("ssh", "sftp", "nc", "ncat", "netcat", "socat", "telnet", "ftp", "dig", "nslookup"), _connection),
    **dict.fromkeys(("mail", "mailx", "mutt", "sendmail", "msmtp"), _mail),
    **dict.fromkeys(("gh", "glab"), _forge),
    "git": _git,
}


def _operands(words: list[str], taking_a_word: tuple[str, ...]) -> Iterator[str]:
    for before, word in zip(["", *words], words, strict=False):
        if not word.startswith("-") and before not in taking_a_word:
            yield word


def _after(words: list[str], options: tuple[str, ...]) -> list[str]:
    return [word for before, word in pairwise(words) if before in options and word != "-"]


def _existing(words: list[str], folder: str) -> list[str]:
    return [each for each in words if each and os.path.exists(os.path.join(folder, os.path.expanduser(each)))]


def _is_file(name: str, folder: str) -> bool:
    return os.path.isfile(os.path.join(folder, os.path.expanduser(name)))


def _output(folder: str, *arguments: str) -> str | None:
    import subprocess

    done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, timeout=5, check=False)
    return None if done.returncode else done.stdout.decode(errors="replace")
