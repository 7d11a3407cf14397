"""Confinement on Linux: Landlock for files, a seccomp allow-list for all else, and limits."""

import errno
import fcntl
import os
import resource
import site
import stat
import sys
import sysconfig
import termios
from pathlib import Path

import numpy
import psutil
import pyseccomp
from py_landlock import AccessFs, Landlock

import linreg_grader
import linreg_helpers
from linreg_helpers.notebook.process.limits import MEGABYTE

_CLONE_THREAD = 0x10000
_MAX_OPEN_FILES = 64
_READABLE_FILES = (Path("/dev/urandom"), Path("/etc/ld.so.cache"))
_FIRST_PRIVILEGED_ADVICE = 100  # MADV_HWPOISON

# Left out, among others: sockets, new processes, exec, signals to others, ptrace, IPC, and
# chmod, chown, utime and xattr, which Landlock does not cover.
_ALLOWED_CALLS = """
    read write readv writev pread64 pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2
    fstat stat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 getdents64
    readlink readlinkat getcwd chdir fchdir rmdir unlink unlinkat rename renameat
    renameat2 ftruncate fsync fdatasync
    mmap munmap mremap mprotect brk mbind membarrier
    futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack alarm setitimer getitimer pause
    restart_syscall poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait
    nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times
    getpid getppid gettid getuid geteuid getgid getegid getrusage getrlimit getrandom uname
    sysinfo exit exit_group
"""


def readable_paths() -> list[Path]:
    """Python, its packages and the system's libraries; of a checkout, only our packages."""
    paths: list[str | Path] = [
        *(sysconfig.get_path(name) for name in ("stdlib", "platstdlib")),
        *site.getsitepackages(),
        *(entry for entry in sys.path if entry.endswith(("site-packages", "lib-dynload"))),
        *(Path(prefix, "lib") for prefix in (sys.prefix, sys.base_prefix)),
        Path(numpy.__file__).parents[1],
        *(Path(package.__path__[0]) for package in (linreg_helpers, linreg_grader)),
        *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/share/fonts", "/usr/share/zoneinfo"),
    ]
    return sorted({Path(path).resolve() for path in paths if Path(path).is_dir()})


class Confinement:
    """Prepared once in the template, and entered by each process forked from it."""

    def __init__(self, memory_mb: int, output_mb: int) -> None:
        self._memory, self._output = memory_mb * MEGABYTE, output_mb * MEGABYTE
        self._filter = _system_call_filter()
        # The filter covers what an older kernel's Landlock lacks, so Landlock need not be strict.
        self._landlock = Landlock(strict=False).allow_read(*readable_paths())
        self._landlock.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
        present = [path for path in _READABLE_FILES if path.exists()]
        self._landlock.add_path_rule(*present, access=AccessFs.READ_FILE)
        self._size = 0

    def measure(self) -> None:
        """Record the template's own size, which does not count towards the memory limit."""
        self._size = psutil.Process().memory_info().vms

    def enter(self, scratch: Path) -> None:
        """Landlock and the filter bind the calling thread, so it must be the only one."""
        for limit, value in [
            (resource.RLIMIT_AS, self._size + self._memory),
            (resource.RLIMIT_FSIZE, self._output),
            (resource.RLIMIT_NOFILE, _MAX_OPEN_FILES),
            (resource.RLIMIT_CORE, 0),
        ]:
            ceiling = resource.getrlimit(limit)[1]
            lowest = value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
            resource.setrlimit(limit, (lowest, lowest))
        self._landlock.allow_read_write(scratch).apply()
        self._filter.load()


def _system_call_filter() -> pyseccomp.SyscallFilter:
    allowed = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.EPERM))

    def allow(call: str, *conditions: pyseccomp.Arg) -> None:
        if pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, call) >= 0:
            allowed.add_rule(pyseccomp.ALLOW, call, *conditions)

    for call in _ALLOWED_CALLS.split():
        allow(call)
    # Before ABI 3, Landlock lets O_RDONLY | O_TRUNC empty any file that can be read.
    for call, flags in (("open", 1), ("openat", 2)):
        allow(call, pyseccomp.Arg(flags, pyseccomp.MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            allow(call, pyseccomp.Arg(flags, pyseccomp.MASKED_EQ, os.O_ACCMODE, mode))
    # Not F_SETOWN or FIOSETOWN, which would send signals to another process.
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD_CLOEXEC):
        allow("fcntl", pyseccomp.Arg(1, pyseccomp.EQ, command))
    for command in (fcntl.F_GETLK, fcntl.F_SETLK):  # SQLite locks its files
        allow("fcntl", pyseccomp.Arg(1, pyseccomp.EQ, command))
    for request in (termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO):
        allow("ioctl", pyseccomp.Arg(1, pyseccomp.EQ, request))
    # A folder that its owner cannot list would escape the size limit, and the cleaning.
    for call, mode in (("mkdir", 1), ("mkdirat", 2)):
        allow(call, pyseccomp.Arg(mode, pyseccomp.MASKED_EQ, stat.S_IRWXU, stat.S_IRWXU))
    allow("madvise", pyseccomp.Arg(2, pyseccomp.LT, _FIRST_PRIVILEGED_ADVICE))
    # Only for the calling thread. OpenMP, under MKL and some builds of OpenBLAS, aborts without it.
    allow("sched_setaffinity", pyseccomp.Arg(0, pyseccomp.EQ, 0))
    allow("prlimit64", pyseccomp.Arg(2, pyseccomp.EQ, 0))
    allow("clone", pyseccomp.Arg(0, pyseccomp.MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    # A filter cannot read clone3's flags. On this error, libc starts threads with `clone`.
    allowed.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "clone3")
    return allowed
