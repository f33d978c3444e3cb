"""Runs a command under Landlock, which needs no privilege, no namespace and no helper program.

    python landlock.py VERSION read:PATH list:PATH write:PATH ... -- COMMAND...

Landlock guards files and other processes' memory. A seccomp filter refuses the calls that it does
not cover. This file imports nothing of ours, so that it starts quickly.
See https://docs.kernel.org/userspace-api/landlock.html and seccomp_rule_add(3).
"""

import ctypes
import errno
import os
import signal
import stat
import struct
import sys
from collections.abc import Iterator

assert sys.platform == "linux"

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_GET_VERSION = _PATH_BENEATH = 1
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR, _TRUNCATE = (1 << bit for bit in (0, 1, 2, 3, 14))
_RIGHTS = {"read": _EXECUTE | _READ_FILE | _READ_DIR, "list": _READ_DIR, "write": ~0}
_RIGHTS_OF_A_FILE = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE
_TRUNCATION_SINCE, _SCOPES_SINCE = 3, 6
_SCOPES = 0b11  # Abstract sockets and signals.

_SET_CHILD_SUBREAPER, _SET_NO_NEW_PRIVS = 36, 38
_CAPABILITY_VERSION = 0x20080522
_ALLOW, _ERRNO = 0x7FFF0000, 0x00050000
_NOT_EQUAL, _MASKED_EQUAL = 1, 7
_NEW_USER_NAMESPACE = 0x10000000
_SET_OWNER_BY_FCNTL, _SET_OWNER_BY_IOCTL = (8, 15), (0x8901, 0x8902)
_DATAGRAM_SOCKETS = (2, 3)  # SOCK_DGRAM and SOCK_RAW, which can send to any address.

_REFUSED = (
    *("socket", "io_uring_setup", "unshare"),
    *("inotify_add_watch", "fanotify_mark"),  # These tell the names of hidden files.
    # What is stored with these outlives the bot, and other bots could read it.
    *("shmget", "shmat", "shmctl", "semget", "semop", "semtimedop", "semctl"),
    *("msgget", "msgsnd", "msgrcv", "msgctl", "mq_open", "mq_unlink"),
    *("add_key", "request_key", "keyctl"),
)
# These report success and do nothing, as copying a file or starting a helper often calls them.
_IGNORED = (
    *("setsid", "setpgid"),  # So that one signal to the group ends all the bot's processes.
    # Landlock would allow these on any file of the user's.
    *("chmod", "fchmod", "fchmodat", "chown", "fchown", "lchown", "fchownat"),
    *("utime", "utimes", "futimesat", "utimensat"),
    *("setxattr", "lsetxattr", "fsetxattr", "removexattr", "lremovexattr", "fremovexattr"),
    *("setpriority", "ioprio_set"),  # These could slow the opponent down.
)
# A filter cannot read the arguments of clone3 and openat2, and an older libseccomp has no name for
# the others: fchmodat2, setxattrat, removexattrat and file_setattr. Callers fall back on old calls.
_ABSENT = (435, 437, 452, 463, 466, 469)
_TUNING = (
    "prlimit64",
    "sched_setaffinity",
    "sched_setattr",
    "sched_setparam",
    "sched_setscheduler",
)
_SIGNALLING = ("kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo")

_libc = ctypes.CDLL(None, use_errno=True)

Condition = tuple[int, int, int, int]  # An argument's index, a comparison and its two operands.


def version() -> int:
    """The kernel's Landlock ABI. Raises OSError if it has none."""
    return _system_call(_CREATE_RULESET, 0, 0, _GET_VERSION)


def _run(abi: int, rules: list[str], command: list[str]) -> int:
    """This process stays outside the sandbox and adopts its orphans, so that all are counted."""
    _check(_libc.prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0))
    if not (child := os.fork()):
        seccomp = ctypes.CDLL("libseccomp.so.2")
        _check(_libc.prctl(_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
        _restrict_files(abi, rules)
        _filter_calls(abi, seccomp)
        _check(_libc.capset(struct.pack("Ii", _CAPABILITY_VERSION, 0), bytes(24)))  # For root.
        for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(ignored_by_python, signal.SIG_DFL)
        os.execv("/bin/sh", ["sh", "-c", 'exec "$@"', "sh", *command])
    os.closerange(0, 3)
    while (ended := os.wait())[0] != child:
        pass
    status = os.waitstatus_to_exitcode(ended[1])
    return status if status >= 0 else 128 - status


def _restrict_files(abi: int, rules: list[str]) -> None:
    known = (1 << {1: 13, 2: 14, 3: 15, 4: 15}.get(abi, 16)) - 1  # Later versions added rights.
    attributes = struct.pack("QQQ", known, 0, _SCOPES if abi >= _SCOPES_SINCE else 0)
    ruleset = _system_call(_CREATE_RULESET, attributes, len(attributes), 0)
    for kind, path in (rule.split(":", 1) for rule in rules):
        try:
            place = os.open(path, os.O_PATH)
        except OSError:  # What we cannot reach, the bot has no use for.
            continue
        rights = _RIGHTS[kind] & known
        if not stat.S_ISDIR(os.fstat(place).st_mode):
            rights &= _RIGHTS_OF_A_FILE
        _system_call(_ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", rights, place), 0)
        os.close(place)
    _system_call(_RESTRICT_SELF, ruleset, 0)


def _filter_calls(abi: int, seccomp: ctypes.CDLL) -> None:
    seccomp.seccomp_init.restype = ctypes.c_void_p
    context = ctypes.c_void_p(seccomp.seccomp_init(_ALLOW))

    def add(error: int, call: str | int, *conditions: Condition) -> None:
        if isinstance(call, str):
            call = seccomp.seccomp_syscall_resolve_name(call.encode())
        packed = b"".join(struct.pack("IIQQ", *each) for each in conditions)
        action = _ERRNO | error
        _check(seccomp.seccomp_rule_add_array(context, action, call, len(conditions), packed))

    for name in _REFUSED:
        add(errno.EPERM, name)
    for name, condition in _refused_uses(abi):
        add(errno.EPERM, name, condition)
    for name in _IGNORED:
        add(0, name)
    for number in _ABSENT:
        add(errno.ENOSYS, number)
    _check(seccomp.seccomp_load(context))


def _refused_uses(abi: int) -> Iterator[tuple[str, Condition]]:
    yield "clone", _has(0, _NEW_USER_NAMESPACE, mask=_NEW_USER_NAMESPACE)
    yield from (("socketpair", _has(1, kind, mask=0xF)) for kind in _DATAGRAM_SOCKETS)
    yield from ((name, _is_not(0, 0)) for name in _TUNING)  # 0 is the caller itself.
    if abi < _SCOPES_SINCE:
        yield from ((name, _is_not(0, os.getpid())) for name in _SIGNALLING)
        yield "pidfd_send_signal", _is_not(1, 0)
        # A file's "owner" is the process that gets a signal when the file is ready.
        yield from (("fcntl", _has(1, request)) for request in _SET_OWNER_BY_FCNTL)
        yield from (("ioctl", _has(1, request)) for request in _SET_OWNER_BY_IOCTL)
    if abi < _TRUNCATION_SINCE:
        yield "truncate", _is_not(0, 0)
        for name, index in (("open", 1), ("openat", 2)):
            for mode in (os.O_RDONLY, os.O_ACCMODE):  # Neither asks for the right to write.
                yield name, _has(index, os.O_TRUNC | mode, mask=os.O_TRUNC | os.O_ACCMODE)


def _has(index: int, value: int, mask: int = 0xFFFFFFFF) -> Condition:
    return index, _MASKED_EQUAL, mask, value


def _is_not(index: int, value: int) -> Condition:
    return index, _NOT_EQUAL, value, 0


def _system_call(*arguments: int | bytes) -> int:
    words = (ctypes.c_long(x) if isinstance(x, int) else x for x in arguments)
    return _check(_libc.syscall(*words))


def _check(result: int) -> int:
    """The C library fails with -1 and sets errno, and libseccomp returns the error negated."""
    if result < 0:
        number = ctypes.get_errno() if result == -1 else -result
        raise OSError(number, os.strerror(number))
    return result


if __name__ == "__main__":
    _end = sys.argv.index("--")
    sys.exit(_run(int(sys.argv[1]), sys.argv[2:_end], sys.argv[_end + 1 :]))
