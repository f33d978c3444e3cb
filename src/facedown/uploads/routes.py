"""The routes of uploaded lists."""

from datetime import UTC, datetime

from fastapi import APIRouter, Depends, HTTPException, Request

from facedown.accounts.deps import Caller
from facedown.http.requests import BINARY, JsonRoute, read_body
from facedown.i18n import _
from facedown.text import printable
from facedown.uploads.deps import NamedOption, TheUploads, named_option
from facedown.uploads.schemas import KeptUpload, Upload, Uploads
from facedown.uploads.service import LARGEST_SHEET

router = APIRouter(prefix="/games/{name}/sheets/{option}", route_class=JsonRoute, tags=["games"])

_FILE = {"application/octet-stream": BINARY}
_LONGEST_FILE_NAME = 100


@router.post("", openapi_extra={"requestBody": {"required": True, "content": _FILE}})
async def upload_sheet(
    *,
    request: Request,
    uploads: TheUploads,
    caller: Caller,
    name: str,
    wanted: NamedOption,
    encoding: str | None = None,
    file: str = "",
) -> Upload:
    """Read the spreadsheet in the body as an option of the kind `sheet`, and keep it."""
    content, label = await read_body(request, LARGEST_SHEET), printable(file[:_LONGEST_FILE_NAME])
    option_list = await uploads.upload(caller, name, wanted, content, encoding=encoding, file=label)
    return Upload(id=option_list.id, remarks=wanted.remarks(option_list.contents))


@router.get("")
async def list_uploads(
    uploads: TheUploads, caller: Caller, name: str, wanted: NamedOption
) -> Uploads:
    """The caller's own lists, the latest first."""
    kept = await uploads.uploads_of(caller, name, wanted.name)
    return Uploads(
        uploads=[
            KeptUpload(id=x.id, file=x.file, expires=datetime.fromtimestamp(x.expires, UTC))
            for x in kept
        ]
    )


@router.delete("/{id}", status_code=204, dependencies=[Depends(named_option)])
async def delete_upload(uploads: TheUploads, caller: Caller, id: str) -> None:
    """Delete a list. Games in play go on, and finished ones can still be replayed."""
    if not await uploads.delete(caller, id):
        raise HTTPException(404, _("You have no such uploaded list."))
