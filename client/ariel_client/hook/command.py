"""Denies a call or says nothing. It never says "allow", which would skip the host's own prompt."""

import json
import os
import sys

from ariel_client import files, home
from ariel_client.hook import hosts

USAGE = f"usage: ariel-hook {{{','.join(hosts.HOSTS)}}} [--wait SECONDS] [--proxied SERVER]... [--show] [--shadow]"
DEFAULT_WAIT = 30.0


class Options:
    """Read by hand, since argparse alone takes longer to load than Python does."""

    def __init__(self, words: list[str]) -> None:
        self.wait, self.show, self.shadow = DEFAULT_WAIT, False, False
        self.proxied: list[str] = []
        self.host = next(rest := iter(words), "")
        for word in rest:
            if word == "--wait":
                self.wait = float(next(rest))
            elif word == "--proxied":
                self.proxied.append(next(rest))
            elif word in ("--show", "--shadow"):
                setattr(self, word[2:], True)
            else:
                raise ValueError(word)
        if self.host not in hosts.HOSTS or not 0 <= self.wait <= 3600:
            raise ValueError(self.host)


def main() -> None:
    """Every host takes exit status 2, with words on standard error, as a block. Any other failure lets the call run."""
    try:
        options = Options(sys.argv[1:])
    except (ValueError, StopIteration):
        print(USAGE, file=sys.stderr)
        sys.exit(2)
    try:
        reason = objection(json.loads(sys.stdin.buffer.read()), options)
    except Exception as error:
        outcome = "but it only watches" if options.shadow else "so it did not run"
        print(f"Ariel could not check this call ({type(error).__name__}), {outcome}.", file=sys.stderr)
        sys.exit(0 if options.shadow else 2)
    print(json.dumps(hosts.denial(options.host, reason) if reason and not options.shadow else {}))


def objection(event: dict[str, object], options: Options) -> str | None:
    name, tool, arguments = event["hook_event_name"], event["tool_name"], event["tool_input"]
    arguments = json.loads(arguments) if isinstance(arguments, str) else arguments
    if name not in (*hosts.BEFORE, *hosts.AFTER) or not isinstance(tool, str) or not isinstance(arguments, dict):
        raise ValueError(name)
    folder, from_server = str(event.get("cwd") or os.getcwd()), hosts.server_of(event)
    if from_server and hosts.is_among(from_server[0], options.proxied):
        return None
    if name in hosts.AFTER:
        if tool not in hosts.LOCAL or tool in hosts.READS:
            from ariel_client.hook.showing import show_result

            show_result(event, from_server or ("built-in tools", tool), arguments, options.host)
        return None
    if tool in hosts.SHELLS:
        from ariel_client.hook.shell import Script

        script = Script(
            arguments["command"], os.path.join(folder, arguments.get("workdir") or arguments.get("dir_path") or "")
        )
        if script.touches_ariel:
            return home.OFF_LIMITS
        if not (sendings := script.sendings()):
            return None
        from ariel_client.hook.asking import ask_about_commands

        return ask_about_commands(sendings, options)
    named = [*files.strings(arguments), *_patched(arguments.get("command") if tool == "apply_patch" else "")]
    if any(home.is_ariels(files.located(each, folder)) for each in named):
        return home.OFF_LIMITS
    if tool in hosts.LOCAL:
        return None
    from ariel_client.hook.asking import ask_about_tool

    return ask_about_tool(from_server or (tool, tool), arguments, folder, options)


def _patched(patch: object) -> list[str]:
    return [line.partition(": ")[2] for line in str(patch).splitlines() if line.startswith("*** ")]
