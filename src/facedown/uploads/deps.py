"""FastAPI dependencies: the store of uploads, and the list option that a path names."""

from typing import Annotated, Any

from fastapi import Depends, HTTPException

from facedown.engine.list_game import list_options
from facedown.engine.list_option import ListOption
from facedown.http.deps import named_spec, service
from facedown.i18n import _
from facedown.text import quote
from facedown.uploads.service import UploadStore

TheUploads = Annotated[UploadStore, service("uploads")]


async def named_option(name: str, option: str) -> ListOption[Any]:
    wanted = list_options(named_spec(name).game.schema).get(option)
    if wanted is None:
        message = _("This game reads no option {option} from a spreadsheet.")
        raise HTTPException(404, message.format(option=quote(option)))
    return wanted


NamedOption = Annotated[ListOption[Any], Depends(named_option)]
