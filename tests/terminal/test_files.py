import os
import re
import stat
import sys
from pathlib import Path

import pytest

from facedown.errors import BadInput
from facedown.files import append_output, check_output, drafting, set_aside, write_output

OURS = re.compile(b"ours")
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs modes, links and devices")


def files(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize("earlier", [b"ours, and longer than the new one", b""])
def test_earlier_output_and_an_empty_file_are_replaced(tmp_path, earlier):
    (tmp_path / "out").write_bytes(earlier)
    write_output(tmp_path / "out", b"ours", replaces=OURS)
    assert files(tmp_path) == {"out": b"ours"}


@pytest.mark.parametrize(("earlier", "replaces"), [(b"not ours", OURS), (b"ours", None)])
def test_any_other_file_is_refused_and_kept(tmp_path, earlier, replaces):
    (tmp_path / "out").write_bytes(earlier)
    with pytest.raises(BadInput, match="already exists"):
        check_output(tmp_path / "out", replaces=replaces)
    with pytest.raises(BadInput, match="already exists"):
        write_output(tmp_path / "out", b"new", replaces=replaces)
    assert files(tmp_path) == {"out": earlier}


@pytest.mark.parametrize("name", [".", "no/folder", "x" * 300])
def test_a_path_that_cannot_be_written_is_refused_beforehand(tmp_path, name):
    with pytest.raises(BadInput, match="cannot be written"):
        check_output(tmp_path / name)


def test_only_a_file_with_other_content_is_set_aside(tmp_path):
    before = {"a.csv": b"edited", "a-1.csv": b"taken", "b.csv": b"ours", "c.csv": b""}
    for name, content in before.items():
        (tmp_path / name).write_bytes(content)
    kept = [set_aside(tmp_path / f"{stem}.csv", unless=OURS) for stem in "abcd"]
    assert kept == [tmp_path / "a-2.csv", None, None, None]
    assert files(tmp_path) == {"a-2.csv": before.pop("a.csv"), **before}


def test_a_check_leaves_nothing_behind(tmp_path):
    check_output(tmp_path / "out")
    assert files(tmp_path) == {}


def test_an_interrupted_write_keeps_the_earlier_output(tmp_path):
    def interrupted():
        with drafting(tmp_path / "out", replaces=OURS) as draft:
            draft.write_bytes(b"half")
            raise KeyboardInterrupt

    (tmp_path / "out").write_bytes(b"ours")
    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert files(tmp_path) == {"out": b"ours"}


def test_a_file_that_appears_during_the_work_is_kept(tmp_path):
    with pytest.raises(BadInput, match="already exists"), drafting(tmp_path / "out"):
        (tmp_path / "out").write_bytes(b"essay")
    assert files(tmp_path) == {"out": b"essay"}


@posix
def test_a_write_or_an_append_that_does_not_fit_changes_nothing(tmp_path):
    import resource

    (tmp_path / "out").write_bytes(b"ours")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, limits[1]))
    try:
        with pytest.raises(BadInput, match="cannot be written"):
            write_output(tmp_path / "out", b"x" * 20, replaces=OURS)
        with pytest.raises(BadInput, match="cannot be written"):
            append_output(tmp_path / "out", b"x" * 20)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert files(tmp_path) == {"out": b"ours"}


@posix
def test_a_private_file_stays_private_when_it_is_replaced_through_a_link(tmp_path):
    write_output(tmp_path / "out", b"ours", private=True)
    (tmp_path / "link").symlink_to("out")
    write_output(tmp_path / "link", b"new", replaces=OURS)
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "out").read_bytes() == b"new"
    assert stat.S_IMODE((tmp_path / "out").stat().st_mode) == 0o600


@posix
def test_a_pipe_is_written_to():
    reader, writer = os.pipe()
    with os.fdopen(reader, "rb") as pipe:
        with os.fdopen(writer, "wb"):
            write_output(Path(f"/dev/fd/{writer}"), b"ours")
        assert pipe.read() == b"ours"
