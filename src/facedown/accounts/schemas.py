"""The requests and replies of the routes for guests and accounts."""

from typing import Annotated

from typing_extensions import TypedDict

from facedown.engine.schemas import Doc
from facedown.http.schemas import Body


class NewGuest(Body):
    name: str


class SignIn(Body):
    student_id: str
    password: str


class Slip(Body):
    code: str


class PasswordChange(Body):
    old: str  # Or the code on the account's slip.
    new: str


class Token(TypedDict):
    token: str


class Me(TypedDict):
    name: str
    student_id: Annotated[str | None, Doc("Null for a guest.")]


class Session(Me):
    token: str
