from mahjong_dice.sitting.controller import Controller
from mahjong_dice.sitting.records import Playback, open_record
from mahjong_dice.tui.app import TableApp
from mahjong_dice.tui.look import Look
from tests.support.screen import answer, new_app, press, run_async, screen_text


@run_async
async def test_names_are_text_and_the_winner_is_asked_for():
    app = new_app("riichi-club")
    async with app.run_test(size=(120, 40)) as pilot:
        await answer(pilot, "n", "[b]Ann, 阿明, Cy, Di")
        await answer(pilot, "t", "3 4 2 3")
        assert "Cy deals first" in screen_text(app)
        await answer(pilot, "t", "1 1")
        assert "Wareme: South wins and pays double" in screen_text(app)
        await press(pilot, "space", "space")
        assert "Who won?" in screen_text(app)
        await press(pilot, "e")
        assert "Cy deals again" in screen_text(app)
        await press(pilot, "h", "space", "n", "v")
        text = screen_text(app)
        assert "阿明 won" in text
        assert "Di deals" in text
        assert text.count("[b]Ann") == 3


@run_async
async def test_a_match_ends_and_a_new_one_starts():
    app = new_app("two-toss")
    async with app.run_test() as pilot:
        for _ in range(16):
            app.controller.open_hand()
        await press(pilot, "space")
        assert "The match is over" in screen_text(app)
        await press(pilot, "h")
        assert sum(app.controller.sitting.tallies.current.first_dealers) == 2


@run_async
async def test_replay_steps_through_a_record():
    played = new_app("mcr")
    async with played.run_test() as pilot:
        await press(pilot, "h", "1", "h")
        recorder = played.screen.recorder
    recorder.close()
    with open_record(recorder.path) as file:
        playback = Playback(file, recorder.path)
        app = TableApp(Controller(playback.sitting, playback.events()), None, Look(animated=False))
        async with app.run_test() as pilot:
            await press(pilot, "space")
            assert "Drawn:" in screen_text(app)
            await press(pilot, "h", "h", "h", "space")
            assert "The record ends here." in screen_text(app)
    assert app.controller.sitting.state == played.controller.sitting.state
