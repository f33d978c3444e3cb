"""Replies that a browser saves as a file."""

from urllib.parse import quote

from fastapi import Response


def attachment(content: bytes, media_type: str, name: str, plain_name: str) -> Response:
    """`name` may be anybody's text. `plain_name` is ours, for clients that read only ASCII."""
    names = f"filename={plain_name}; filename*=UTF-8''{quote(name, safe='')}"
    headers = {
        "Content-Disposition": f"attachment; {names}",
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(content, media_type=media_type, headers=headers)
