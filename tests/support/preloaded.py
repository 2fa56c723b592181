"""What every `ariel` process would spend seconds loading. The tests' processes are forked from one that has it."""

import os
import sys

import scipy.optimize  # noqa: F401

from ariel.cli import main, processes  # noqa: F401
from ariel.norms.load import load_norms

load_norms(None)


def run(arguments, env, log):
    os.setsid()
    with log.open("wb") as file:
        for stream in sys.__stdout__, sys.__stderr__:
            os.dup2(file.fileno(), stream.fileno())
    os.environ.clear()
    os.environ.update(env)
    sys.argv = ["ariel", *arguments]
    main.main()
