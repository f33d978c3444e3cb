"""A class with one of everything that a path can name, and people with each kind of access."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta
from functools import cache, cached_property
from string import ascii_lowercase
from urllib.parse import urlencode

from argon2 import PasswordHasher
from sqlalchemy import update

from facedown import registry
from facedown.accounts.service import digest_of, slip_digest
from facedown.classroom.assignments.schema import assignments
from facedown.classroom.schema import class_teachers, classes, members, teachers
from facedown.coach.puzzles import make_puzzle
from facedown.db.schema import accounts, players, slips, tokens
from facedown.engine.record import Move
from tests.classroom.laddering import store_game
from tests.classroom.uploading import store_graded
from tests.server.site import SHORT_GAMES

# A stranger has no token. A guest is in no class, and a member is a guest who has joined this one.
# The student is the one whom paths name. The outsider teaches another class.
CALLERS = ("stranger", "guest", "member", "student", "classmate", "outsider", "teacher")
PASSWORD = "felt and brass"
SHEET = "name,level,points,life,attack,defence\nSlug,1,5,4,1,1"
GAME = {"game": "pigtail", "options": SHORT_GAMES["pigtail"]}
EVENT = {**GAME, "minutes": 10, "agent": "random"}

_HASH = PasswordHasher(1, memory_cost=8, parallelism=1).hash(PASSWORD)
_ROLES = {
    "guest": (),
    "member": (members,),
    "student": (accounts, members),
    "classmate": (accounts, members),
    "outsider": (accounts, teachers),
    "teacher": (accounts, teachers, class_teachers),
    "colleague": (accounts, teachers, class_teachers),
}


@cache
def proven_position():
    """A record, and the query that names its last position, in which the best move is proven."""
    puzzle = make_puzzle(registry.open_game(GAME["game"], GAME["options"]), 1)
    step = sum(isinstance(entry, Move) for entry in puzzle.record.entries)
    return puzzle.text(), {"step": step, "seat": puzzle.seat}


class Scene:
    """People and classes go straight into the database. The rest is made on first use.

    An attribute that is named like a path's parameter is a real value for it.
    """

    def __init__(self, engine, client, number, now):
        """Scenes on one server need different numbers, below 10,000."""
        self._client, self._number, self._now = client, number, now
        self.class_id, self.other_class = f"class-{number}", f"other-{number}"
        self.player_id, self.teacher_id = self.id_of("student"), self.id_of("colleague")
        self.code = f"JOIN-{number:04}"
        self.slip = "slip" + "".join(ascii_lowercase[int(digit)] for digit in str(number))
        self.name, self.option, self.language = "pigtail", "bestiary", "py"
        self.day, self.number = "2027-01-15", 1
        self._engine = engine.execution_options(writing=True)
        with engine.begin() as connection:
            for table, rows in self._rows().items():
                common = {"created": now} if "created" in table.c else {}
                connection.execute(table.insert().values(common), rows)

    def _rows(self):
        rows = defaultdict(list)
        for class_id, code in ((self.class_id, self.code), (self.other_class, None)):
            settings = {"name": "Automata", "time_zone": "UTC", "archived": False}
            rows[classes].append({"id": class_id, "join_code": code, **settings})
        for who, tables in _ROLES.items():
            player_id = self.id_of(who)
            rows[players].append({"id": player_id, "name": who})
            facts = {
                "player_id": player_id,
                "class_id": self.class_id,
                "digest": digest_of(self.token_of(who)),
                "student_id": player_id,
                "password": _HASH,
                "nickname": f"Nick {who}",
            }
            for table in (tokens, *tables):
                rows[table].append({key: x for key, x in facts.items() if key in table.c})
        outsider = {"class_id": self.other_class, "player_id": self.id_of("outsider")}
        rows[class_teachers].append(outsider)
        rows[slips].append({"player_id": self.player_id, "digest": slip_digest(self.slip)})
        return rows

    def id_of(self, who):
        """The player's id, which is also the account's."""
        return f"{who}-{self._number}"

    def token_of(self, who):
        return f"token-of-{self.id_of(who)}"

    def headers_of(self, who):
        return {} if who == "stranger" else {"Authorization": f"Bearer {self.token_of(who)}"}

    def request(self, who, method, path, body=None):
        content = {{str: "content", list: "files"}.get(type(body), "json"): body}
        return self._client.request(method, path, headers=self.headers_of(who), **content)

    def post(self, who, path, body=None):
        reply = self.request(who, "POST", f"/api{path}", body)
        assert reply.is_success, reply.text
        return reply.json()

    @cached_property
    def id(self):
        """The student's running game against the computer. It is private."""
        return self._open(opponent="random", private=True)

    @cached_property
    def table_id(self):
        """The same, finished."""
        table_id = self._open(opponent="random", private=True)
        self.post("student", f"/tables/{table_id}/moves", {"move": "draw", "turn": 0})
        self.post("student", f"/tables/{table_id}/moves", {"move": "resign", "turn": 1})
        return table_id

    @cached_property
    def public_id(self):
        """The student's running game against the classmate, which anybody may watch."""
        table_id = self._open(hints=True)
        self.post("classmate", f"/tables/{table_id}/join")
        return table_id

    @cached_property
    def waiting_id(self):
        """The student's table with a free seat."""
        return self._open()

    @cached_property
    def editing_id(self):
        """The student's private table, at which they have a fleet to place."""
        game = {"game": "seabattle", "options": SHORT_GAMES["seabattle"]}
        return self._open(**game, opponent="random", private=True)

    @cached_property
    def sheet_id(self):
        return self.post("student", "/games/arena/sheets/bestiary", SHEET)["id"]

    @cached_property
    def assignment(self):
        deadline = datetime.fromtimestamp(self._now, UTC) + timedelta(days=7)
        task = {"kind": "beat", "opponent": "random"}
        return {**GAME, "title": "Win", "task": task, "deadline": f"{deadline:%Y-%m-%dT%H:%M}"}

    @cached_property
    def assignment_id(self):
        return self.post("teacher", f"/classes/{self.class_id}/assignments", self.assignment)["id"]

    @cached_property
    def homework_id(self):
        body = self.assignment | {"task": {"kind": "bot", "games": 2}}
        return self.post("teacher", f"/classes/{self.class_id}/assignments", body)["id"]

    @cached_property
    def version_id(self):
        """The student's bot, with all its jobs done. The deadline goes by, so no ladder plays."""
        over = update(assignments).filter_by(id=self.homework_id).values(deadline=0)
        with self._engine.begin() as connection:
            connection.execute(over)
        return store_graded(self._engine, self.homework_id, self.player_id, self._now)

    @cached_property
    def ladder_game_id(self):
        return store_game(self._engine, self.homework_id, self.version_id, self._now)

    @cached_property
    def event_id(self):
        return self.post("teacher", f"/classes/{self.class_id}/events", EVENT)["id"]

    @property
    def position_terms(self):
        """The query that assigns `proven_position`."""
        return proven_position()[1] | {"title": "Find", "deadline": self.assignment["deadline"]}

    @cached_property
    def set_id(self):
        return self._post_position("assignment")

    @cached_property
    def vote_id(self):
        return self._post_position("vote")

    def _post_position(self, action):
        path = f"/classes/{self.class_id}/positions/{action}?{urlencode(self.position_terms)}"
        return self.post("teacher", path, proven_position()[0])["id"]

    def new_secret(self):
        """An invitation to teach the class."""
        link = self.post("teacher", f"/classes/{self.class_id}/invitations")["url"]
        return link.partition("#")[2]

    def _open(self, **body):
        return self.post("student", "/tables", GAME | {"seat": 0} | body)["id"]
