"""Sitting down at the table in a browser."""

from dominosa.games.records import record_text
from dominosa.games.referee import Referee
from tests.web.serving import PHONE

# The pause before an automatic move is for people.
HURRY = """(later => {
  window.setTimeout = (task, ms) => later(task, ms === 900 ? 0 : ms);
})(setTimeout)"""


def sit(visit, match, device=PHONE, **options):
    """Opens a match's record, and closes its rules."""
    page = visit("/_/web/static/icon.svg", device, **options)
    page.context.add_init_script(HURRY)
    link = page.request.post("/_/table/open", data=record_text(match).encode()).json()
    page.goto(f"/table/{link}")
    page.click("#rules .primary")
    return page


def moves_made(page, count):
    page.locator("#story li").nth(count - 1).wait_for()


def played_until(make_match, holds):
    """The first match, by seed, that comes to a referee for which this holds."""
    for seed in range(1000):
        referee = Referee(make_match(seed))
        while not holds(referee) and referee.deal.moves:
            referee.advance() or referee.deal.play(referee.deal.moves[0])
        if holds(referee):
            return referee.match
    raise AssertionError
