"""Positions in which figures meet: crowded around the starts, with goals that are nearly full."""

from hypothesis import strategies as st

from engine import Rules
from tests.engine import oracle


def crowded_state(rng):
    centre = rng.choice([0, 16, 32, 48])
    state, taken = set(), set()
    for seat in rng.sample(range(4), 4):
        in_goal = rng.choice([0, 0, 1, 2, 3, 3, 4])
        goal = range(5 - in_goal, 5) if rng.random() < 0.6 else rng.sample(range(1, 5), in_goal)
        state |= {(seat, f"g{number}", False) for number in goal}
        for _ in range(4 - in_goal):
            near = rng.choice([centre, 16 * seat])
            field = rng.choice([16 * seat, rng.randrange(64), *[(near + rng.randint(-7, 4)) % 64] * 4])
            if field not in taken and rng.random() < 0.85:
                taken.add(field)
                state.add((seat, field, field == 16 * seat and rng.random() < 0.6))
    return crowded_state(rng) if oracle.won(state) else frozenset(state)


states = st.randoms(use_true_random=True).map(crowded_state)
seats = st.integers(0, 3)
house_rules = st.builds(Rules, st.booleans(), st.booleans(), st.just(30))
