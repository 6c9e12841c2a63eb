"""Finds the header of a list of teams, and what each column holds."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from tournament.files.lists.cells import EMAIL, whole_number
from tournament.files.lists.headings import NUMBER, TEAM, Heading, is_other_heading, team_heading, words
from tournament.files.lists.layout import HEADER_DEPTH, Layout, Role, choose_page, padded, with_row_above
from tournament.files.lists.players import split_players
from tournament.files.lists.result_columns import is_result_header
from tournament.files.lists.sheet import Page, Row, Sheet, at_row, shown

_PAGE_NAMES = TEAM | {"anmeldung", "anmeldungen", "teilnehmer", "teilnehmende", "teamliste", "registrations"}
_NO_NAME = re.compile(r"[-+0-9 .,:/()'T]+|x|ja|nein|yes|no|true|false|wahr|falsch", re.IGNORECASE)


def team_layout(sheet: Sheet, page: int | None = None) -> Layout:
    """How the list is understood, on the given page or on the one that holds the teams."""
    if page is not None:
        return replace(_layout(sheet.pages[page]), page=page)
    layouts = [_layout(each) for each in sheet.pages]
    return choose_page(sheet, layouts, _PAGE_NAMES, _fit)


def _fit(layout: Layout) -> int:
    """A page with a header goes before one without, and one with players before one with names only."""
    used = set(layout.roles) - {Role.IGNORED}
    return 0 if layout.doubts else 1 if layout.header is None else 2 if used == {Role.TEAM} else 3


def _layout(page: Page) -> Layout:
    top = page.rows[:HEADER_DEPTH]
    if games := next((row for row in top if is_result_header(row.cells)), None):
        return _unclear(page, games, _("This is a list of results, not of teams. Import it as results."))
    merits = [_merit(page, index) for index in range(len(top))]
    if not any(merits):
        return _without_header(page)
    index = merits.index(max(merits))
    # In a header of two rows, the upper one may know more words.
    if index + 1 < len(top) and merits[index + 1] > 1 and _two_rows(page, index + 1):
        index += 1
    header, rows = page.rows[index], page.rows[index + 1 :]
    headings = _two_rows(page, index) or header.cells
    roles = padded(_roles(headings, rows), page)
    if set(roles) == {Role.IGNORED}:
        return _unclear(page, header, no_names())
    if len(header.filled) == 1 and sum(len(row.filled) == 1 for row in page.rows[:index]) > 3:
        problem = _("“%(name)s” may be a heading or a team. Put the heading “Team” in the first row.")
        return _unclear(page, header, problem % {"name": shown(header.filled[0])})
    return Layout(header.number, roles)


def no_names() -> str:
    return _("No column holds teams or players. Use the headings “Team”, “Player 1” and “Player 2”.")


def _unclear(page: Page, row: Row, problem: str) -> Layout:
    return Layout(row.number, padded((), page), doubts=(at_row(row.number, problem),))


def _merit(page: Page, index: int) -> int:
    """How much a row looks like the header."""
    row = page.rows[index]
    headings = [heading for heading in map(team_heading, row.filled) if heading]
    sure, others = sum(heading.sure for heading in headings), sum(map(is_other_heading, row.filled))
    if len(row.filled) == 1:
        below = page.rows[index + 1 : index + 20]
        is_title = 2 * sum(len(_names(each)) > 1 for each in below) > len(below)
        return 0 if is_title else sure
    if sure + others == 1 and index and len(page.rows[index - 1].filled) >= len(row.filled) and index > 2:
        return 0
    if not sure and not (others and len(headings) + others > 1) and not (others and index == 0):
        return 0
    # "Teams: 12" in a title block is no header.
    return 0 if any(whole_number(cell) is not None for cell in row.filled) and sure < 2 else 1 + sure + others


def _names(row: Row) -> list[str]:
    return [cell for cell in row.filled if not _NO_NAME.fullmatch(cell) and not EMAIL.fullmatch(cell)]


def _two_rows(page: Page, index: int) -> list[str] | None:
    headings = with_row_above(page, index)
    if headings is None:
        return None
    above, own = ([h for h in map(team_heading, page.rows[i].filled) if h and h.sure] for i in (index - 1, index))
    return headings if any(h.player for h in above) and not any(h.player for h in own) else None


def _roles(cells: Sequence[str], rows: Sequence[Row]) -> list[Role]:
    found = {column: heading for column, cell in enumerate(cells) if (heading := team_heading(cell))}
    values = {column: [row.cell(column) for row in rows if row.cell(column)] for column in found}
    # A form exports a question that nobody answered, often under the same heading as one that all did.
    found = {c: h for c, h in found.items() if values[c] or not rows or (h.player and h.sure)} or found
    teams = _team_columns(found, values)
    people = {c: h for c, h in found.items() if h.part != "team" and (h.sure or (h.player and _has_names(values[c])))}
    numbered = teams and all(whole_number(value) is not None for column in teams for value in values[column])
    if (column := _name_of_team(people, values, teams, bool(numbered))) is not None:
        teams = [column]
        del people[column]
    roles = [Role.IGNORED] * len(cells)
    for column, role in _player_roles(people).items():
        roles[column] = role
    for column in teams or _team_numbers(cells, rows, roles):
        roles[column] = Role.TEAM
    return roles


def _has_names(values: list[str]) -> bool:
    return any(not _NO_NAME.fullmatch(value) and not EMAIL.fullmatch(value) for value in values)


def _team_columns(found: dict[int, Heading], values: dict[int, list[str]]) -> list[int]:
    """ "Teamname" goes before "Team", and that before "Gruppe". Equals are all kept, to be refused."""
    merits = {column: (heading.sure, heading.weight) for column, heading in found.items() if heading.part == "team"}
    best = [column for column, merit in merits.items() if merit == max(merits.values())]
    # A group of more than a few rows is a pool.
    return [c for c in best if found[c].weight or max(Counter(values[c]).values(), default=0) <= 2]


def _name_of_team(
    people: dict[int, Heading], values: dict[int, list[str]], teams: list[int], numbered: bool
) -> int | None:
    """The column headed just "Name", if it is the team's name rather than a person's."""
    bare = [column for column, heading in people.items() if heading == Heading("name")]
    others = [heading for column, heading in people.items() if column not in bare]
    if len(bare) != 1 or any(heading.part == "first" and heading.player is None for heading in others):
        return None
    if teams and not (numbered and len(set(values[teams[0]])) == len(values[teams[0]])):
        return None
    only_partner = others and all(heading.player not in (None, 1) for heading in others)
    return None if only_partner else bare[0]


def _team_numbers(cells: Sequence[str], rows: Sequence[Row], roles: list[Role]) -> list[int]:
    """With one person a row and no team names, "Team-Nr." says who plays together."""
    if Role.PLAYER_2 in roles or Role.FIRST_2 in roles:
        return []
    headed = [c for c, cell in enumerate(cells) if (found := set(words(cell))) & TEAM and found & NUMBER]
    return [c for c in headed if len({row.cell(c) for row in rows}) < len(rows)]


def _player_roles(people: dict[int, Heading]) -> dict[int, Role]:
    sure = {(heading.part, heading.player) for heading in people.values() if heading.sure}
    taken = {player for _part, player in sure}
    people = {c: h for c, h in people.items() if h.sure or h.player not in taken}
    if any(heading.player == 1 and heading.weight == 2 for heading in people.values()):
        # Beside "Spieler 1", a plain "Name" or "Captain" is whoever filled in the form.
        people = {c: h for c, h in people.items() if h != Heading("name") and h != Heading("player", 1)}
    if [(heading.part, heading.player) for heading in people.values()] in ([("player", None)], [("name", None)]):
        return dict.fromkeys(people, Role.PLAYERS)
    with_first = {heading.player for heading in people.values() if heading.part == "first"}
    with_last = {heading.player for heading in people.values() if heading.part == "last"}
    parts = {
        column: ("last" if heading.player in with_first - with_last else "player")
        if heading.part == "name"
        else heading.part
        for column, heading in people.items()
    }
    has_first_player = any(heading.player == 1 for heading in people.values())
    has_second_player = any(heading.player == 2 for heading in people.values())
    seen: Counter[str] = Counter()
    roles = {}
    for column, heading in people.items():
        player = heading.player
        if player is None:
            if has_first_player and has_second_player:
                continue
            seen[parts[column]] += 1
            player = seen[parts[column]] + has_first_player
        roles[column] = Role(f"{parts[column]}_{player if player in (1, 2) else 'more'}")
    return roles


def _without_header(page: Page) -> Layout:
    """Only the orders that leave no choice: a name, a name and two players, or a name and a cell with both."""
    title = _title(page)
    rows = page.below(title)
    filled = [column for column in range(page.width) if any(row.cell(column) for row in rows)]
    columns = [column for column in filled if _has_names([row.cell(column) for row in rows if row.cell(column)])]
    columns = columns or filled[:1]
    order = [Role.TEAM, Role.PLAYER_1, Role.PLAYER_2]
    clear = len(columns) == 1 or (len(columns) == 3 and _mostly([bool(row.cell(columns[2])) for row in rows]))
    if len(columns) == 2 and _mostly([len(split_players(row.cell(columns[1]))) > 1 for row in rows]):
        order, clear = [Role.TEAM, Role.PLAYERS], True
    by_column = dict(zip(columns, order, strict=False))
    layout = Layout(title, tuple(by_column.get(column, Role.IGNORED) for column in range(page.width)))
    if clear:
        return layout
    widest = max(rows, key=lambda row: len(_names(row)))
    problem = _(
        "Without a header it is not clear which cells are teams and which are players. "
        "Add a first row such as “Team, Player 1, Player 2”, or just “Team” above a list of names."
    )
    return replace(layout, doubts=(at_row(widest.number, problem),))


def _mostly(answers: list[bool]) -> bool:
    return 2 * sum(answers) >= len(answers)


def _title(page: Page) -> int | None:
    """The last of the single cells above a table, if a gap or their wording sets them apart."""
    first = next((index for index, row in enumerate(page.rows[:5]) if len(row.filled) > 1), 0)
    if not first:
        return None
    last = page.rows[first - 1]
    apart = page.rows[first].number > last.number + 1
    worded = set(words(last.filled[0])) & (_PAGE_NAMES - {"team"} | {"turnier", "tournament"})
    return last.number if apart or worded else None
