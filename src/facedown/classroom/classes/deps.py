"""The FastAPI dependency on the service for classes."""

from typing import Annotated

from facedown.classroom.classes.service import Classes
from facedown.http.deps import service

TheClasses = Annotated[Classes, service("classes")]
