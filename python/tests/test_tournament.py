import pytest
import upstar


def test_a_finished_tournament_is_read_back_and_not_played_again(tmp_path):
    players = ["Ann=min-max", "random", "hybrid:max-min"]
    first = upstar.tournament(players, records=tmp_path, csv=tmp_path / "marks.csv", time=60)
    assert sum(row.points for row in first.standings) == 6
    assert upstar.tournament(players, records=tmp_path, time=60) == first
    assert "Ann" in (tmp_path / "marks.csv").read_text()
    with pytest.raises(upstar.InputError, match="another tournament"):
        upstar.tournament(players[:2], records=tmp_path)


def test_focus_players_can_meet():
    result = upstar.tournament(["random", "tuned:2"], game="focus", seed=1)
    assert result.standings[0].name == "tuned:2"
