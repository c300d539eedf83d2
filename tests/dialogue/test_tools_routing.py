"""What a line calls, by words and embeddings alone. tests/benchmarks/tool_calls.py measures it on whole sets."""

import asyncio

import jsonschema
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sidecar.content import parse_tool
from sidecar.dialogue.briefing import Briefing
from sidecar.dialogue.tools.crowded import sorted_by_model
from sidecar.dialogue.tools.judge import Judge
from sidecar.dialogue.tools.signatures import signatures
from sidecar.inference.language_model import LanguageModel
from sidecar.inference.options import ModelOptions
from tests.benchmarks.tool_calls import game_cases, route


def tool(name, description, required=(), **properties):
    parameters = {"type": "object", "properties": properties, "required": list(required)}
    return parse_tool({"name": name, "description": description, "parameters": parameters})


def count(high):
    return {"type": "integer", "minimum": 1, "maximum": high}


GOODS = {"enum": ["healing_potion", "mana_potion", "rope"]}
TOOLS = [
    tool("repair", "Repair a weapon.", ["item"], item={"enum": ["sword", "dagger"]}),
    tool("sell", "Sell goods to the player.", ["item", "quantity"], item=GOODS, quantity=count(10)),
    tool("rent_room", "Rent a room.", ["nights"], nights=count(14), breakfast={"type": "boolean"}),
    tool("engrave", "Engrave a blade.", ["text"], text={"type": "string", "maxLength": 12}),
    tool("cook", "Cook a meal.", ["dishes"], dishes={"items": {"enum": ["stew", "pie", "eel"]}, "maxItems": 2}),
    tool("get_weather", "Report the weather."),
]


@pytest.fixture
def decide(table):
    async def decide(line, tools):
        *earlier, line = line.split(" >> ")
        for player, answer in zip(earlier[::2], earlier[1::2], strict=True):
            table.stage.store.log.record_turn("chen", "say", player, answer)
        briefing = Briefing(table.stage.model.selection.format, table.stage.cast.get("chen"), line)
        return await table.stage.main.router.decide(briefing, tools)

    return lambda line, tools=TOOLS: table.run(decide(line, tools))


def called(decision):
    return decision.tool and (decision.tool.name, decision.arguments)


def test_requests_call(decide):
    for line, call in {
        "Chen could you mend my knife?": ("repair", {"item": "dagger"}),
        "My sword is cracked. Can you take a look?": ("repair", {"item": "sword"}),
        "“PLEASE  FIX MY SWORD, I’M BEGGING”": ("repair", {"item": "sword"}),
        "Here's 9 gold. Two health potions, please.": ("sell", {"item": "healing_potion", "quantity": 2}),
        "Not the rope, I'll take a mana potion.": ("sell", {"item": "mana_potion", "quantity": 1}),
        "I need a bed for a week, without breakfast.": ("rent_room", {"nights": 7, "breakfast": False}),
        "Engrave 'Do Not Run' on it.": ("engrave", {"text": "Do Not Run"}),
        "Cook me the eel and a pie.": ("cook", {"dishes": ["eel", "pie"]}),
        "What's the weather like?": ("get_weather", {}),
        "请帮我修一下匕首。": ("repair", {"item": "dagger"}),
        "我要住十二晚，带早饭。": ("rent_room", {"nights": 12, "breakfast": True}),
    }.items():
        assert called(decide(line)) == call, line


def test_talk_calls_nothing_and_steers_nothing(decide):
    for line in (
        "How much to repair a sword?",
        "Can you repair daggers?",
        "Don't repair my sword.",
        "Repair my sword. Actually, never mind.",
        "I need my sword repaired. How much will it cost?",
        "If it breaks, repair my sword.",
        "You repaired my sword last week.",
        "My sister wants a rope.",
        "He said, repair the sword.",
        "Hold my dagger.",
        "Give me a moment.",
        "Lovely weather.",
        "修剑多少钱？",
        "别修我的剑。",
        "...",
        "Sell me a rope, " * 100,
    ):
        decision = decide(line)
        assert (decision.tool, decision.steer.direction) == (None, ""), line


def test_a_gap_is_asked_about_or_refused_and_never_filled_in(decide):
    for line, direction in {
        "I need a repair.": "which one: sword, dagger",
        "Sell me a potion.": "which one: healing potion, mana potion",
        "Sell me some mana potions.": "number: quantity",
        "Sell me eleven ropes.": "from 1 to 10",
        "Sell me 0 ropes.": "from 1 to 10",
        "Sell me -2 ropes.": "from 1 to 10",
        "Sell me 2.5 ropes.": "from 1 to 10",
        f"Sell me {'9' * 200} ropes.": "from 1 to 10",
        "Repair my boots.": "only offer: sword, dagger",
        'Engrave "Far too long to fit".': "at most 12 letters",
        "Cook me stew, pie and eel.": "at most 2",
    }.items():
        decision = decide(line)
        assert decision.tool is None and direction in decision.steer.direction, line


@pytest.mark.parametrize(
    ("talk", "call"),
    [
        ("What's a sword repair cost? >> Eight gold. Shall I? >> Yes.", ("repair", {"item": "sword"})),
        ("What's a sword repair cost? >> Eight gold. >> Okay.", None),
        ("What's a sword repair cost? >> Eight gold. >> Fix my boots, then.", None),
        ("How much is rope? >> 3 gold. >> I'll take it.", ("sell", {"item": "rope", "quantity": 1})),
        ("Sell me potions. >> Which? >> Mana. >> How many? >> Four.", ("sell", {"item": "mana_potion", "quantity": 4})),
        ("Sell me fifty ropes. >> I can't. >> Then sell me mana potions.", None),
        ("Engrave my blade. >> What words? >> Old Faithful", ("engrave", {"text": "Old Faithful"})),
        ("Engrave my blade. >> Hm. >> Strange town", None),
        ("Repair a sword, could you? >> Would you like to hear a story? >> Not now.", None),
    ],
)
def test_answers_lean_on_the_talk_before_them(decide, talk, call):
    assert called(decide(talk)) == call


def test_buying_and_selling_are_told_apart_whichever_side_names_the_tools(decide):
    for to_player, from_player in (
        (("buy_item", "Buy an item."), ("sell_item", "Sell an item.")),
        (("sell_item", "Sell an item to the player."), ("buy_item", "Buy an item.")),
    ):
        tools = [tool(*each, ["item"], item=GOODS) for each in (to_player, from_player)]
        for line in ("Sell me a rope.", "I want to buy a rope."):
            assert decide(line, tools).tool.name == to_player[0]
        for line in ("I want to sell this rope.", "Will you buy my rope?"):
            assert decide(line, tools).tool.name == from_player[0]


def test_half_a_name_beside_a_strange_word_is_another_thing(decide):
    shop = [tool("sell", "Sell goods.", ["item"], item={"enum": ["iron_sword", "rope"]})]
    assert decide("Sell me a sword.", shop).arguments == {"item": "iron_sword"}
    for line in ("Sell me a steel sword.", "Sell me an iron pot.", "我要买一块磁铁"):
        assert not decide(line, shop).tool, line


def test_a_tool_that_identifies_answers_what_is_it_and_no_other_question(decide):
    herbs = [tool("identify_herb", "Identify a plant that the player shows.")]
    assert decide("I found this odd flower, what is it?", herbs).tool
    assert not decide("What is it?", herbs).tool and not decide("Tell me everything about nightshade.", herbs).tool


def test_an_author_can_teach_words(decide):
    flask = tool("sell", "Sell goods.", ["item"], item={"enum": ["itm_1", "itm_2"], "description": "itm_2 = 小红瓶"})
    assert decide("我要买小红瓶", [flask]).arguments == {"item": "itm_2"}
    bell = {"name": "trigger_7", "examples": ["Ring the changes."]}
    assert decide("Ring the changes for me!", [parse_tool(bell)]).tool
    assert not decide("Ring the changes for me!", [parse_tool(bell | {"examples": []})]).tool


def test_an_example_calls_its_tool_whatever_its_form(decide):
    price = {"properties": {"gold": {"type": "integer"}}, "required": ["gold"]}
    haggle = [
        parse_tool({"name": "haggle", "parameters": price, "examples": ["Would you take 6 gold?", "我出5个金币。"]})
    ]
    assert decide("would you take seven gold", haggle).arguments == {"gold": 7}
    assert decide("我出九个金币", haggle).arguments == {"gold": 9}
    assert not decide("Would you not take 6 gold?", haggle).tool


def test_a_tool_that_explains_every_word_wins(decide):
    rent = tool("rent_horse", "Rent a horse.", ["horse"], horse={"enum": ["pony", "draught horse"]})
    assert decide("Wash my horse.", [rent, tool("groom_horse", "Brush and wash the player's horse.", [])]).tool != rent


def test_the_npcs_own_words_do_not_make_it_ask_which(decide):
    repair = [tool("repair", "Repair a weapon.", ["item"], item={"enum": ["sword", "axe"]})]
    assert decide("Can you fix it?", repair).steer.opening
    assert not decide("My horse is lame. >> I fix what I can. >> Can you help with that?", repair).steer.opening


def test_money_is_not_moved_on_a_guess_at_which_way(decide):
    bank = [
        tool("deposit", "把玩家的银子存进库房。", ["amount"], amount=count(500)),
        tool("withdraw", "从库房取出玩家的银子。", ["amount"], amount=count(500)),
    ]
    assert called(decide("存二百两银子。", bank)) == ("deposit", {"amount": 200})
    assert not decide("我想在库房搁二百两银子。", bank).tool


NESTED = tool(
    "order",
    "Take an order.",
    ["lines"],
    lines={"items": {"properties": {"item": GOODS, "count": count(3)}, "required": ["item", "count"]}, "minItems": 1},
    budget={"properties": {"gold": {"type": "number", "exclusiveMinimum": 0, "maximum": 50}}},
    notes={"items": {"type": "string", "minLength": 3}},
)
PIECES = (
    "sell me|order|repair|cook|rent a room|engrave|please|no|yes|and|for|a|two|dozen|half a|0|-1|3.5|1e9|11|十|万|两|"
    "来|"
    "rope|potion|mana|sword|stew|pie|eel|nights|week|gold|breakfast|\"|'|,|.|?|:|(|[|\\|\n|<|im_end|>|😀|İ|²"
)


@settings(max_examples=300, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(PIECES.split("|")) | st.text(max_size=3), min_size=1, max_size=10))
def test_no_line_breaks_a_schema(decide, pieces):
    decision = decide(" ".join(pieces), [*TOOLS, NESTED])
    if decision.tool:
        jsonschema.validate(decision.arguments, decision.tool.parameters)


@pytest.mark.parametrize(("ok", "line"), [(True, "It is done."), (False, "I can't do that.")])
def test_a_model_that_fails_after_a_call_neither_repeats_nor_contradicts_it(table, monkeypatch, ok, line):
    def fail(*_):
        raise RuntimeError("out of memory")

    async def turn():
        reply = asyncio.ensure_future(table.turn("Please repair my sword."))
        while not table.stage.store.log.calls():
            await asyncio.sleep(0.001)
        table.stage.calls.answer(table.stage.store.log.calls()[0].call, ok, None)
        return await reply

    monkeypatch.setattr(table.engine, "generate", fail)
    reply = table.run(turn())
    assert (reply.source, reply.text) == ("fallback", line)
    assert len(table.stage.store.log.calls()) == 1


def test_a_model_that_agrees_to_anything_convinces_nobody(table):
    class Agreeable:
        async def choose(self, prompt, options):
            return [0.9, 0.1]

    judge = Judge(Agreeable(), table.stage.model.selection.format)
    assert not table.run(judge.asks_for("Swing my sword.", "Repair a weapon.", 0.55))


def test_what_the_model_writes_counts_only_if_the_player_said_it(table):
    class Inventive:
        async def fill_in(self, *_):
            return {"x": 4, "y": 99, "label": "HOME base", "note": "buried gold", "cheat": True}

    number, text = {"type": "integer"}, {"type": "string"}
    mark = tool("mark", "Mark the map.", ["x", "y"], x=number, y=number, label=text, note=text)
    [signature] = signatures(table.stage.cast.get("chen"), [mark])
    written = table.run(sorted_by_model("Mark four, 7 as Home Base.", signature, Inventive()))
    assert written == {"x": 4, "label": "Home Base", "note": None}


@pytest.mark.parametrize("engine", ["onnxruntime", "ctranslate2"])
def test_the_smallest_model_breaks_no_schema(small_model, engine):
    async def run():
        model = LanguageModel()
        model.load(ModelOptions(small_model, engine, threads=1))
        tally, _ = await route(list(game_cases("en_kept"))[::2], "en", model)
        model.load(None)
        await model.settled()
        return tally

    tally = asyncio.run(run())
    assert tally["right"] > tally["asking"] / 2 and not tally["broken"]
