from tests.accounts.test_signing_in import signed_in
from tests.uploads.test_uploading import upload


def test_a_guest_who_signs_in_still_owns_their_uploads(site):
    eve = site.guest("Eve")
    list_id = upload(eve, file="marsh.csv").json()["id"]
    (kept,) = signed_in(site, holding=eve).see("/games/arena/sheets/bestiary")["uploads"]
    assert (kept["id"], kept["file"]) == (list_id, "marsh.csv")
