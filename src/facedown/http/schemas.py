"""The parts from which each feature builds its requests and replies.

A request is a Pydantic model, because it must be validated. A reply is a TypedDict: mypy checks
it where it is built, and at run time it is a plain dict. FastAPI makes the OpenAPI description
from both, and `./dev types` makes the page's types from that.
"""

from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, WithJsonSchema
from typing_extensions import TypedDict

from facedown.engine.schemas import Doc

Object = dict[str, Any]
Timestamp = Annotated[str, WithJsonSchema({"type": "string", "format": "date-time"})]


class Body(BaseModel):
    model_config = ConfigDict(strict=True)  # Neither "1" nor true is a number.


class Rules(Body):
    options: Object = Field({})


class Refusal(TypedDict):
    detail: str


def timestamp(seconds: float) -> Timestamp:
    """Seconds since 1970 in ISO 8601, in UTC."""
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds")


class Film(TypedDict):
    values: Annotated[list[Any], Doc("For the viewer of this version. Its shape may change.")]
