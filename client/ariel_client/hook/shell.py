"""Follows a shell script's pipes, redirections and substitutions to what it sends off this computer."""

import os
import re
from collections.abc import Iterator

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from ariel_client import home
from ariel_client.files import located
from ariel_client.hook.programs import Sending, add_uncommitted, sending_of

_WRAPPERS = ("sudo", "env", "time", "timeout", "nohup", "nice", "xargs", "exec", "command", "watch", "sshpass")
_RUNNERS = ("npx", "uvx", "uv", "pipx", "run", "-m", "python", "python3")
_SHELLS = ("sh", "bash", "zsh", "dash", "eval")
# Their output is made of nothing but their arguments, their input and the files that they name.
_FILTERS = (
    "cat", "echo", "printf", "head", "tail", "grep", "sed", "awk", "cut", "sort", "uniq", "tr", "jq", "base64", "gzip",
    "tee", "wc", "date", "pwd", "true", "cd", "mkdir", "sleep", "export", "set", "ls", "test",
)  # fmt: skip
_JOINED = ("pipeline", "redirected_statement", "heredoc_redirect")
_SOCKET = re.compile(r"/dev/(?:tcp|udp)/([^/]+)/")
_DEEPEST = 4


class Script:
    def __init__(self, text: str | list[str], folder: str, depth: int = 0) -> None:
        if depth > _DEEPEST:
            raise RecursionError("Too many shells lie one inside another.")
        if not isinstance(text, str):
            import shlex

            text = shlex.join(text)
        self._text = text
        self._root = Parser(Language(tree_sitter_bash.language())).parse(text.encode(errors="replace")).root_node
        self._set: dict[str, str] = {}
        self._commands: list[tuple[Node, list[str], str]] = []  # Each with its words and its folder.
        for node in _below(self._root):
            if node.type == "variable_assignment" and (value := node.child_by_field_name("value")):
                self._set[_source(node.children[0])] = self._word(value)
            elif node.type == "for_statement" and (name := node.child_by_field_name("variable")):
                values = " ".join(map(self._word, node.children_by_field_name("value")))
                # A list of files or of a program's output stays unknown.
                self._set |= {_source(name): values} if re.fullmatch(r"[\w -]+", values) else {}
            elif node.type == "command" and (words := self._words(node)):
                self._commands.append((node, words, folder))
                folder = located(words[1], folder) if words[0] == "cd" and words[1:] else folder
        self._inner = [
            Script(" ".join(words[1:]) if words[0] == "eval" else self._fed(node, words), at, depth + 1)
            for node, words, at in self._commands
            if os.path.basename(words[0]) in _SHELLS
        ]

    @property
    def touches_ariel(self) -> bool:
        if "ARIEL_KEY" in self._text or "ARIEL_ADMIN_KEY" in self._text or home.folder() in self._text:
            return True
        for node, words, folder in self._commands:
            program = next((each for each in map(os.path.basename, words) if each not in _RUNNERS), "")
            named = [
                part for each in (*words, *self._redirected(node, "<", ">", ">>")) for part in re.split("[@=]", each)
            ]
            if program in ("ariel", "ariel-hook", "ariel-mcp") or any(
                home.is_ariels(located(e, folder)) for e in named
            ):
                return True
        return any(inner.touches_ariel for inner in self._inner)

    def sendings(self) -> list[Sending]:
        found = [each for inner in self._inner for each in inner.sendings()]
        for place, (node, words, folder) in enumerate(self._commands):
            whole = _statement(node)
            sockets = [at[1] for each in self._redirected(node, ">", ">>") if (at := _SOCKET.match(each))]
            sending = Sending("shell", sockets, []) if sockets else sending_of(words, _source(whole), folder)
            if sending:
                sending.command, sending.folder = _source(whole), folder
                self._follow(sending, node, whole, self._commands[:place])
                found.append(sending)
        if self._root.has_error and not found and re.search(r"\b(?:curl|wget|ssh|scp|nc|push)\b", self._text):
            found.append(Sending("shell", [], [], has_unseen=True))
            found[-1].command = self._text
        return found

    def _follow(self, sending: Sending, node: Node, whole: Node, earlier: list[tuple[Node, list[str], str]]) -> None:
        """Adds what reaches a command from others, from files and from variables."""
        names = {_source(each) for each in _below(whole) if each.type == "variable_name"}
        assigned = [
            each
            for each in _below(self._root)
            if each.type == "variable_assignment" and _source(each.children[0]) in names
        ]
        sending.values += [f"{name}={value}" for name in sorted(names) if (value := self._value(name))]
        sending.files += self._redirected(node, "<")
        sending.has_unseen |= any(self._value(name) is None for name in names)
        for other, words, folder in self._commands:
            is_piped = whole.start_byte <= other.start_byte < node.start_byte
            is_inside = other != node and any(
                each.start_byte <= other.start_byte < each.end_byte for each in (node, *assigned)
            )
            if is_piped or is_inside or (sending.program == "shell" and other == node):
                sending.files += [each for each in words[1:] if os.path.isfile(located(each, folder)) or "*" in each]
                sending.files += self._redirected(other, "<")
                sending.has_unseen |= os.path.basename(words[0]) not in _FILTERS or bool({"-r", "-R"} & {*words})
        # What the script itself writes or commits first is not there to be read yet.
        written = {
            each for other, words, _ in earlier for each in (*self._redirected(other, ">", ">>"), *_made_by(words))
        }
        sending.has_unseen |= not written.isdisjoint(sending.files)
        if sending.program == "git push" and any(words[0] == "git" and "commit" in words for _, words, _ in earlier):
            sending.command = self._text
            add_uncommitted(sending)

    def _words(self, command: Node) -> list[str]:
        parts = [command.child_by_field_name("name"), *command.children_by_field_name("argument")]
        words = [self._word(each) for each in parts if each]
        while words[1:] and os.path.basename(words[0]) in _WRAPPERS:
            words = words[1:]
            while words[1:] and re.match(r"-|\d|\w+=|\{\}", words[0]):
                words = words[2:] if words[0] in ("-u", "-g", "-p") and words[2:] else words[1:]
        return words

    def _word(self, node: Node) -> str:
        """Without quotes, and with the variables that are known filled in."""
        if node.type == "raw_string":
            return _source(node)[1:-1]
        if node.type in ("simple_expansion", "expansion"):
            value = self._value(_source(node).strip("${}"))
            return _source(node) if value is None else value
        if node.type in ("string", "concatenation", "command_name"):
            return "".join(self._word(each) for each in node.named_children)
        return re.sub(r"\\(.)", r"\1", _source(node))

    def _value(self, name: str) -> str | None:
        return self._set.get(name, os.environ.get(name))

    def _redirected(self, command: Node, *signs: str) -> list[str]:
        whole = command.parent if command.parent and command.parent.type in ("pipeline", "list") else command
        is_last = whole.end_byte == command.end_byte
        outer = (
            whole.parent.children if is_last and whole.parent and whole.parent.type == "redirected_statement" else []
        )
        redirects = (each for each in (*command.children, *outer) if each.type == "file_redirect")
        return [self._word(each.children[-1]) for each in redirects if any(c.type in signs for c in each.children)]

    def _fed(self, shell: Node, words: list[str]) -> str:
        """The script that a shell is given: after -c, or in a document."""
        if flags := [place for place, each in enumerate(words[:-1]) if re.fullmatch(r"-\w*c", each)]:
            return words[flags[0] + 1]
        return "\n".join(_source(each) for each in _below(_statement(shell)) if each.type == "heredoc_body")


def _made_by(words: list[str]) -> list[str]:
    return words[1:] if words[0] in ("cp", "mv", "tee", "tar", "zip", "ln") else []


def _statement(command: Node) -> Node:
    """With the pipeline and redirections that it is part of."""
    while command.parent and (command.parent.type in _JOINED or _is_redirected_list(command.parent)):
        command = command.parent
    return command


def _is_redirected_list(node: Node) -> bool:
    return node.type == "list" and node.parent is not None and node.parent.type == "redirected_statement"


def _below(node: Node) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.children)


def _source(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")
