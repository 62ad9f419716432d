import pytest

from tests.rules.belmain.scene import Scene, terrace


def duel(ours=("Hob",), theirs=("Rollo",)):
    scene = Scene(terrace(0), terrace(1)).keep("Ada", *ours).keep("Bram", *theirs)
    return scene.plan("Ada", "attack Parsifa")


def first_round(**rolls):
    return {f"{name}: melee round 1": rolled for name, rolled in rolls.items()}


def test_melee_is_two_rounds_a_move_within_1_inch():
    assert [line["round"] for line in duel().move().told("melee")] == [1, 2]
    far = Scene(terrace(0), terrace(7)).plan("Ada", "attack Parsifa").move()
    assert not far.told("melee")


def test_parties_that_meet_do_not_fight_unless_one_attacks():
    assert not Scene("Terrace", "Terrace").move().told("melee")


@pytest.mark.parametrize(
    ("rolled", "result"), [(4, "unhurt"), (5, "wounded"), (8, "crippled"), (10, "killed")]
)
def test_the_difference_in_melee_plus_the_strike_is_the_effect(rolled, result):
    blow = duel().move(first_round(Hob=rolled, Rollo=1)).told("melee")[0]["blow"]
    assert (blow["lead"], blow["strike"], blow["result"]) == (rolled + 2 - 4, 2, result)


def test_a_second_wound_cripples():
    scene = duel()
    scene["Rollo"].wounded = True
    assert scene.move(first_round(Hob=5, Rollo=1))["Rollo"].lost == "crippled"


@pytest.mark.parametrize(("rolled", "result"), [(7, "killed"), (8, "parried")])
def test_a_shield_may_parry(rolled, result):
    scene = duel().move({**first_round(Hob=1, Rollo=10), "Hob: parry round 1": rolled})
    assert scene.told("melee")[0]["blow"]["result"] == result


def mob(count):
    """So many of Draffa's guards against Parsifa alone."""
    scene = Scene(terrace(0), terrace(1), strangers={"Hamo": "Terrace", "Brand": "Terrace"})
    scene["Hamo"].side = scene["Brand"].side = "Ada"
    scene.keep("Ada", *("Hob", "Garth", "Hamo", "Brand", "Tilda")[:count]).keep("Bram")
    return scene.card("Parsifa", wounded=30, crippled=30, dead=30).plan("Ada", "attack Parsifa")


@pytest.mark.parametrize(
    ("count", "score"),
    [
        pytest.param(2, (11 + 7) // 2 + 3, id="two to one adds 3 to the mean"),
        pytest.param(3, (11 + 7 + 7) // 3 + 5, id="three to one adds 5"),
        pytest.param(4, (11 + 7 + 7 + 7) // 4 + 6, id="four to one adds 6"),
        pytest.param(5, (11 + 7 + 7 + 7) // 4 + 6, id="a fifth finds no room"),
    ],
)
def test_odds(count, score):
    assert mob(count).move(first_round(Hob=9)).told("melee")[0]["scores"][0]["total"] == score


@pytest.mark.parametrize(("drawn", "striker", "strike"), [(1, "Hob", 2), (2, "Garth", 1)])
def test_differing_weapons_dice_for_who_gets_the_blow_in(drawn, striker, strike):
    blow = mob(2).move({"blow round 1": drawn}).told("melee")[0]["blow"]
    assert (blow["who"], blow["strike"]) == (striker, strike)


def test_a_figure_fights_once_a_round_in_a_three_sided_melee():
    scene = Scene("Terrace", "Terrace", "Terrace").plan("Ada", "guard").plan("Cleo", "guard").move()
    bouts = [line for line in scene.told("melee") if line["round"] == 1]
    fighters = [who for line in bouts for side in line["scores"] for who in side["who"]]
    assert len(fighters) == len(set(fighters)) >= 9


@pytest.mark.parametrize(
    ("hit", "strike", "result"),
    [(5, 10, "missed"), (6, 5, "unhurt"), (6, 6, "wounded"), (6, 9, "crippled")],
)
def test_a_missile_hits_as_on_the_card_and_then_adds_its_strike(hit, strike, result):
    scene = Scene(terrace(0), terrace(15)).plan("Ada", "shoot Rollo")
    scene.move({"shoot": hit, "missile strike": strike})
    assert [line["result"] for line in scene.told("shot")] == [result]
    assert not scene.told("moved")


def test_a_party_shoots_back_without_orders():
    scene = Scene(terrace(0), terrace(9)).plan("Ada", "shoot Parsifa").move(moves=2)
    assert sorted(line["who"] for line in scene.told("shot")) == ["Finch", "Tilda", "Tilda"]


def test_missiles_fly_at_once():
    scene = Scene(terrace(0), terrace(9)).plan("Ada", "shoot Finch").plan("Bram", "shoot Tilda")
    scene.move({"shoot": 10, "missile strike": 10})
    assert scene["Finch"].lost == scene["Tilda"].lost == "killed"


def bereaved(rolls=None, prepare=lambda scene: None, result=10):
    """Finch shoots Tilda dead."""
    scene = Scene(terrace(0), terrace(9)).plan("Bram", "shoot Tilda")
    prepare(scene)
    return scene.move({"shoot": 10, "missile strike": result, **(rolls or {})})


def hobs_morale(scene):
    [line] = [line for line in scene.told("morale") if line["who"] == "Hob"]
    return line


def test_a_killing_makes_each_survivor_throw_for_morale_and_a_crippling_does_not():
    assert [line["who"] for line in bereaved().told("morale")] == [
        "Draffa",
        "Osric",
        "Hob",
        "Garth",
    ]
    assert not bereaved(result=8).told("morale")


def test_morale_is_thrown_after_each_round_of_melee():
    scene = duel().move(first_round(Hob=10, Rollo=1))
    kinds = [line["kind"] for line in scene.lines["Ada"]]
    assert kinds[-3:] == ["melee", "morale", "melee"]


@pytest.mark.parametrize(
    ("who", "change", "factors"),
    [
        pytest.param("Hob", {}, {"losses": -1}, id="the morale value is added"),
        pytest.param("Hob", {"wounded": True}, {"wounded": -1, "losses": -1}, id="wounded -1"),
        pytest.param("Ada", {"losses": 2}, {"losses": -3}, id="each crippled or killed -1"),
        pytest.param("Ada", {"triumphant": True}, {"losses": -1, "triumph": 2}, id="rival out +2"),
    ],
)
def test_morale_factors(who, change, factors):
    scene = bereaved(prepare=lambda scene: vars(scene[who]).update(change))
    assert dict(hobs_morale(scene)["throw"]["factors"]) == {"morale": 2, **factors}


def test_morale_of_6_is_ok():
    assert bereaved({"Hob: morale": 5})["Hob"].conditions == []


def test_morale_of_5_stands_demoralised_for_two_rounds_at_minus_2():
    scene = Scene(terrace(0), terrace(1)).keep("Ada", "Hob", "Tilda").keep("Bram", "Finch")
    scene.plan("Bram", "shoot Tilda and attack Draffa")
    scene.move({"Finch: shoot": 10, "missile strike": 10, "Hob: morale": 4})
    throws = [t for line in scene.told("melee") for t in line["scores"][0]["throws"]]
    assert [dict(t["factors"])["demoralised"] for t in throws if t["who"] == "Hob"] == [-2, -2]
    assert scene["Hob"].demoralised == 0


def test_morale_of_4_drops_everything_and_stands_demoralised_for_four_rounds():
    scene = bereaved({"Hob: morale": 3}, lambda scene: scene.holds("Hob"))
    assert scene["Hob"].dropped and scene["Hob"].demoralised == 4 - 2
    assert scene.told("sceptre_falls")


def test_morale_of_3_flees_a_double_move_or_if_it_cannot_surrenders():
    scene = bereaved({"Hob: morale": 2})
    assert scene["Hob"].side is None
    assert scene.state.palace.within("Terrace", 20)[scene["Hob"].at] == 12
    scene = bereaved({"Hob: morale": 2}, lambda scene: setattr(scene["Hob"], "stunned", 9))
    assert hobs_morale(scene)["result"] == "surrenders" and scene["Hob"].lost == "surrendered"


def test_a_queen_who_flees_takes_her_party_out_of_the_game():
    scene = bereaved({"Draffa: morale": 1}, lambda scene: setattr(scene["Ada"], "losses", 2))
    assert scene["Ada"].out == "fled" and not scene.board.members("Ada") and scene.told("out")


def test_a_queen_who_is_killed_is_out_and_her_killers_take_heart_and_the_sceptre():
    scene = duel(theirs=()).holds("Parsifa").move(first_round(Hob=10, Parsifa=1))
    assert scene["Bram"].out == "killed" and scene["Ada"].triumphant
    assert scene.board.sceptre.holder == "Draffa" and scene["Ada"].plan == []
