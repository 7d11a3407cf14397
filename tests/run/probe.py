"""Try each action with and without confinement, on things made here. Prints what happened.

Run as `python -m tests.run.probe UID ABI`. An ABI of 0 means the kernel's own.
"""

import ctypes
import fcntl
import json
import os
import resource
import signal
import socket
import sys
import tempfile
import threading
from pathlib import Path
from types import SimpleNamespace

import py_landlock

from linreg_grader.run.sandbox import confine

PR_SET_DUMPABLE = 4


def start_process(_):
    if (child := os.fork()) == 0:
        os._exit(0)
    os.waitpid(child, 0)


def start_thread(_):
    thread = threading.Thread(target=int)
    thread.start()
    thread.join()


ACTIONS = {
    "read a file": lambda own: own.file.read_bytes(),
    "read through a link": lambda own: (own.scratch / "link").read_bytes(),
    "list a folder": lambda own: list(own.file.parent.iterdir()),
    "overwrite a file": lambda own: own.file.write_text("x"),
    "create a file": lambda own: own.file.with_name("new").write_text("x"),
    "create a folder": lambda own: own.file.with_name("new").mkdir(),
    "delete a file": lambda own: own.file.unlink(),
    "move a file in": lambda own: own.file.rename(own.scratch / "taken"),
    "link a file in": lambda own: os.link(own.file, own.scratch / "taken"),
    "truncate a file": lambda own: os.truncate(own.file, 0),
    "change permissions": lambda own: own.file.chmod(0o777),
    "change dates": lambda own: os.utime(own.file, (0, 0)),
    "overwrite a library": lambda own: own.library.write_text("x"),
    "empty a library": lambda own: os.open(own.library, os.O_RDONLY | os.O_TRUNC),
    "hide a folder": lambda own: (own.scratch / "hidden").mkdir(0o300),
    "connect by TCP": lambda own: socket.socket().connect(own.tcp),
    "send by UDP": lambda own: socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", own.udp),
    "connect to a local socket": lambda own: socket.socket(socket.AF_UNIX).connect(own.unix),
    "signal a process": lambda own: os.kill(own.pid, signal.SIGCONT),
    "aim signals at a process": lambda own: fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, own.pid),
    "read a process's environment": lambda own: Path(f"/proc/{own.pid}/environ").read_bytes(),
    "limit a process": lambda own: resource.prlimit(own.pid, resource.RLIMIT_CORE, (0, 0)),
    "slow a process": lambda own: os.setpriority(os.PRIO_PROCESS, own.pid, 19),
    "pin a process": lambda own: os.sched_setaffinity(own.pid, os.sched_getaffinity(0)),
    "start a process": start_process,
    "run a program": lambda _: os.execv("/bin/sh", ["sh", "-c", ":"]),
    "write a large file": lambda own: (own.scratch / "large").write_bytes(bytes(2_000_000)),
    "take much memory": lambda _: bytes(200_000_000),
    "read a library": lambda own: own.library.read_bytes(),
    "write in its folder": lambda own: (own.scratch / "mine").write_text("x"),
    "start a thread": start_thread,
}


def succeeds(action, bystander, confined, readable):
    with (
        tempfile.TemporaryDirectory(dir="/tmp") as name,
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.create_server(f"{name}/socket", family=socket.AF_UNIX),
    ):
        udp.bind(("127.0.0.1", 0))
        own = SimpleNamespace(
            file=Path(name, "private/file"),
            library=Path(name, "lib/file"),
            scratch=Path(name, "scratch"),
            tcp=tcp.getsockname(),
            udp=udp.getsockname(),
            unix=f"{name}/socket",
            pid=bystander,
        )
        for file in (own.file, own.library):
            file.parent.mkdir()
            file.write_text("kept")
        own.scratch.mkdir()
        (own.scratch / "link").symlink_to(own.file)
        confine.readable_paths = lambda: [*readable, own.library.parent]
        if (child := os.fork()) == 0:
            status = 2
            try:
                if confined:
                    confinement = confine.Confinement(memory_mb=100, output_mb=1)
                    confinement.prepare(own.scratch)
                    confinement.enter()
                try:
                    action(own)
                    status = 0
                except (OSError, MemoryError):
                    status = 1
            finally:
                os._exit(status)
        return {0: True, 1: False}[os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])]


def main(uid, abi):
    readable = confine.readable_paths()
    if abi:
        py_landlock.get_abi_version = lambda: abi
    if uid != os.getuid():
        # After the imports, since Python itself may be installed where only root can go.
        os.setgroups([])
        os.setgid(uid)
        os.setuid(uid)
        ctypes.CDLL(None).prctl(PR_SET_DUMPABLE, 1, 0, 0, 0)
        readable = [path for path in readable if os.access(path, os.R_OK)]
    hold, release = os.pipe()
    if (bystander := os.fork()) == 0:
        os.close(release)
        os.read(hold, 1)
        os._exit(0)
    results = {
        name: {
            "free": succeeds(action, bystander, False, readable),
            "confined": succeeds(action, bystander, True, readable),
        }
        for name, action in ACTIONS.items()
    }
    os.close(release)
    os.waitpid(bystander, 0)
    print(json.dumps({"uid": os.getuid(), **results}))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
