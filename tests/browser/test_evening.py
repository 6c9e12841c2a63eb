import csv
from collections import Counter
from random import Random

from playwright.sync_api import expect

from tests.browser.conftest import PHONE

TEAMS = ["Öpfelchüechli", "007", "=1+1", "Đorđević & Yılmaz", *(f"Team {n}" for n in range(1, 10))]
# Keys, and the points that the rule sheet gives for them.
SLIPS = {"8051": (10.5, 5), "4280": (4, 11), "6132": (8, 3.5), "5151b": (5.5, 6.5), "4444": (6, 6)}


def press(page, name):
    """Tabs to a link or button, and presses Enter."""
    target = page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).last
    for _ in range(80):
        if target.evaluate("element => element === document.activeElement"):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {name}")


def test_an_evening_of_thirteen_teams_by_keyboard_alone(visit):
    desk = visit("/", signed_in=True)
    expect(desk.get_by_label("What is your tournament called?")).to_be_focused()
    desk.keyboard.type("Dog & Dine\n")
    desk.wait_for_url("**/desk/teams/")
    expect(desk.get_by_label("Team name")).to_be_focused()
    desk.keyboard.type(TEAMS[0])
    for player in ("Anna", "Beat"):
        desk.keyboard.press("Tab")
        desk.keyboard.type(player)
    desk.keyboard.type("\n" + "".join(f"{name}\n" for name in TEAMS[1:]))
    expect(desk.locator("tbody tr")).to_have_count(13)

    room = visit("/t/dog-dine/", PHONE)
    room.evaluate("window.neverReloaded = true")
    rng, earned = Random(1), Counter()
    press(desk, "Draw round 1")
    for number in range(1, 6):
        expect(desk.get_by_role("button", name=f"Publish round {number}")).to_be_focused()
        earned[desk.locator(".tile .tick").last.inner_text()] += 10
        desk.keyboard.press("Enter")
        desk.wait_for_url("**/desk/results/")
        expect(desk.locator("#table")).to_be_focused()
        for table in rng.sample(range(1, 7), 6):
            keys = rng.choice(list(SLIPS))
            desk.keyboard.type(f"{table}\n{keys[:4]}")
            for side, points in zip("ab", SLIPS[keys], strict=True):
                earned[desk.locator(f"#name-{side}").inner_text()] += points
            if keys[4:]:
                expect(desk.locator("#question")).to_be_visible()
            desk.keyboard.type(keys[4:] + "\n")
            expect(desk.locator("#saved")).to_contain_text(f"Table {table} is saved")
        expect(room.locator("tbody tr .strong").first).to_have_text(f"{max(earned.values()):g}".replace(".5", "½"))
        expect(desk.locator("#next-step")).to_be_focused()
        desk.keyboard.press("Enter")

    desk.wait_for_url("**/desk/")
    press(desk, "To the final ranking")
    desk.wait_for_url("**/ranking/")
    with desk.expect_download() as download:
        press(desk, "Ranking CSV")
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {row["team"].removeprefix("'"): float(row["points"]) for row in rows} == dict(earned)
    assert next(row["player 2"] for row in rows if row["team"] == TEAMS[0]) == "Beat"
    expect(room.get_by_role("heading", level=1)).to_have_text("Final ranking")
    assert room.evaluate("window.neverReloaded")
