"""A club's own values, minimum, limit and payments."""

import pickle
from pathlib import Path

import pytest

import mahjong_dice as md
from mahjong_dice.rules.files import rules_data
from mahjong_dice.rules.patterns import PatternName
from mahjong_dice.rules.playing import why_only_opened
from mahjong_dice.storage.yaml_files import yaml_text
from tests.support.schemas import SCHEMA, fits_schema


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(text, name="club.yaml"):
        Path(name).write_text(text, encoding="utf-8")
        return md.load_rules(name)

    return load


@pytest.mark.parametrize("name", ["all honours", "All-Honours", "ALL_HONORS", "AllHonours"])
def test_one_changed_value_merges_with_the_table(load, name):
    text = f"extends: hong-kong\nscoring:\n  values:\n    {name}: 13\n"
    assert load(text).scoring.values == md.load_rules("hong-kong").scoring.values | {
        "all honours": 13
    }
    assert fits_schema(text) is (name == "all honours")


def test_editors_get_the_names():
    values = SCHEMA["$defs"]["ScoringRule"]["properties"]["values"]
    assert values["propertyNames"] == {"$ref": "#/$defs/PatternName"}
    assert SCHEMA["$defs"]["PatternName"]["enum"] == list(PatternName)
    assert not fits_schema("scoring: {values: {all pungz: 1}}")
    assert not fits_schema("scoring: {values: {all pungs: -1}}")


@pytest.mark.parametrize(
    ("preset", "lines", "line", "message"),
    [
        ("hong-kong", "values:\n    All-Pungz: 4", 4, "Did you mean 'all pungs'"),
        ("hong-kong", "values: {seven pears: 4}", 3, "values: There is no pattern 'seven pears'"),
        ("hong-kong", "values: {Seven_Pears: 4}", 3, "There is no pattern 'Seven_Pears'"),
        ("hong-kong", "shares: {Self-Drown: 4}", 3, "'Self-Drown' is not a choice"),
        ("hong-kong", "Top Score: 4", 3, "Unknown key 'Top Score'"),
        ("hong-kong", "values:\n    Mixed One Suit: 4", 4, "Did you mean 'half flush'"),
        ("taiwanese", "values:\n    碰碰胡: 4", 4, "Did you mean 'all pungs'"),
        ("hong-kong", "values:\n    all pungs: -1", 4, "Use at least 0"),
        ("hong-kong", "values:\n    all pungs: 1001", 4, "Use at most 1000"),
        ("hong-kong", "values:\n    dealer run: 1", 4, "has no pattern 'dealer run'"),
        ("taiwanese", "values:\n    seven pairs: 1", 4, "has no pattern 'seven pairs'"),
        ("hong-kong", "values: {all pungs: 4, AllPungs: 5}", 3, "written twice"),
        ("hong-kong", "all pungs: 4", 3, "Indent it under 'values'"),
        ("hong-kong", "maximum: 8", 3, "Did you mean 'limit'"),
        ("hong-kong", "limit: 8\n  minimum: 9", 4, "minimum of 9 is above the limit of 8"),
        ("hong-kong", "limit: 2", 3, "minimum of 3 is above the limit of 2"),
        ("taiwanese", "base: 3\n  minimum: 88", 4, "out of reach"),
        ("hong-kong", "limit: 15", 3, "14 faan is paid nothing"),
        ("hong-kong", "limit:", 3, "needs an end"),
        ("hong-kong", "payments:\n    5: 0", 4, "5 faan is paid nothing"),
        ("hong-kong", "payments:\n    3: 20", 4, "4 faan would be paid 16, less than the 20"),
        ("hong-kong", "payments:\n    3: 1\n    4: 2\n    7: 4", 6, "left out are inherited"),
        ("hong-kong", "payments:\n    14: 512", 4, "since the limit is 13"),
        ("hong-kong", "shares:\n    discarder: 0", 4, "Nobody pays for a win on a discard"),
        ("taiwanese", "shares:\n    self drawn: 0", 4, "Nobody pays for a self-drawn win"),
        ("taiwanese", "base: 0\n  per tai: 0", 4, "No win is paid"),
        ("hong-kong", "red fives: yes", 3, "belongs to the scorer 'riichi'"),
        ("hong-kong", "base: 5", 3, "belongs to the scorer 'taiwanese'"),
        ("mcr", "limit: 5", 3, "not to 'chinese official', which takes minimum"),
        ("mcr", "scorer: hong kong", 3, "Write 'extends: hong-kong'"),
        ("hong-kong", "scorer: taiwanese", 3, "Write 'extends: taiwanese'"),
    ],
)
def test_faults_have_a_line_and_a_fix(load, preset, lines, line, message):
    with pytest.raises(md.InputError, match=rf"^club.yaml:{line}:\d+: [^\n]*{message}[^\n]*$"):
        load(f"extends: {preset}\nscoring:\n  {lines}\n")


def test_a_minimum_that_the_values_cannot_reach(load):
    others = "".join(f"    {name}: 0\n" for name in md.load_rules("hong-kong").scoring.values)
    text = f"extends: hong-kong\nscoring:\n  values:\n{others}    only wait: "
    assert not why_only_opened(load(f"{text}3"))
    with pytest.raises(md.InputError, match="no hand's values add up to more than 2"):
        load(f"{text}2")


CHINESE = {"scorer": "chinese official", "minimum": 8, "reading": "chinese"}


@pytest.mark.parametrize(
    ("preset", "scoring", "block"),
    [
        ("hong-kong", "simple", {"scorer": "simple"}),
        ("hong-kong", "{scorer: simple, minimum: 8}", {"scorer": "simple"}),
        ("hong-kong", "", {"scorer": "none"}),
        ("hong-kong", "chinese official", CHINESE),
        ("taiwanese", "{scorer: Chinese-Official}", CHINESE),
    ],
)
def test_another_scorer_inherits_no_option(load, preset, scoring, block):
    assert rules_data(load(f"extends: {preset}\nscoring: {scoring}"))["scoring"] == block


def test_naming_the_scorer_that_is_extended(load):
    inherited = md.load_rules("hong-kong").scoring
    assert load("extends: hong-kong\nscoring: Hong-Kong").scoring == inherited
    assert load("extends: mcr\nscoring: riichi").scoring.minimum == 1
    load("extends: mcr\nscoring: {minimum: 6}", "six.yaml")
    assert load("extends: six\nscoring: chinese official").scoring.minimum == 8
    assert load("extends: six\nscoring: {scorer: chinese official}").scoring.minimum == 6


@pytest.mark.parametrize(
    ("preset", "change", "why"),
    [
        ("hong-kong", "scoring: {minimum: 20}", "minimum of 20 is above the limit of 13"),
        ("hong-kong", "seats: 3\nwalls: 24", "four hands of 13 tiles"),
        ("hong-kong", "deal: {rounds: 4, finish: dealer only}", "four hands of 13 tiles"),
        ("hong-kong", "tiles: {animals: 8}\nwalls: 19", "no others but flowers"),
        ("hong-kong", "tiles: {flowers: 2}\nwalls: {e: 18, s: 17, w: 17, n: 17}", "0, 4 or 8"),
        ("taiwanese", "deal: {rounds: 3, finish: jump}", "four hands of 16 tiles"),
        ("taiwanese", "tiles: {winds: no}\nwalls: 16", "the 136 ordinary tiles"),
        ("riichi", "scoring: {minimum: 20}", "above the 13 han"),
        ("riichi", "deal: {rounds: 4, finish: dealer only}", "four hands of 13 tiles"),
        ("riichi", "tiles: {flowers: 8}\nwalls: 18", "136 ordinary tiles, and no others"),
        ("riichi", "dead_wall: {tiles: 16}", "dead wall of 14"),
        ("riichi", "dead_wall: {refilled: no}", "that is refilled"),
        ("riichi", "deal: {replace_from: back}", "come from the dead wall"),
        ("riichi", "dead_wall: {dora_indicator: 5}", "third stack"),
    ],
)
def test_a_rule_that_does_not_fit_its_inherited_scoring_only_opens(load, preset, change, why):
    rules = load(f"extends: {preset}\n{change}")
    assert load(yaml_text(rules_data(rules))) == rules
    with pytest.raises(md.InputError, match=f"club only opens hands: .*{why}"):
        md.start_hand(md.deal(rules=rules, seed=1))


@pytest.mark.parametrize("preset", ["hong-kong", "taiwanese"])
def test_a_set_without_flowers_fits(load, preset):
    assert not why_only_opened(load(f"extends: {preset}\ntiles: {{flowers: 0}}\nwalls: 17"))


def test_a_clubs_rules_are_a_value(load):
    rows = ["seven pairs: 4", "all pungs: 5"]
    text = "extends: hong-kong\nscoring: {{payments: {{13: 400}}, values: {{{}, {}}}}}"
    rules, turned = load(text.format(*rows)), load(text.format(*rows[::-1]))
    copies = [
        turned,
        pickle.loads(pickle.dumps(rules)),
        load(yaml_text(rules_data(rules))),
        md.Rules.model_validate_json(rules.model_dump_json()),
    ]
    for copy in copies:
        assert (copy, hash(copy), hash(copy.scoring)) == (rules, hash(rules), hash(rules.scoring))
        with pytest.raises(TypeError):
            copy.scoring.values["all pungs"] = 1
