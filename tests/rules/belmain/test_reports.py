"""The words of a Queen's report."""

from tests.rules.belmain.scene import Scene, terrace

THROW = {"die": 10, "rolled": 9, "factors": [], "total": 9}


def report(scene, lines):
    lines = [{"move": 1} | line for line in lines]
    mail = scene.mail(
        "letters/report.txt", reader="Ada", view=scene.view("Ada"), turn=1, lines=lines
    )
    news, _, rest = " ".join(mail.text.split()).partition("Your orders for turn")
    return news, rest


def hurt(who, result):
    return {"kind": "mishap", "who": who, "result": result, "throw": THROW}


def test_each_side_has_its_own_casualties():
    lines = [hurt("Rollo", "wounded"), hurt("Draffa", "wounded"), hurt("Parsifa", "crippled")]
    news, _ = report(Scene("Terrace"), lines)
    assert "Your side: Draffa wounded. - Others: Parsifa crippled; Rollo wounded." in news


def test_nobody_wakes_who_was_not_said_to_sleep():
    sleeps = {"kind": "sleeps", "who": "Draffa"}
    wakes = {"kind": "stirs", "who": "Draffa", "wakes": True, "throw": THROW}
    scene = Scene("Terrace")
    assert "Draffa put to sleep but soon awake" in report(scene, [sleeps, wakes])[0]
    assert "wounded; Draffa put to sleep." in report(scene, [sleeps, hurt("Draffa", "wounded")])[0]
    assert "Draffa awake again" in report(scene, [wakes])[0]


def test_an_attack_that_has_done_its_work_is_not_given_up():
    ends = {"kind": "given_up", "why": "gone", "step": {"do": "attack", "who": "Rollo"}}
    news, story = report(Scene("Terrace"), [hurt("Rollo", "crippled"), ends])
    assert "attacking" not in news and "stops attacking Rollo, who is crippled" in story
    assert "gives up attacking Rollo" in report(Scene("Terrace"), [ends])[0]


def test_the_score_of_several_against_one_is_worked_out():
    scene = Scene(terrace(0), terrace(1)).keep("Bram").plan("Ada", "attack Parsifa").move()
    [gang] = [side for side in scene.told("melee")[0]["scores"] if side["odds"]]
    totals = [throw["total"] for throw in gang["throws"]]
    mean, count = sum(totals) // len(totals), len(totals)
    sums = f"average of {mean}, +{gang['odds']} for being {count} against 1"
    assert f"together {gang['total']} (their {sums})" in report(scene, scene.lines["Ada"])[1]


def test_a_claim_is_offered_with_a_warning_while_a_foe_is_about():
    for rival, warned in ((terrace(1), True), ("Cellar", False)):
        _, orders = report(Scene(terrace(0), rival).holds("Draffa"), [])
        assert "CLAIM the throne" in orders
        assert ("cannot claim the throne while" in orders) == warned


def test_a_queens_death_is_news_once():
    lines = [hurt("Parsifa", "killed"), {"kind": "out", "who": "Parsifa", "why": "killed"}]
    for others in ([], [hurt("Rollo", "wounded")]):
        news, _ = report(Scene("Terrace"), others + lines)
        assert news.count("killed") == 1 and ("Rollo wounded" in news) == bool(others)


def test_a_queen_falls_before_her_sceptre_is_taken_up():
    taken = {"kind": "sceptre_taken", "who": "Draffa"}
    lines = [hurt("Parsifa", "killed"), taken, {"kind": "out", "who": "Parsifa", "why": "killed"}]
    for part in report(Scene("Terrace"), lines):
        assert part.index("Queen Parsifa is killed") < part.index("Draffa takes up")


def test_a_sceptre_in_a_rivals_hand_is_not_said_to_be_nowhere():
    scene = Scene(terrace(0), terrace(9)).holds("Parsifa")
    scene["Ada"].plan = [{"do": "take"}]
    news, _ = report(scene, scene.move().lines["Ada"])
    assert "gives up picking up the Sceptre: somebody else has it" in news


def test_a_sleeping_queen_is_not_prompted_to_claim():
    scene = Scene(terrace(0), terrace(1)).holds("Draffa")
    scene["Draffa"].asleep = True
    _, orders = report(scene, [])
    assert "CLAIM" not in orders and "ATTACK Parsifa" in orders
