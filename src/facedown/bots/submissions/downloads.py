"""A course site's download, sorted into what each student handed in."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from facedown.bots.submissions import archive
from facedown.bots.submissions.archive import File, Node
from facedown.errors import BadInput

# Names without a `file` are folders, or notes that the site adds.
_MOODLE = re.compile(
    r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_(?:file_?(?P<file>.*)|[a-z]+(?:_.*)?)"
)
_BLACKBOARD = re.compile(
    r".+_(?P<id>(?P<name>[^_]+))_attempt_(?P<upload>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
# Its ids are long enough to tell it from a name such as `ada_2024_01_final.py`.
_CANVAS = re.compile(
    r"(?P<name>.*?)_(?P<late>LATE_|late_)?(?P<id>[1-9]\d+)_"
    r"(?:(?P<upload>[1-9]\d\d+)_(?P<file>.+)|(?:text|link)\.html)"
)
# What Canvas, or a browser, adds to a name that is taken.
_COPY_MARK = re.compile(r"(?<=.)(?:-\d{1,2}|-[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}| ?\(\d+\))$")
_NEVER_DATA = (*archive.INTERPRETED, ".zip", ".sh", ".exe", "")
_DOCUMENTS = {"readme", "license", "licence", "requirements"}
_DEEPEST_DOWNLOAD = 3  # A zip file in a folder may have a wrapping folder too.

Site = Literal["canvas", "moodle", "blackboard"]
_SITES: dict[re.Pattern[str], Site] = {
    _MOODLE: "moodle",
    _BLACKBOARD: "blackboard",
    _CANVAS: "canvas",
}


class StudentFiles(NamedTuple):
    """What one student handed in."""

    name: str
    source: str  # What its file or folder is called. Of several files, the latest.
    nodes: list[Node]  # Under the student's own names for them.
    site_id: str | None = None
    late: bool | None = None  # None where the site does not say.
    site: Site | None = None


def by_student(nodes: Sequence[Node]) -> list[StudentFiles]:
    """A file or folder that no site has named is a student's by itself."""
    plain = []
    students: defaultdict[tuple[str, str], list[tuple[Node, re.Match[str]]]] = defaultdict(list)
    for found in _without_ignored(nodes):
        for node in _download_in(found) or [found]:
            if match := _site_name(node):
                students[match["name"], match["id"]].append((node, match))
            else:
                plain.append(node)
    named = []
    for uploads in students.values():
        if _only_look_like_canvas([match for _node, match in uploads]):
            plain += [node for node, _match in uploads]
        else:
            named.append(_together([_upload(*each) for each in uploads]))
    return [*map(_alone, plain), *named]


def is_site_named(node: Node) -> bool:
    return _site_name(node) is not None


def without_copies(files: Sequence[File]) -> list[File]:
    """Without `Bot-1.java`, which a compiler would take as well as the `Bot.java` made from it."""
    paths = {file.path for file in files}

    def is_copy(file: File) -> bool:
        own = (*file.path[:-1], _own_names(file.path[-1])[-1])
        is_code = file.suffix in (*archive.COMPILED, ".jar")
        return is_code and bool(file.upload) and own != file.path and own in paths

    return [file for file in files if not is_copy(file)]


def _alone(node: Node) -> StudentFiles:
    name = node.name if node.children else PurePosixPath(node.name).stem
    return StudentFiles(name, node.name, [node])


def _only_look_like_canvas(matches: Sequence[re.Match[str]]) -> bool:
    """Canvas gives each file its own number, unlike `cs_101_2026_ada` and `cs_101_2026_bo`."""
    files = {
        (x["upload"], PurePosixPath(x["file"]).stem)
        for x in matches
        if x.re is _CANVAS and x["file"]
    }
    return len(dict(files)) < len(files)


def _download_in(node: Node) -> list[Node]:
    """What a folder or a zip file holds, if it is a whole download. Otherwise nothing."""
    with suppress(BadInput, OSError):  # Reading it as a submission then says what is wrong.
        for _depth in range(_DEEPEST_DOWNLOAD):
            if is_site_named(node):
                break
            inside = _without_ignored(_inside(node))
            if 2 * sum(map(is_site_named, inside)) > len(inside):
                return inside
            if len(inside) != 1:
                break
            [node] = inside
    return []


def _inside(node: Node) -> list[Node]:
    if node.is_zip:
        return archive.unzip(node.read(archive.MOST_ZIP_MEGABYTES << 20))
    return node.children() if node.children else []


def _without_ignored(nodes: Sequence[Node]) -> list[Node]:
    return [node for node in archive.without_clutter(nodes) if not _is_ignored(node)]


def _is_ignored(node: Node) -> bool:
    path = PurePosixPath(node.name)
    if path.stem.casefold() in _DOCUMENTS and path.suffix.lower() not in (".py", ".zip"):
        return True
    with suppress(BadInput, OSError):
        inside = node.children() if node.children else []
        return archive.is_environment(inside) and not archive.without_clutter(inside)
    return False


def _site_name(node: Node) -> re.Match[str] | None:
    matches = (site.fullmatch(node.name) for site in _SITES)
    return next(filter(None, matches), None)


def _upload(node: Node, match: re.Match[str]) -> StudentFiles:
    file, is_canvas = match["file"], match.re is _CANVAS
    upload = int((match.groupdict().get("upload") or "0").replace("-", ""))
    if file is None:
        names = []
    elif is_canvas:
        names = _own_names(file)
    else:
        names = [file or node.name]
    nodes = [node._replace(name=name, upload=upload, source=node.name) for name in names]
    late = bool(match["late"]) if is_canvas else None
    name = match["name"] or match["id"]
    return StudentFiles(name, node.name, nodes, match["id"], late, _SITES[match.re])


def _own_names(file: str) -> list[str]:
    """`main-1.py` was `main.py`. `layer-1.txt` may be that file's real name, so it gets both."""
    path = PurePosixPath(file)
    stems = [path.stem]
    while (shorter := _COPY_MARK.sub("", stems[-1])) != stems[-1]:
        stems.append(shorter)
    kept = stems[-1:] if path.suffix.lower() in _NEVER_DATA else stems
    return [stem + path.suffix for stem in kept]


def _together(uploads: Sequence[StudentFiles]) -> StudentFiles:
    latest = max(uploads, key=lambda each: [node.upload for node in each.nodes[:1]])
    return latest._replace(nodes=[node for each in uploads for node in each.nodes])
