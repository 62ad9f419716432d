"""Standings by season, and for a spreadsheet."""

import csv
import json

from pbm.engine.game.points import Standing
from pbm.reports.spreadsheet import standings_csv


def test_seasons_are_kept_apart(world, pbm):
    for id, season in (("one", "Winter 2027"), ("two", "Spring")):
        world.write_game(id=id, extra=f'season = "{season}"')
    world.run()
    for id, points in (("one", 3), ("two", 1)):
        world.context.store.people.score(id, "curse", 1, "Ada", points)

    def points(*options):
        return [row["points"] for row in json.loads(pbm("league", "--json", *options).out)]

    assert (points(), points("--season", "winter 2027"), points("--season", "x")) == ([4], [3], [])
    assert "Spring, Winter 2027" in pbm("league", "--season", "Fall").err
    assert pbm("league", "--csv", "--season", "Spring").out.splitlines()[1] == '"Ada",1,1,1.0'


def test_names_stay_text_in_a_spreadsheet():
    names = ["Zoë; Ann", "=SUM(A1)", "+1", "007", "Mar 3", "TRUE"]
    rows = csv.reader(standings_csv(Standing(name, 1, 1, 1) for name in names).splitlines()[1:])
    assert [row[0] for row in rows] == [names[0], *(f"'{name}" for name in names[1:])]
