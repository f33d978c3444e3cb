"""Choosing one's own adversaries in the set-up dialog."""

import re

from playwright.sync_api import expect

HEADER = "name,level,points,life,attack,defence\n"


def set_up_arena(page, server):
    page.goto(server)
    page.get_by_role("button", name=re.compile("Set up")).last.click()


def choose(page, content):
    file = {"name": "marsh.csv", "mimeType": "text/csv", "buffer": content}
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a file").click()
    chooser.value.set_files(file)


def test_an_uploaded_list_is_played_remembered_and_removed(page, server, expected_errors):
    expected_errors.append("422")
    set_up_arena(page, server)
    choose(page, f"{HEADER}Imp,1,20,x,2,2".encode())
    expect(page.locator(".sheet-field .refusal")).to_contain_text("marsh.csv: In row 2: life")
    choose(page, f"{HEADER}<b>Imp</b>,1,20,6,2,2".encode())
    page.click("dialog [type=submit]")  # At once: it must wait for the file.
    page.get_by_role("button", name="Fight a random adversary").click()
    foe = page.locator(".arena-corner[data-seat='1']")
    expect(foe.locator(".arena-name")).to_have_text("<b>Imp</b>")
    expect(foe.locator("svg.arena-face")).to_be_visible()

    set_up_arena(page, server)
    expect(page.locator(".sheet-field [role=status]")).to_have_text("marsh.csv")
    assert "Imp" not in page.evaluate("JSON.stringify(localStorage)")
    page.get_by_role("button", name="Remove").click()
    page.click("dialog [type=submit]")
    expect(page.locator(".arena-book summary")).to_have_text("Your book: 0 of 10 met")


def test_an_upload_is_used_again_and_deleted(page, server):
    set_up_arena(page, server)
    choose(page, f"{HEADER}Newt,1,20,6,2,2".encode())
    status = page.locator(".sheet-field [role=status]")
    expect(status).to_contain_text("1 adversary. The names were read as: Newt.")
    page.get_by_role("button", name="Remove").click()
    page.get_by_text("Your uploaded lists").click()
    row = page.get_by_role("group", name="marsh.csv")
    row.get_by_role("button", name="Use").click()
    expect(status).to_have_text("marsh.csv")
    row.get_by_role("button", name="Delete").click()
    page.locator("dialog.question").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("Your uploaded lists")).to_be_hidden()
    expect(status).to_contain_text("these columns")


def test_a_wrongly_guessed_encoding_can_be_changed(page, server, expected_errors):
    expected_errors.append("422")
    set_up_arena(page, server)
    choose(page, f"{HEADER}Łoś Żółty,1,20,6,2,2".encode("cp1250"))
    page.get_by_label("Encoding").select_option("windows-1250")
    page.click("dialog [type=submit]")
    page.get_by_role("button", name="Fight a random adversary").click()
    expect(page.locator(".arena-corner[data-seat='1'] .arena-name")).to_have_text("Łoś Żółty")
