"""Why the system refused something. Its own words for that are English only."""

import errno

from facedown.core.language import N_, _

_CAUSES = {
    errno.ENOENT: N_("No such file or directory"),
    errno.EACCES: N_("Permission denied"),
    errno.EPERM: N_("Permission denied"),
    errno.EISDIR: N_("Is a directory"),
    errno.ENOTDIR: N_("Not a directory"),
    errno.EEXIST: N_("File exists"),
    errno.ENOSPC: N_("No space left on device"),
    errno.EROFS: N_("Read-only file system"),
    errno.ENAMETOOLONG: N_("File name too long"),
    errno.ENOEXEC: N_("Exec format error"),
    errno.EADDRNOTAVAIL: N_("Cannot assign requested address"),
}


def system_cause(error: OSError) -> str:
    """A few words with no full stop. A rare cause is left as the system gave it."""
    known = _CAUSES.get(error.errno or 0)
    return _(known) if known else error.strerror or str(error)
