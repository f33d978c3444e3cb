"""Teachers, students and classes, put straight into a test server's database."""

from functools import partial

from sqlalchemy import insert

from facedown.accounts.models import no_password
from facedown.classroom.schema import class_teachers, classes, members, teachers
from facedown.classroom.teachers import slips
from facedown.db.events import MISSED
from facedown.db.schema import accounts


class School:
    def __init__(self, site):
        self.site = site

    def guest(self, name, class_id=None):
        """A `Guest` that also knows its player's `id`."""
        person = self.site.guest(name)
        holder = partial(self.site.services.players.holder_of, person.token)
        person.id = self.site.client.portal.call(holder).id
        if class_id:
            self._add(members, class_id=class_id, player_id=person.id, nickname=f"Nick {name}")
        return person

    def student(self, name, class_id=None, student_id=None):
        """An account without a password, which would take time to hash."""
        person = self.guest(name, class_id)
        person.student_id = student_id or name.lower()
        account = {"student_id": person.student_id, "password": no_password()}
        self._add(accounts, player_id=person.id, **account)
        self.site.client.portal.call(self.site.services.event_bus.tell, MISSED)
        return person

    def teacher(self, name):
        person = self.student(name)
        self._add(teachers, player_id=person.id)
        return person

    def new_class(self, teacher, name="Automata", time_zone="Europe/Madrid"):
        class_id = f"class-{name}"
        self._add(classes, id=class_id, name=name, time_zone=time_zone, archived=False)
        self._add(class_teachers, class_id=class_id, player_id=teacher.id)
        return class_id

    def slip(self, person):
        """The code on a new slip, or None for someone who may not have one."""
        return self.write(slips.issue, [person.id], self.now()).get(person.id)

    def write(self, work, *arguments):
        transaction = self.site.services.database.transaction
        return self.site.client.portal.call(transaction, lambda tx: work(tx, *arguments))

    def now(self):
        return self.site.services.environment.now()

    def _add(self, table, **values):
        created = {"created": self.now()} if "created" in table.c else {}
        with self.site.engine.begin() as connection:
            connection.execute(insert(table).values(**values, **created))
