"""Reads the files of an upload from a form, and packs files into a zip file. It unpacks nothing."""

import asyncio
import io
from collections.abc import AsyncGenerator, Iterable
from pathlib import PureWindowsPath
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from fastapi import Request
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser

from facedown.errors import BadInput
from facedown.http.errors import TooLarge
from facedown.http.requests import read_body
from facedown.i18n import _
from facedown.text import printable, quote

MOST_MEGABYTES = 2
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_FILES = 200
_LONGEST_PATH = 200
_LARGEST_FORM = MOST_BYTES + 1024 * MOST_FILES
_SLICE = 16 * 1024


class Upload(NamedTuple):
    file: str
    content: bytes


def limits() -> str:
    message = _("An upload may have at most {files} files, and {size} MB in all.")
    return message.format(files=MOST_FILES, size=MOST_MEGABYTES)


async def read_upload(request: Request) -> Upload:
    """One file as it is, or several as a zip file. The same files always give the same bytes."""
    files = await _read_form(request)
    if not files:
        raise BadInput(_("Choose the bot's file, its files or a zip file."))
    if len(files) > MOST_FILES or sum(len(x.content) for x in files) > MOST_BYTES:
        raise TooLarge(limits())
    seen = set()
    for name, _content in files:
        if len(name) > _LONGEST_PATH or name != printable(name) or not PureWindowsPath(name).name:
            raise BadInput(_("Rename the file {file}.").format(file=quote(name)))
        if name in seen:
            raise BadInput(_("Two of the files are named {file}.").format(file=quote(name)))
        seen.add(name)
    if len(files) == 1:
        return Upload(PureWindowsPath(files[0].file).name, files[0].content)
    return Upload("bot.zip", await asyncio.to_thread(zipped, sorted(files)))


def zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for path, data in files:
            archive.writestr(ZipInfo(path), data)  # A ZipInfo has a fixed date.
    return content.getvalue()


async def _read_form(request: Request) -> list[Upload]:
    no_form = BadInput(_("Send the files as multipart/form-data, in the field files."))
    if not request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
        raise no_form
    try:
        body = await read_body(request, _LARGEST_FORM)
    except TooLarge:
        raise TooLarge(limits()) from None
    if not body.rstrip().endswith(b"--"):  # The parser would take a form that is cut short.
        raise no_form

    async def slices() -> AsyncGenerator[bytes, None]:
        for start in range(0, len(body), _SLICE):
            yield body[start : start + _SLICE]
            await asyncio.sleep(0)  # The parser is in Python, and moves must not wait for it.

    try:
        form = await MultiPartParser(request.headers, slices(), max_files=MOST_FILES).parse()
    except (MultiPartException, ValueError):
        raise (TooLarge(limits()) if body.count(b"filename=") > MOST_FILES else no_form) from None
    try:
        files = [x for x in form.getlist("files") if isinstance(x, UploadFile)]
        return [Upload(x.filename, await x.read()) for x in files if x.filename]
    finally:
        await form.close()
