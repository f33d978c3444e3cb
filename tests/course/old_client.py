"""A client as a student would have written it. It knows the course API and nothing of Facedown."""

import json
from http.client import HTTPConnection
from urllib.parse import urlencode

PACK = {f"{suit}{rank}" for suit in "SHCD" for rank in (*range(1, 11), *"JQK")}
FORM = "application/x-www-form-urlencoded"


def multipart(fields, more=""):
    head = '--edge\r\nContent-Disposition: form-data; name="{}"' + more + "\r\n\r\n{}\r\n"
    return "".join(head.format(*field) for field in fields.items()) + "--edge--\r\n"


def as_text(fields):
    return json.dumps({name: str(value) for name, value in fields.items()})


# From fields to a query string, a body and a content type.
ENCODINGS = {
    "json": lambda fields: ("", json.dumps(fields), "application/json"),
    "json of strings": lambda fields: ("", as_text(fields), "application/json;charset=UTF-8"),
    "json with no type": lambda fields: ("", json.dumps(fields), None),
    "json called a form": lambda fields: ("", json.dumps(fields), FORM),
    "form": lambda fields: ("", urlencode(fields), FORM),
    "multipart": lambda fields: ("", multipart(fields), "multipart/form-data; boundary=edge"),
    "multipart of files": lambda fields: (
        "",
        multipart(fields, '; filename="field"'),
        "multipart/form-data; boundary=edge",
    ),
    "query": lambda fields: ("?" + urlencode(fields), "", None),
}


class Client:
    def __init__(self, port, encoding="json", token=None, prefix="", slash=""):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=30)
        self.encode, self.token, self.prefix, self.slash = ENCODINGS[encoding], token, prefix, slash

    def send(self, method, path, body=b"", **headers):
        if self.token is not None:
            headers["Authorization"] = self.prefix + self.token
        self.connection.request(method, f"/api{path}", body, headers)
        with self.connection.getresponse() as response:
            content = response.read()
            assert response.status == 200, content
            assert response.headers["Access-Control-Allow-Origin"] == "*"
        return content

    def call(self, method, path, **fields):
        query, body, kind = self.encode(fields) if fields else ("", "", None)
        headers = {"Content-Type": kind} if kind else {}
        return json.loads(self.send(method, path + self.slash + query, body.encode(), **headers))

    def data(self, method, path, **fields):
        reply = self.call(method, path, **fields)
        assert (reply["code"], reply["msg"]) == (200, "操作成功"), reply
        return reply["data"]

    def log_in(self, student_id, password):
        reply = self.call("POST", "/user/login", student_id=student_id, password=password)
        assert (reply["status"], reply["message"]) == (200, "Success"), reply
        self.token, self.detail = reply["data"]["token"], reply["data"]["detail"]
        return self

    def create(self, private=False):
        return "/game/" + self.data("POST", "/game", private=private)["uuid"]

    def games(self):
        return self.data("GET", "/game/index", page_size=20000, page_num=1)["games"]


class Game:
    """One side of a game. It learns where the cards are only from the moves that it hears."""

    def __init__(self, client, path, side, rng):
        self.client, self.path, self.side, self.rng = client, path, side, rng
        self.deck, self.hands, self.pile = set(PACK), [set(), set()], []
        self.last, self.record, self.kinds = "", None, set()

    def step(self):
        """Poll once, and move if it is our turn."""
        reply = self.client.call("GET", f"{self.path}/last")
        if reply["code"] == 400:
            assert reply["data"] == {"err_msg": "对局已结束"}
            self.record = self.client.data("GET", self.path)
            self.follow(self.record["last"])
            return
        self.hear(reply["data"])
        if reply["data"]["your_turn"]:
            hand, move = sorted(self.hands[self.side]), {"type": 0}
            if hand and self.rng.random() < 0.4:
                matching = [card for card in hand if self.pile and card[0] == self.pile[-1][0]]
                cards = matching if matching and self.rng.random() < 0.5 else hand
                move = {"type": 1, "card": self.rng.choice(cards)}
            made = self.client.data("PUT", self.path, **move)
            assert made["last_code"].startswith(
                f"{self.side} {move['type']} {move.get('card', '')}"
            )
            self.hear(made)

    def hear(self, news):
        if message := self.follow(news["last_code"]):
            assert news["last_msg"] == message

    def follow(self, code):
        """Move the cards, and say what the server should call this move."""
        if code == self.last:
            return None
        self.last = code
        side, kind, card = code.split(" ")
        hand = self.hands[int(side)]
        (self.deck if kind == "0" else hand).remove(card)
        takes = bool(self.pile) and self.pile[-1][0] == card[0]
        self.pile.append(card)
        self.kinds.add((kind, takes))
        deed = "从<牌库>翻开了一张" if kind == "0" else "从<手牌>打出了一张"
        message = f"{int(side) + 1}P {deed} {card}"
        if takes:
            hand.update(self.pile)
            self.pile = []
            message += " 并拿走了<放置区>的卡牌"
        return message

    def check_record(self):
        def cards(key):
            return self.record[key].split(",") if self.record[key] else []

        assert sorted(cards("host_hand")) == sorted(self.hands[0])
        assert sorted(cards("client_hand")) == sorted(self.hands[1])
        assert sorted(cards("card_group")) == sorted(self.deck)
        assert cards("card_placement") == self.pile
        assert self.record["top"] == (self.pile[-1] if self.pile else "nil")
        assert self.record["uuid"] == self.path.removeprefix("/game/")
        assert (self.record["finished"], self.record["DeletedAt"]) == (True, None)
        if not self.deck:
            host, guest = map(len, self.hands)
            assert self.record["winner"] == (-1 if host == guest else int(guest < host))
