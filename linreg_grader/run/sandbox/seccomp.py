"""The system calls that a student's process may make."""

import ctypes
import errno
import fcntl
import os
import stat
import tempfile
import termios
from contextlib import suppress

import pyseccomp

_CLONE_THREAD = 0x10000
_FIRST_PRIVILEGED_ADVICE = 100  # MADV_HWPOISON
_PR_SET_SECCOMP, _MODE_FILTER = 22, 2
_BINARY_TREE = 2
_INSTRUCTION_BYTES = 8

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


class _Program(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


class SystemCallFilter:
    """Compiled once. libseccomp's own `load` would compile it again in every fork."""

    def __init__(self) -> None:
        rules = _rules()
        with suppress(OSError):  # the kernel loads a tree faster, but libseccomp 2.4 has none
            rules.set_attr(pyseccomp.Attr.CTL_OPTIMIZE, _BINARY_TREE)
        with tempfile.TemporaryFile() as file:
            rules.export_bpf(file)
            file.seek(0)
            code = file.read()
        self._program = ctypes.byref(_Program(len(code) // _INSTRUCTION_BYTES, code))
        self._prctl = ctypes.CDLL(None, use_errno=True).prctl

    def load(self) -> None:
        if self._prctl(_PR_SET_SECCOMP, _MODE_FILTER, self._program, 0, 0):
            raise OSError(f"seccomp: {os.strerror(ctypes.get_errno())}")


def _rules() -> pyseccomp.SyscallFilter:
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
