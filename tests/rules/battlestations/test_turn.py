import pytest

from bot.rules.battlestations import SYSTEM
from bot.rules.battlestations.bay import Board, Disembark, Launch
from bot.rules.battlestations.flight import FighterMove, Fly
from bot.rules.battlestations.gunnery import Incoming
from bot.rules.battlestations.muster import AddCrew, AddShip
from bot.rules.battlestations.reports import UpdateShip
from bot.rules.battlestations.turn import Wait
from bot.rules.core import Player
from bot.rules.core.edits import Remove, SetField
from bot.rules.core.phases import Done
from tests.support.rules import Rules

ANN, CAT, DAN = Player(id=1, name="ann"), Player(id=3, name="cat"), Player(id=4, name="dan")


@pytest.fixture
def coop(bay):
    bay.seats[0] = [ANN, CAT, DAN]
    for name, place, player in (("Ace", "Wasp", ANN), ("Bolt", "Wasp", CAT), ("Cog", "Valiant", DAN)):
        bay.do(AddCrew(name=name, ship=place, piloting=3, luck=1, player=player))
    return bay


def due(rules):
    return [rules.game.name_of(party) for party in SYSTEM.due(rules.game)]


def test_ooc_drops_each_phase_and_speed_and_power_each_round(bay):
    def state():
        return [bay["Valiant"][name] for name in ("ooc", "speed", "guns", "shields")]

    bay.do(UpdateShip(ship="Valiant", ooc=7, speed=3, shields=0))
    for _ in range(5):
        bay.next()
    assert (bay.game.phase, state()) == ("6", [2, 3, 4, 0])
    bay.next()
    assert (bay.game.turn, bay.game.phase, state()) == (2, "1", [1, 2, 3, 0])


def test_a_phase_waits_only_for_players_in_fighters(coop):
    assert due(coop) == ["ann (Heroes)", "cat (Heroes)", "Pirates"]
    coop.do(Done(), by=ANN.id)
    coop.do(Done(), by=2)
    assert due(coop) == ["cat (Heroes)"]
    coop.do(Done(), by=CAT.id)
    assert coop.game.phase == "2"
    coop.set("Bolt", hp=0)
    assert due(coop) == ["ann (Heroes)", "Pirates"]


def test_a_player_may_ask_to_be_waited_for(coop):
    coop.do(Wait(), by=DAN.id)
    coop.next()
    assert "dan (Heroes)" in due(coop)
    coop.do(Wait(wanted=False), by=DAN.id)
    assert "dan (Heroes)" not in due(coop)
    assert coop.refused(Wait()).rule == "BS6"


def test_a_character_and_its_luck_are_its_players_alone(coop):
    coop.set("Wasp", status="flying")
    assert coop.refused(FighterMove(crew="Ace", path="N"), by=CAT.id).rule == "T1"
    assert coop.refused(Fly(craft="Wasp", direction="N"), by=DAN.id).rule == "T1"
    coop.do(Fly(craft="Wasp", direction="N"), by=CAT.id)
    coop.do(FighterMove(crew="Ace", path="N"), "4 3", by=ANN.id)
    assert coop.game.prompts[0].ask.party.player == ANN


def test_strict_set_up_comes_before_any_action():
    rules = Rules(SYSTEM, scenario="scramble", strict=True)
    assert rules.refused(Launch(crew="Vega")).rule == "T2"
    rules.next()
    assert rules.refused(AddShip(name="Late", at="1,1"), by=1).rule == "T4"


def test_fighters_in_a_destroyed_starship_die_and_flying_ones_go_on(bay):
    bay.set("Hornet", status="flying")
    bay.set("Rival", aboard="Hornet")
    bay.set("Marauder", status="destroyed")
    assert (bay["Hornet"]["status"], bay.game.verdict) == ("flying", None)
    bay.set("Valiant", status="destroyed")
    assert (bay["Wasp"]["status"], bay["Pilot"]["aboard"]) == ("destroyed", None)
    assert bay.game.verdict
    assert SYSTEM.winner(bay.game) == 1


def test_a_warped_starship_takes_what_is_in_it_off_the_map(bay):
    bay.set("Valiant", status="warped")
    assert bay.refused(Board(crew="Pilot", craft="Wasp")).rule == "F41"
    assert [marker.name for marker in SYSTEM.chart(bay.game).markers] == ["Marauder"]


def test_removing_a_starship_sets_its_contents_adrift(bay):
    bay.do(Remove(unit="Valiant"))
    assert (bay["Wasp"]["status"], bay["Pilot"]["at"]) == ("flying", "5,5")


def test_edits_cannot_overfill_a_fighter(sky):
    assert sky.refused(SetField(unit="Hand", field="aboard", value="Wasp")).rule == "F36"
    assert sky.refused(SetField(unit="Pilot", field="power_armour", value="yes")).rule == "F36"


def test_a_class_gives_the_stats_that_are_not_stated(bay):
    bay.do(AddShip(name="Big", at="0101", side="Heroes", ship_class="dreadnought", bays=2))
    assert "Dreadnought: size 9, helm 0, bays 2 (class: 1)" in bay.text


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (AddShip(name="Bad", at="1,1", side="Heroes", bays=99), "99 will not do for bays"),
        (AddShip(name="Bad", at="there", side="Heroes"), "is not a hex"),
        (AddCrew(name="Bad", ship="Valiant", hp=0), "at least 1 hit point"),
        (AddCrew(name="Bad", ship="Pilot"), "no starship called"),
        (UpdateShip(ship="Valiant"), "Say what changed"),
        (UpdateShip(ship="Valiant", speed=-1), "-1 will not do for speed"),
        (UpdateShip(ship="Valiant", bay="broken", bay_number=2), "there is no bay 2"),
    ],
)
def test_bad_input_is_refused(bay, action, why):
    assert why in bay.refused(action).message


def test_the_last_player_due_can_still_finish_after_leaving_the_fighter(coop):
    coop.do(Done(), by=ANN.id)
    coop.do(Done(), by=2)
    coop.do(Disembark(crew="Bolt"), by=CAT.id)
    assert due(coop) == ["cat (Heroes)"]
    coop.do(Done(), by=CAT.id)
    assert (coop.game.phase, due(coop)) == ("2", ["ann (Heroes)", "Pirates"])


def test_the_last_player_due_can_still_finish_after_being_knocked_out(coop):
    coop.set("Wasp", status="flying")
    coop.do(Done(), by=ANN.id)
    coop.do(Done(), by=2)
    coop.set("Bolt", hp=1)
    coop.do(Incoming(craft="Wasp", weapon="cannon", success=9), "1 | 1")
    assert (coop["Bolt"]["status"], due(coop)) == ("unconscious", ["cat (Heroes)"])


def test_a_player_who_has_left_the_fighter_does_not_hold_up_the_others(coop):
    coop.do(Disembark(crew="Bolt"), by=CAT.id)
    coop.do(Done(), by=ANN.id)
    coop.do(Done(), by=2)
    assert coop.game.phase == "2"


def test_a_side_that_is_not_waited_for_is_told_that_it_may_act(coop):
    coop.next()
    assert "may act too" not in coop.text
    coop.set("Ace", aboard="Valiant")
    coop.set("Bolt", aboard="Valiant")
    coop.next()
    assert due(coop) == ["Pirates"]
    assert "Heroes may act too" in coop.text
