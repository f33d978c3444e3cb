from functools import partial

from tests.classroom.school import School
from tests.tables.clustered.cluster import at_once, eventually, on_two_servers


@on_two_servers
def test_a_list_is_imported_once_and_a_student_is_erased_on_every_server(cluster, bob):
    school = School(cluster.first)
    teacher = school.teacher("Tess")
    path = f"/classes/{school.new_class(teacher)}"
    names = "".join(f"Student {letter}\n" for letter in "ABCDEFGH")
    send = {"content": names, "headers": teacher.headers}
    replies = at_once(
        *(partial(x.client.post, f"/api{path}/list", **send) for x in cluster.servers)
    )
    assert [reply.status_code for reply in replies] == [204, 204]
    students = teacher.see(f"{path}/students")["students"]
    assert len(students) == 8

    (slip,) = teacher.post(f"{path}/slips", students=[students[0]["id"]]).json()["slips"]
    guest = cluster.last.guest("Gus")
    guest.post(f"/join-codes/{teacher.post(f'{path}/join-code').json()['join_code']}")
    table = bob.open(friend=guest)
    assert guest.post("/sessions/slip", code=slip["code"]).is_success
    assert len(teacher.see(f"{path}/students")["students"]) == 8
    assert teacher.get(f"{path}/students/{slip['id']}/export").is_success
    assert teacher.post(f"{path}/students/{slip['id']}/erasure", whole=True).is_success
    eventually(lambda: bob.see(table)["players"][1]["name"] == "Former student")
