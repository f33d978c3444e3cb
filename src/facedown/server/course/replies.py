"""The course API's reply format. Clients match on its Chinese strings, so none is translated."""

import json
from enum import Enum

from facedown.errors import Forbidden, NoSuchTable, UnknownToken
from facedown.http.errors import refusal
from facedown.jsonl import Json

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_HEADINGS = {200: "操作成功", 401: "鉴权失败", 403: "非法操作"}
_ANY_HEADING = "操作失败"


class Fault(Enum):
    OVER = 400, "对局已结束"
    BAD_TOKEN = 401, "鉴权失败"
    NOT_OVER = 401, "对局还未结束"
    WAITING = 403, "人还没齐"
    OUT_OF_TURN = 403, "还不是你的回合"
    ILLEGAL = 403, "非法操作"
    FULL = 403, "队伍已满"
    OWN_GAME = 403, "不能加入自己的对局"
    NO_SUCH_GAME = 404, "对局不存在"
    NO_SUCH_ROUTE = 404, "接口不存在"

    def reply(self) -> bytes:
        code, text = self.value
        return _envelope(code, {"err_msg": text})


class Refused(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


_FAULTS: dict[type[Exception], Fault] = {
    UnknownToken: Fault.BAD_TOKEN,
    Forbidden: Fault.ILLEGAL,
    NoSuchTable: Fault.NO_SUCH_GAME,
}


def success(data: Json) -> bytes:
    return _envelope(200, data)


def failure(error: Exception) -> bytes:
    """An error reply: the course API's own message if it has one for this error, or else ours."""
    if fault := error.fault if isinstance(error, Refused) else _FAULTS.get(type(error)):
        return fault.reply()
    status, detail = refusal(error)
    return _envelope(status, {"err_msg": detail})


def signed_in(data: Json) -> bytes:
    return _encode({"status": 200, "message": "Success", "data": data}).encode()


def not_signed_in(error: Exception) -> bytes:
    data = {"error_msg": refusal(error).detail}
    return _encode({"status": 400, "message": "Bad Request", "data": data}).encode()


def _envelope(code: int, data: Json) -> bytes:
    return _encode({"code": code, "data": data, "msg": _HEADINGS.get(code, _ANY_HEADING)}).encode()
