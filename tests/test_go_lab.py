"""The Go lab, through the window."""

import pytest
from driver import Driver

from game.folders import home
from game.runs.go.records import read_record
from game.worlds.go.points import BLACK, EMPTY, PASS, WHITE, name_of, named


@pytest.fixture
def user():
    driver = Driver("go")
    driver.lab = driver.app.lab
    driver.match = driver.lab.play.match
    driver.until(lambda: driver.match.current)
    yield driver
    driver.close()


def click(user, *names):
    for name in names:
        user.until(lambda: user.match.current)
        user.drag(user.lab.play.stage.goban.centre(named(name, user.match.game.size)))
    user.until(lambda: user.match.current)


def two_people(user, size=5):
    user.choose(f"seat/{BLACK}", "person")
    user.choose(f"seat/{WHITE}", "person")
    user.type_into("knob/size/value", str(size))


def test_it_opens_on_two_agents_and_step_walks_one_simulation(user):
    user.click("pace/0.1")
    user.until(lambda: len(user.match.game.turns) >= 4)
    user.click("pace/4.0")
    user.until(lambda: user.match.analysis)
    user.press(".")
    user.until(lambda: user.match.walked)
    first, pictures = user.match.walked, set()
    for phase in range(4):
        assert (user.match.walked, user.lab.play.stage.walk.phase) == (first, phase)
        user.frames(30)
        pictures.add(user.pixels()[260:1000, 60:500].tobytes())
        user.press(".")
    user.until(lambda: user.match.walked)
    assert len(pictures) == 4
    assert user.match.walked.analysis.simulations == first.analysis.simulations + 1
    assert first.simulation.moves[-2:] == (PASS, PASS)


def test_an_illegal_click_says_why_and_undo_takes_a_capture_back(user):
    two_people(user)
    click(user, "B3", "C4", "B1", "C2", "E5", "D3", "A2", "B4", "E1", "A3", "E4", "B2", "C3")
    assert "no liberty" in user.app.desk.notice.words
    click(user, "B3")
    assert "stone there" in user.app.desk.notice.words
    click(user, "A5", "C3")
    assert user.match.seen.prisoners == (0, 1)
    user.press("u")
    user.until(lambda: user.match.current)
    assert (user.match.seen.prisoners, user.match.seen.colours[named("B3", 5)]) == ((0, 0), BLACK)


def test_counting_marks_the_dead_and_a_click_changes_that(user):
    two_people(user)
    click(user, "C3", "A1", "C2", "E5", "C4")
    for _ in range(2):
        user.click("pass")
        user.until(lambda: user.match.current)
    assert (sorted(map(name_of, user.match.ending.dead)), user.match.game.result) == (["A1", "E5"], "B+17.5")
    click(user, "A1")
    assert user.match.game.result == "W+5.5"
    user.until(lambda: not user.app.documents.busy)
    assert read_record(home() / "last-game.sgf").turns == user.match.game.turns
    user.type_into("knob/komi/value", "0.5")
    user.until(lambda: user.match.game.result == "B+1.5")
    played = user.match.game
    for replace_it in (lambda: user.click("new game"), user.lab.play.exhibit):
        replace_it()
        user.click("notice/action")
        assert (user.match.game, {*user.match.seats.values()}) == (played, {"person"})


def test_the_last_game_comes_back_with_its_players_and_the_one_that_it_replaced_is_offered(user):
    user.click("sit down")
    click(user, "D4")
    user.until(lambda: len(user.match.game.turns) == 2 and not user.app.documents.busy)
    played = user.match.game
    user.click("new game")
    user.choose(f"seat/{WHITE}", "club")
    for entry in (2, 3):
        user.choose("open", entry)
        user.until(lambda: user.match.game.turns == played.turns)
        assert user.match.seats == {BLACK: "person", WHITE: "beginner"}
        user.click("new game")


def test_a_newcomer_can_win_capture_go_with_hints(user):
    user.click("sit down")
    user.click("pace/0.1")
    while not user.match.over:
        user.click("hint")
        user.until(lambda: user.match.analysis and user.match.analysis.simulations > 1500)
        click(user, name_of(user.match.analysis.options[0].move))
        user.until(lambda: user.match.current and (user.match.over or not user.match.agents_turn))
    assert user.match.game.result == "B+"
    user.click("ladder")
    assert user.sees("rung/1")
    assert not user.sees("rung/2")


def test_a_dropped_record_is_rated_and_a_bad_one_leaves_it_alone(user, tmp_path):
    (tmp_path / "good.sgf").write_text("(;SZ[13]HA[2]AB[dd][jj]PB[<b>];W[jd];B[dj];W[gg])")
    (tmp_path / "bad.sgf").write_text("(;SZ[9];B[aa];W[aa])")
    user.drop(tmp_path / "good.sgf")
    user.until(lambda: user.match.game.size == 13 and len(user.match.rates) == 4)
    user.press("left")
    user.until(lambda: user.match.current)
    assert user.match.seen.colours[named("G7", 13)] == EMPTY
    user.drop(tmp_path / "bad.sgf")
    user.until(lambda: user.app.desk.notice and "move 2" in user.app.desk.notice.words)
    assert user.match.game.players[0] == "<b>"
    user.click("rules")
    assert user.sees("primer")


@pytest.mark.parametrize("agent", ["alphazero", "ppo"])
def test_an_earlier_point_of_the_timeline_can_be_played(user, agent):
    user.click("screen/True")
    run = user.lab.learn.run
    user.until(lambda: run.ready)
    user.choose("agent", agent)
    user.until(lambda: not run.starting and len(run.record.checkpoints) > 3)
    user.click("timeline", 0.01)
    user.click("challenge")
    assert user.match.pupil.state is run.record.checkpoints[0].state
    user.click("pace/0.1")
    click(user, "C3")
    user.until(lambda: len(user.match.game.turns) == 2)
