from tests.accounts.test_signing_in import signed_in
from tests.server.test_rosters import upload


def test_a_guest_who_signs_in_still_owns_their_uploads(club):
    eve = club.guest("Eve")
    list_id = upload(eve, file="marsh.csv").json()["id"]
    (kept,) = signed_in(club, with_match=eve).see("/games/arena/sheets/bestiary")["uploads"]
    assert (kept["id"], kept["file"]) == (list_id, "marsh.csv")
