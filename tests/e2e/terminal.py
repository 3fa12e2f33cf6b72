"""Runs the program on a pseudo-terminal."""
import contextlib
import fcntl
import os
import pty
import struct
import subprocess
import termios
import tty

from conftest import PROGRAM


@contextlib.contextmanager
def on_terminal(herdsim, *arguments, columns=80):
    """Gives the bytes that reach the terminal, in pieces. The program is killed if the caller stops early."""
    ours, theirs = pty.openpty()
    tty.setraw(theirs)
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))

    def pieces():
        # Linux ends a terminal's text with an error.
        with contextlib.suppress(OSError):
            yield from iter(lambda: os.read(ours, 4096), b"")

    # One thread, so that a long job is long on any machine.
    with subprocess.Popen([PROGRAM, *map(str, arguments)], cwd=herdsim.folder, stdout=theirs, stderr=theirs,
                          env={**os.environ, "OMP_NUM_THREADS": "1"}) as process:
        os.close(theirs)
        try:
            yield pieces()
        finally:
            process.kill()
            os.close(ours)


def screen(herdsim, *arguments, **options):
    with on_terminal(herdsim, *arguments, **options) as pieces:
        return b"".join(pieces).decode()
