"""A plan is plain data."""

from stammtisch.games import all_games
from support import output_of

WITHOUT_CAD = """
import pickle, sys
sys.modules.update(cadquery=None, OCP=None)
from stammtisch.games import all_games
from stammtisch.pipeline.request import request_for

for game in all_games():
    first, second = (request_for(game, {"label": "Uwe", "cups": 1}).plan for _ in range(2))
    assert len({*first.parts, *pickle.loads(pickle.dumps(second)).parts}) == len(first.parts)
    print(game)
"""


def test_every_game_plans_without_cad_and_names_the_same_parts_each_time(tmp_path):
    assert output_of(WITHOUT_CAD, tmp_path) == list(all_games())
