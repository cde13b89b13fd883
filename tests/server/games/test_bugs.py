"""A game's bug stays its own: it is named once, by file and line, and the room plays on."""

import pytest

from pentapad.server.games.game import Event, Refused
from pentapad.server.rooms.party.podium import PODIUM_MS
from tests.rigs.own_games import line_of, place_of, stage_for, write_game
from tests.server.rooms.stage import Stage


def faults_shown(stage):
    """As a TV that was there from the first moment would have them."""
    greeted = [data for name, data in stage.room.publisher.greeting() if name == "GAME_FAULT"]
    return stage.tv.all("GAME_FAULT") or greeted


def assert_named_once(stage, folder, caplog, words, text="# here"):
    [record] = caplog.records
    assert record.getMessage().startswith(f"A bug in Mine: {place_of(folder, text)}: ")
    assert words in record.getMessage()
    assert not record.exc_info
    [fault] = [fault for fault in faults_shown(stage) if not fault["offBallot"]]
    assert (fault["game"], fault["file"], fault["line"]) == ("mine", "game.py", line_of(folder, text))
    assert words in fault["message"]
    assert str(folder) not in str(fault)


def method(head, *body):
    return "\n    ".join([f"def {head}:", *body])


def answering(head, answer):
    return f"def {head}:  # here\n    return {answer}"


def on_press(*body):
    return method("press(self, player, buttons)", *body)


VIEW, STATUS, EVENTS = "view(self, viewer)", "status(self, player)", "take_events(self)"
MISTAKES = {
    "raises in __init__": (method("__init__(self, setup)", "1 / 0  # here"), "ZeroDivisionError"),
    "raises in join": (method("join(self, player, saved)", "self.nope  # here"), "'nope'"),
    "raises in leave": (method("leave(self, player)", "return {}[player]  # here"), "KeyError"),
    "raises in advance": (method("advance(self, ms)", "[][0]  # here"), "IndexError"),
    "raises in a library": (on_press("self.setup.rng.choice([])  # here"), "IndexError"),
    "raises in made code": (on_press("eval('1 +')  # here"), "SyntaxError"),
    "calls itself": (on_press("self.press(player, buttons)  # here"), "RecursionError"),
    "exits": (on_press("raise SystemExit  # here"), "ROUND_OVER"),
    "refuses a press": (on_press("raise Refused('no', 'No.')  # here"), "No."),
    "refuses without words": (method("join(self, player, saved)", "raise Refused('no', {1})  # here"), "Refused"),
    "moves the cursor": (on_press("raise ValueError('a\\x1b[2J\\nb')  # here"), "a?[2J b"),
    "lacks an argument": (answering("join(self, player)", "None"), "def join(self, player, saved)"),
    "lacks self": (answering("terrain()", "{}"), "def terrain(self)"),
    "is async": (f"async {answering('advance(self, ms)', 'None')}", "def advance(self, ms)"),
    "has a bad command": (answering("command(self, message)", "None"), "def command(self, player, message)"),
    "a set in a view": (answering(VIEW, "{'a': [{'b': {1}}]}"), "view()['a'][0]['b'] is a set"),
    "an object in a view": (answering(VIEW, "{'me': self}"), "view()['me'] is a Game"),
    "a tuple as a key": (answering(VIEW, "{'floor': {(1, 2): 3}}"), "view()['floor'] has the key (1, 2)"),
    "a view within itself": (answering(VIEW, "(view := {}).setdefault('again', view)"), "cannot be sent"),
    "no view": (answering(VIEW, "None"), "view() returned None"),
    "a huge view": (answering(VIEW, "{'trail': [0] * 300_000}"), "over 500 kB"),
    "a list as terrain": (answering("terrain(self)", "[]"), "terrain() returned a list"),
    "a number as status": (answering(STATUS, "3"), "status() returned an int"),
    "text as a score": (answering(STATUS, "Status('3')"), "The score in status() cannot be '3'"),
    "NaN as a score": (answering(STATUS, "Status(float('nan'))"), "cannot be nan"),
    "an endless score": (answering(STATUS, "Status(10**30)"), "The score in status()"),
    "a bad position": (answering(STATUS, "Status(0, position=3)"), "two numbers"),
    "an event named ROUND": (on_press("self.events.append(Event('ROUND', {}))  # here"), "called 'ROUND'"),
    "an event without a dict": (on_press("self.events.append(Event('BOOM', 3))  # here"), "must be a dict"),
    "a set in an event": (answering(EVENTS, "[Event('BOOM', {'who': {1}})]"), "BOOM's data['who'] is a set"),
    "no events": (answering(EVENTS, "None"), "take_events() returned None"),
    "text as an event": (answering(EVENTS, "['BOOM']"), "not an Event"),
    "an event to a number": (answering(EVENTS, "[Event('BOOM', {}, to=1)]"), "players' ids"),
    "events never cleared": (answering(EVENTS, "[Event('BOOM', {})]"), "the same events twice"),
}


@pytest.mark.parametrize("rules", ["classic", "party"])
@pytest.mark.parametrize(("methods", "words"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_named_once_and_another_game_still_plays(folder, caplog, methods, words, rules):
    stage = stage_for("--game", write_game(folder, methods), rules=rules)
    ann = stage.join("Ann")
    for _ in range(3):
        stage.tap(ann, "fire")
        stage.run(600)
        stage.room.leave_game(ann)
    assert_named_once(stage, folder, caplog, words)

    stage.host(game="tanks")
    stage.tap(ann, "up")
    stage.run(100)
    assert stage.tank("Ann")
    assert len(caplog.records) == 1


def test_a_missing_method_is_named_at_its_class(folder, caplog):
    stage = stage_for(
        "--game", write_game(folder, more="class Empty:\n    def __init__(self, _): ...", kind="new_game=Empty")
    )
    assert "no method join(). It needs: def join(self, player, saved)" in caplog.text
    assert place_of(folder, "def __init__(self, _)") in caplog.text
    assert faults_shown(stage)


def test_a_bug_in_a_second_module_is_named_there(folder, caplog):
    write_game(folder, on_press("physics.fall()"), more="from . import physics")
    (folder / "physics.py").write_text("def fall():\n    return 1 / 0  # here\n")
    stage = stage_for("--game", folder)
    stage.tap(stage.join("Ann"), "fire")
    assert place_of(folder, file="physics.py") in caplog.text
    assert "return 1 / 0" in caplog.text


def test_after_one_bug_the_game_starts_again_with_everyone_in_it(folder):
    stage = stage_for("--game", write_game(folder, on_press("assert not buttons.up", "super().press(player, buttons)")))
    ann, bob = stage.join("Ann"), stage.join("Bob")
    stage.tap(ann, "fire")
    stage.tap(bob, "up")
    stage.run(1100)
    stage.tap(bob, "fire")
    stage.run(100)
    assert stage.tv.state["taps"] == {ann.id: 0, bob.id: 1}


BOT_MISTAKES = {
    "raises in __init__": (method("__init__(self, player, skill, rng)", "1 / 0  # here"), "ZeroDivisionError"),
    "raises in decide": (method("decide(self, terrain, view, now_ms)", "view['nope']  # here"), "KeyError"),
    "decides None": (answering("decide(self, terrain, view, now_ms)", "None"), "decide() returned None"),
    "decides a word": (answering("decide(self, terrain, view, now_ms)", "'up'"), "decide() returned a str"),
    "lacks an argument": (answering("decide(self, view)", "RELEASED"), "def decide(self, terrain, view, now_ms)"),
}


@pytest.mark.parametrize(("bot", "words"), BOT_MISTAKES.values(), ids=BOT_MISTAKES)
def test_people_play_on_without_a_broken_bot_and_tanks_has_its_own(folder, caplog, bot, words):
    stage = stage_for("--game", write_game(folder, bot=bot), bots=4)
    ann = stage.join("Ann")
    stage.tap(ann, "fire")
    stage.run(10_000)
    assert stage.tv.state["taps"] == {ann.id: 1}
    assert max(len(roster["players"]) for roster in stage.tv.all("ROSTER")) <= 4
    assert_named_once(stage, folder, caplog, words)

    stage.host(game="tanks")
    stage.run(3000)
    assert len(stage.tv.state["scoreboard"]) == 4
    assert any(tank["isMoving"] for state in stage.tv.all("STATE") for tank in state["tanks"])


def test_a_new_bot_that_forgets_to_return_it_is_named(folder, caplog):
    write_game(folder, more=method("make(player, skill, rng)", "Bot(player, skill, rng)"), kind="new_bot=make")
    stage = stage_for("--game", folder, bots=4)
    stage.run(1000)
    assert_named_once(stage, folder, caplog, "Return the bot", "def make")


def test_a_game_with_no_bot_is_played_without_those_of_the_last(folder, caplog):
    stage = stage_for("--game", write_game(folder), bots=4)
    ann = stage.join("Ann")
    stage.host(game="tanks")
    stage.run(500)
    assert len(stage.room.seats) == 4
    stage.host(game="mine")
    stage.run(500)
    assert stage.tv.state["taps"] == {ann.id: 0}
    assert not caplog.records


def finish_round(stage, seat):
    stage.play_for(stage.room.settings.round_seconds * 1000 + 1000, seat)
    return stage.tv.last("ROUND")


def test_a_game_that_keeps_failing_gives_way_and_leaves_the_ballot(folder, caplog):
    stage = stage_for(
        "--game", write_game(folder, method("advance(self, ms)", "1 / 0  # here")), rules="party", voting=True
    )
    stage.run(5000)
    assert stage.tv.last("GAME")["name"] == "tanks"
    assert [fault["offBallot"] for fault in stage.tv.all("GAME_FAULT")] == [False, True]
    assert "mine" not in [choice["game"] for choice in finish_round(stage, stage.join("Ann"))["ballot"]]
    assert_named_once(stage, folder, caplog, "ZeroDivisionError")


def test_a_bug_now_and_then_keeps_a_game_on_the_ballot(folder):
    stage = stage_for("--game", write_game(folder, on_press("assert not buttons.left")), rules="party", voting=True)
    ann = stage.join("Ann")
    for _ in range(3):
        stage.tap(ann, "left")
        stage.run(2000)
        stage.host(paused=True)
        stage.clock.time += 600_000
        stage.host(paused=False)
    assert finish_round(stage, ann)["ballot"][0]["game"] == "mine"


@pytest.mark.parametrize("capacity", ["None", "lambda terrain: len(terrain['dots'])"])
def test_rounds_end_with_maps_that_have_no_width_and_that_the_game_eats(folder, caplog, capacity):
    maps = "maps={'one': {'dots': [1, 2]}, 'two': {'dots': [3, 4]}}"
    eats = method("__init__(self, setup)", "super().__init__(setup)", "del setup.map['dots']")
    stage = stage_for("--game", write_game(folder, eats, kind=f"{maps}, capacity={capacity}"), rules="party")
    ann = stage.join("Ann")
    for following in ("two", "one"):
        assert finish_round(stage, ann)["podium"][0]["name"] == "Ann"
        stage.run(PODIUM_MS)
        assert stage.tv.last("GAME")["map"] == following
    assert not caplog.records


def test_a_game_may_refuse_everyone(folder, caplog):
    closed = method("join(self, player, saved)", "raise Refused('no_spawn', 'The pitch is shut.')")
    stage = stage_for("--game", write_game(folder, closed, bot=""), rules="party", bots=4)
    with pytest.raises(Refused, match="The pitch is shut"):
        stage.join("Ann")
    stage.run(5000)
    assert (len(stage.room.seats), stage.tv.state["taps"], caplog.records) == (0, {}, [])


def test_an_event_shows_its_data_as_it_was_handed_over(folder, caplog):
    methods = method(
        "advance(self, ms)",
        "if self.now:",
        "    self.data['who'] = {'no longer JSON'}",
        "else:",
        "    self.now, self.data = 1, {'who': 'Ann'}",
        "    self.events.append(Event('BOOM', self.data))",
    )
    stage = stage_for("--game", write_game(folder, methods))
    for _ in range(2):
        stage.clock.time += 1
        stage.room.catch_up()
    stage.run(100)
    assert (stage.tv.all("BOOM"), caplog.records) == ([{"who": "Ann"}], [])


def test_a_named_list_may_keep_a_row_for_someone_who_has_left(folder, caplog):
    view = answering(VIEW, "{'rows': [{'playerId': player} for player in [*self.taps, 'gone']]}")
    stage = stage_for("--game", write_game(folder, view, kind="named_lists=['rows']"))
    ann = stage.join("Ann")
    stage.run(100)
    assert stage.tv.state["rows"] == [{"playerId": ann.id, "name": "Ann"}, {"playerId": "gone"}]


def test_what_a_game_prints_reaches_the_terminal(folder, capsys):
    stage = stage_for("--game", write_game(folder, on_press("print('fire is', buttons.fire)")))
    stage.tap(stage.join("Ann"), "fire")
    assert capsys.readouterr().out == "fire is True\nfire is False\n"


def test_two_rooms_that_meet_one_bug_tell_the_terminal_once(folder, serve, caplog):
    site = serve("--game", write_game(folder, method("terrain(self)", "1 / 0")))
    code = site.do(site.hub.open_hosted_room, "here", "mine")[0].about["code"]
    screens = [site.screen(), site.socket_io("/renderer", query=f"room={code}")]
    site.wait(100)
    assert [len(screen.all("GAME_FAULT")) for screen in screens] == [1, 1]
    assert caplog.text.count("A bug in") == 1


def test_a_score_for_someone_absent_that_is_no_score_is_the_games_bug():
    stage = Stage(rules="party")
    stage.tap(stage.join("Ann"), "up")
    stage.room.act(lambda game: game.events.append(Event("ABSENT_SCORE", {"player": "x", "score": None})))
    stage.run(100)
    assert "absent_score(player, score)" in stage.tv.last("GAME_FAULT")["message"]
