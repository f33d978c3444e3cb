"""The routes of uploaded lists, such as a bestiary."""

from datetime import UTC, datetime
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Request
from pydantic import BaseModel, Field

from facedown.engine.list_option import ListOption
from facedown.http.requests import JsonRoute, read_body
from facedown.i18n import _
from facedown.server.games import named_listing
from facedown.tables.deps import Caller, TheServices
from facedown.text import printable, quote
from facedown.uploads.service import LARGEST_SHEET

router = APIRouter(prefix="/games/{name}/sheets/{option}", route_class=JsonRoute, tags=["games"])

_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_LONGEST_FILE_NAME = 100


class Upload(BaseModel):
    id: str = Field(description="The option's value, for any table on this server.")
    remarks: list[str]


class KeptUpload(BaseModel):
    id: str
    file: str = Field(description="Its name, or empty if none was given.")
    expires: datetime = Field(description="Each new table with the list puts this off.")


class Uploads(BaseModel):
    uploads: list[KeptUpload]


async def _option(name: str, option: str) -> ListOption[Any]:
    wanted = named_listing(name).game.sheet.list_options.get(option)
    if wanted is None:
        message = _("This game reads no option {option} from a spreadsheet.")
        raise HTTPException(404, message.format(option=quote(option)))
    return wanted


SheetOption = Annotated[ListOption[Any], Depends(_option)]


@router.post("", openapi_extra={"requestBody": {"required": True, "content": _FILE}})
async def upload_sheet(
    *,
    request: Request,
    services: TheServices,
    caller: Caller,
    name: str,
    wanted: SheetOption,
    encoding: str | None = None,
    file: str = "",
) -> Upload:
    """Read the spreadsheet in the body as an option of the kind `sheet`, and keep it."""
    content, label = await read_body(request, LARGEST_SHEET), printable(file[:_LONGEST_FILE_NAME])
    option_list = await services.uploads.upload(
        caller, name, wanted, content, encoding=encoding, file=label
    )
    return Upload(id=option_list.id, remarks=wanted.remarks(option_list.contents))


@router.get("")
async def list_uploads(
    services: TheServices, caller: Caller, name: str, wanted: SheetOption
) -> Uploads:
    """The caller's own lists, the latest first."""
    kept = await services.uploads.uploads_of(caller, name, wanted.name)
    return Uploads(
        uploads=[
            KeptUpload(id=x.id, file=x.file, expires=datetime.fromtimestamp(x.expires, UTC))
            for x in kept
        ]
    )


@router.delete("/{id}", status_code=204, dependencies=[Depends(_option)])
async def delete_upload(services: TheServices, caller: Caller, id: str) -> None:
    """Games in play go on, and finished ones can still be replayed."""
    if not await services.uploads.delete(caller, id):
        raise HTTPException(404, _("You have no such uploaded list."))
