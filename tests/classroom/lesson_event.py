"""A class at a live event, on a test server whose clock the test moves."""

from contextlib import ExitStack

from tests.classroom.school import School
from tests.server.site import SHORT_GAMES, play_on


class Lesson:
    def __init__(self, site, names, clock=None):
        """`clock` is what has the `time`, if the site does not."""
        self.site, self.clock, self.school = site, clock or site, School(site)
        self.teacher = self.school.teacher("Tess")
        self.class_id = self.school.new_class(self.teacher)
        self.events = f"/classes/{self.class_id}/events"
        self.students = [self.school.student(name, self.class_id) for name in names]
        self.sockets, self._open = {}, {}

    def __enter__(self):
        self.arrive(*self.students)
        return self

    def __exit__(self, *_):
        self.go(*self._open)

    def arrive(self, *people):
        for person in people:
            self._open[person] = stack = ExitStack()
            self.sockets[person] = stack.enter_context(person.socket(self.events))
            assert "event" in self.sockets[person].receive_json()

    def go(self, *people):
        for person in people:
            self._open.pop(person).close()

    def start(self, game="pigtail", **body):
        body = {"game": game, "options": SHORT_GAMES.get(game, {}), "minutes": 10} | body
        reply = self.teacher.post(self.events, **body)
        assert reply.status_code == 200, reply.text
        self.path = f"{self.events}/{reply.json()['id']}"
        return reply.json()

    def wait(self, seconds=0):
        """One round before the time passes, and one after."""
        call, services = self.site.client.portal.call, self.site.services
        call(services.events.runner.tick)
        self.clock.time += seconds
        call(services.tables.tick)
        call(services.events.runner.tick)

    def put(self, person, what, **body):
        return person.site.client.put(f"/api{self.path}/{what}", json=body, headers=person.headers)

    def me(self, student):
        return student.see(self.path)["me"]

    def table(self, student):
        table = self.me(student)["table"]
        return table and f"/tables/{table}"

    def at_table_of(self, student):
        """Its students, by seat."""
        table = self.table(student)
        seated = [x for x in self._open if x is not self.teacher and self.table(x) == table]
        return sorted(seated, key=lambda x: x.see(table)["seat"])

    def play_out(self, student, moves=10_000):
        play_on(self.table(student), *self.at_table_of(student), moves=moves)

    def resign(self, student):
        assert student.move(self.table(student), "resign").status_code == 200

    def projector(self, query=""):
        return self.teacher.see(f"{self.path}/projector{query}")

    def event(self):
        return self.teacher.see(self.path)["event"]
