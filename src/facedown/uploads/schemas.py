"""The replies of the routes for uploaded lists."""

from datetime import datetime
from typing import Annotated

from typing_extensions import TypedDict

from facedown.engine.schemas import Doc


class Upload(TypedDict):
    id: Annotated[str, Doc("The option's value, for any table on this server.")]
    remarks: Annotated[list[str], Doc("Sentences on what was read.")]


class KeptUpload(TypedDict):
    id: str
    file: Annotated[str, Doc("Its name, or empty if none was given.")]
    expires: Annotated[datetime, Doc("Each new table with the list puts this off.")]


class Uploads(TypedDict):
    uploads: list[KeptUpload]
