import pytest

from tests.web.serving import NARROW, check_accessible


@pytest.mark.parametrize(
    ("accepted", "code"), [("de-AT,en;q=0.8", "de"), ("it, PL;q=0.5", "pl"), ("*", "en")]
)
def test_it_speaks_the_browser_s_language(client, accepted, code):
    assert f'<html lang="{code}">' in client.get("/", headers={"Accept-Language": accepted}).text


def test_the_switch_overrules_the_browser_and_is_remembered(visit):
    page = visit("/", NARROW, locale="fr")
    with page.expect_navigation():
        page.get_by_label("Langue").select_option("de")
    page.goto("/")
    assert page.get_by_role("navigation", name="Bereiche").get_by_text("Lösen").is_visible()
    check_accessible(page)


def test_an_unknown_address_gets_a_page_or_json(client):
    assert client.get("/nothing").json()["error"] == "There is nothing at this address."
    answer = client.get("/nothing", headers={"Accept": "text/html"})
    assert (answer.status_code, "Back to the start" in answer.text) == (404, True)
