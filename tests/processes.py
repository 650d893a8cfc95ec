"""The real command in a process of its own, with something made to go wrong."""

import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from forks import fork

CHECKOUT = Path(__file__).parents[1]

_MAIN = "import sys; from docdater.cli import main; main(sys.argv[1:])"

_SIGNAL = """
import itertools, os, pkgutil, signal
import docdater
owner, calls = pkgutil.resolve_name({owner!r}), itertools.count(1)
real = getattr(owner, {name!r})
def fatal(*arguments, **keywords):
    if next(calls) == {call}:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        os.kill(os.getpid(), signal.{sign})
    return real(*arguments, **keywords)
setattr(owner, {name!r}, fatal)
"""


def killed_at(function, call=1, sign="SIGKILL"):
    """A prelude that sends the signal as the dotted function is called for the nth time."""
    owner, _, name = function.rpartition(".")
    return _SIGNAL.format(owner=owner, name=name, call=call, sign=sign)


def room_for(size):
    """A prelude after which the kernel refuses to write a file past that many bytes."""
    return f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"


def start(*arguments, preludes=(), **options):
    command = [sys.executable, "-c", "\n".join([*preludes, _MAIN]), *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, **pipes, **options)


def finish(process):
    printed = process.communicate()
    return subprocess.CompletedProcess(process.args, process.returncode, *printed)


def run(*arguments, **options):
    return finish(start(*arguments, **options))


@contextmanager
def forked(*arguments, preludes=(), **options):
    """Start it with the libraries loaded. Once the block has waited for it, the result is filled.

    Its ``stderr`` holds standard output too.
    """
    done = subprocess.CompletedProcess(arguments, None)
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "log"
        process = fork("\n".join([*preludes, _MAIN]), arguments, log, **options)
        try:
            yield done
            process.join()
        finally:
            process.kill()
        done.returncode, done.stderr = process.exitcode, log.read_text()


def run_forked(*arguments, **options):
    with forked(*arguments, **options) as done:
        return done


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
