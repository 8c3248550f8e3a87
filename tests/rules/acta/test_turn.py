"""Initiative, whose go it is, and upkeep."""

from bot.rules.acta import SYSTEM
from bot.rules.acta.dance import SkinDance
from bot.rules.acta.explosions import Blast
from bot.rules.acta.fire import Fire
from bot.rules.acta.initiative import SetBonus
from bot.rules.core.phases import Done, JumpToPhase


def due(game):
    return [game.game.name_of(party) for party in SYSTEM.due(game.game)]


def buttons(game):
    return {offer.label: offer for offer in SYSTEM.offers(game.game)}


def test_the_winner_is_due_and_chooses_who_moves_first(battle):
    game = battle(strict=True)
    game.do(SetBonus(bonus=3), by=2)
    game.set("Valen", traits="Command +2")
    game.next("4 4 | 2 3 | 3 3 | 2 2")
    assert (due(game), game.game.prompts) == (["Earth"], ())
    assert game.refused(buttons(game)["ISA moves first"].action, by=1).rule == "T1"
    game.do(buttons(game)["Earth moves first"].action, by=2)
    assert (game.game.phase, due(game)) == ("movement", ["Earth"])


def test_an_unmade_choice_blocks_nothing(battle):
    game = battle(strict=True)
    game.next("6 6 | 1 1")
    game.do(Done(), by=1)
    assert due(game) == ["Earth"]
    game.do(Done(), by=2)
    assert (game.game.phase, due(game)) == ("movement", ["Earth"])
    game.next()
    assert (game.game.phase, due(game)) == ("attack", ["ISA"])


def test_over_to_you_changes_who_is_due_and_bars_nothing(battle):
    game = battle(strict=True)
    game.next("6 6 | 1 1")
    game.next()
    game.do(SkinDance(dancer="Alpha", target="Talon"), "6", by=1)
    first = buttons(game)["Over to you"]
    assert game.refused(first.action, by=1).rule == "T1"
    game.do(first.action, by=2)
    assert due(game) == ["ISA"]
    assert buttons(game)["Over to you"].key != first.key
    game.do(Done(), by=1)
    assert (due(game), list(buttons(game))) == (["Earth"], ["Alpha: fire at Talon"])
    assert game.refused(Fire(attacker="Alpha", target="Talon"), by=1).rule == "T2"
    game.do(Done(), by=2)
    assert list(buttons(game)) == ["Alpha: fire at Talon", "Over to you"]


def test_self_repair_mends_damage_but_not_crippling(game):
    game.set("Alpha", damage=3)
    game.set("Talon", traits="Self Repair:3d6", damage=10)
    game.do(JumpToPhase(to="end"))
    game.next("6 6 6 | 6 6 1 1")
    assert (game["Alpha"]["damage"], game["Alpha"]["crippled"], game["Talon"]["damage"]) == (4, True, 19)


def test_the_table_can_make_the_upkeep_rolls(battle):
    game = battle(upkeep="table")
    game.set("Talon", status="exploding")
    game.set("Valen", traits="Self-Repairing D6", damage=50)
    game.next()
    game.next()
    assert due(game) == ["ISA", "Earth"]
    game.do(SkinDance(dancer="Alpha", target="Talon"), "6")
    for _ in range(3):
        game.next()
    assert (game.game.turn, game["Talon"]["status"], game["Valen"]["damage"]) == (2, "destroyed", 50)
    game.do(Blast(source="Talon", target="Alpha"), "1 | " + "1 " * 10)
