"""Whole matches between bots, with no room around them."""

from random import Random

from pentapad.buttons import RELEASED
from pentapad.games.flow.bot import FlowBot
from pentapad.games.flow.play import Flow
from pentapad.server.games.game import Setup

DECIDE_MS = 50


def play_match(skills, seed, seconds=180, on_press=lambda player, now, before, after: None, **options):
    """Each start's worth at the end of a party round. A skill of None is someone who does nothing."""
    game = Flow(Setup(Random(seed), party=True, options={"grid": ("hex", "square")[seed % 2], **options}))
    players = [str(number) for number in range(len(skills))]
    for player in players:
        game.join(player, None)
    nations = [game.nation_of(player) for player in players]
    bots = {
        player: FlowBot(player, skill, Random(f"{seed} {player}"))
        for player, skill in zip(players, skills, strict=True)
        if skill
    }
    held, terrain = dict.fromkeys(bots, RELEASED), game.terrain()
    for now in range(0, seconds * 1000, DECIDE_MS):
        for player, bot in bots.items():
            # A bot that is only waiting looks at nothing, and to make it a view would be most of the work.
            buttons = bot.decide(terrain, game.view(player) if bot.is_due(now) else {}, now)
            if buttons != held[player]:
                on_press(player, now, held[player], buttons)
                game.press(player, buttons)
                held[player] = buttons
        game.advance(DECIDE_MS)
        if game.is_over:
            break
    return [game.board.worth(nation.id) for nation in nations]


def duels_won(skill, other, seeds):
    """Each seed is played once, from either start in turn."""
    sides = [(seed, seed // 2 % 2) for seed in seeds]
    worths = [(play_match([skill, other][:: -1 if side else 1], seed), side) for seed, side in sides]
    return sum(worth[side] > worth[1 - side] for worth, side in worths)


def wins_by_start(nations, seeds, skill="normal"):
    wins = [0.0] * nations
    for seed in seeds:
        worths = play_match([skill] * nations, seed)
        for start, worth in enumerate(worths):
            wins[start] += (worth == max(worths)) / worths.count(max(worths))
    return wins
