from hypothesis import strategies as st

from scoring import PRESETS, Game, GameResult, NoShow, Tally

schemes = st.sampled_from(list(PRESETS.values()))


@st.composite
def tallies(draw, most=8):
    goal = draw(st.integers(0, most))
    nest = draw(st.integers(0, 8 - goal))
    on_track = 8 - goal - nest
    return Tally(goal, nest, draw(st.integers(on_track, on_track * 65)))


@st.composite
def results(draw):
    a = draw(tallies())
    level = Tally(a.goal, a.nest, a.on_track * draw(st.integers(1, 3)))
    b = draw(tallies(most=7) if a.goal == 8 else tallies() | st.just(level))
    return GameResult(a, b)


outcomes = results() | st.builds(NoShow, st.sampled_from(["a", "b", "both"]))


@st.composite
def evenings(draw):
    teams = list(range(draw(st.integers(2, 7))))
    games = []
    for _ in range(draw(st.integers(0, 4))):
        seats = [*draw(st.permutations(teams)), None]
        pairs = zip(seats[::2], seats[1::2], strict=False)
        games += [Game(a, b, None if b is None else draw(st.none() | outcomes)) for a, b in pairs]
    return teams, [game for game in games if game.a is not None]
