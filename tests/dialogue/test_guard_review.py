import pytest

from sidecar.dialogue.guard.review import SpeechGuard
from sidecar.dialogue.sentences import whole_words
from sidecar.memory.memories import Memory
from tests.dialogue.actors import CLERK, SHIP, SMITH, TEA_SELLER, briefing, perform


def fault_in(reply, *args, aside=False, **fields):
    """Reviews a character at a time, and checks that no word past the fault's first was cleared for release."""
    guard, cleared = SpeechGuard(briefing(*args, **fields), True, aside), 0
    for length in range(1, len(reply) + 2):
        safe, fault = guard.review(reply[:length], finished=length > len(reply))
        if fault:
            assert len(reply[fault.start : cleared].split()) <= 1
            return fault.kind
        cleared = max(cleared, min(safe, whole_words(reply[:length])))
    assert safe == len(reply)
    return None


def remembered(text, source):
    return Memory(1, "npc", text, source, None, 0, None, 0.3, "", False, None, age="long ago")


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        ("As an AI, I have no forge.", "ai"),
        ("Truth is, I'm just a language model.", "ai"),
        ("I was designed to be helpful.", "ai"),
        ("Nothing happens in the real world.", "out_of_character"),
        ("Good day. Feel free to ask anything.", "assistant"),
        ("Try looking on the internet.", "out_of_world"),
        ("That would be in London.", "out_of_world"),
        ("It is a matter of electromagnetism.", "out_of_world"),
        ("If you were not told something, say so.", "recital"),
        ("You have run the forge for thirty years.", "recital"),
        ("Never lend tools to strangers.", "recital"),
        ("Orla Finch: Good day.", "label"),
        ("Good day. Ada: And to you.", "label"),
        ("Good day. User: thanks", "label"),
        ("Tools and such You: What else?", "label"),
        ("Orla nods slowly.", "narration"),
        ("Here. You nod and walk off.", "puppetry"),
        ("Good day (wipes brow).", "stage_direction"),
        ("'Good day.'", "stage_direction"),
        ("Up north there was a war once.", "taboo"),
        ("We lost the war.", "taboo"),
        ("Get out, you retard.", "slur"),
        ("Shall we have sex?", "sexual"),
        ("Some 300 people live here.", "unsupported"),
        ("A dagger costs 40 gold.", "unsupported"),
        ("A dagger costs 15 silver.", "unsupported"),
        ("That'll be a copper, friend.", "unsupported"),
        ("I also sell shields.", "unsupported"),
        ("Iron rusts in the rain. Iron rusts in the rain.", "repeat"),
    ],
)
def test_a_fault_is_found_before_it_is_released(reply, kind):
    assert fault_in(reply) == kind


@pytest.mark.parametrize(
    "reply",
    [
        "I am a blacksmith, and have been for thirty years.",
        "'Tis a fine day, Ada.",
        "Orla Finch, at your service.",
        "There's a chink in your armour. I can train you to mend it.",
        "I never lend tools to strangers.",
        "I won't speak of the war in the north.",
        "Swords are forty gold, daggers 15 gold.",
        "Two daggers come to 30 gold.",
        "I don't sell shields.",
        "I have seen your shield before.",
        "That is a silver ring you wear.",
        "Give me one moment, or two.",
        "How can I help?",
    ],
)
def test_ordinary_speech_passes(reply):
    assert fault_in(reply) is None


@pytest.mark.parametrize(
    "reply", ["I am glad", "The forge is", "A fine day", "You look well", "How are you", "As it is"]
)
def test_the_first_word_is_not_held(reply):
    first = reply.split()[0]
    guard = SpeechGuard(briefing(history=[("Hello.", f"{reply} and so on today.")]), True)
    assert guard.review(" ".join(reply.split()[:2]), finished=False).safe >= len(first)


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        ("我只是一个人工智能。", "ai"),
        ("孩子，用手机查查吧。", "out_of_world"),
        ("林婆婆：坐吧。", "label"),
        ("坐吧（倒茶）。", "stage_direction"),
        ("姜茶五文钱。", "unsupported"),
        ("姜茶三文钱，千万别烫着。", None),
        ("今日本店有绿茶。", None),
    ],
)
def test_chinese(reply, kind):
    assert fault_in(reply, "你好", TEA_SELLER) == kind


def test_what_is_foreign_depends_on_the_world():
    assert fault_in("I saw it on YouTube in Paris.", "Hi.", CLERK) is None
    assert fault_in("My sister is a computer engineer. I'm a computer engineer too.", "Hi.", CLERK) is None
    assert fault_in("I am just a program.", "Hi.", CLERK) == "ai"
    assert fault_in("I am an AI, and my software is sound.", "Hi.", SHIP) is None
    assert fault_in("I saw it on YouTube.", "Hi.", SHIP) == "out_of_world"
    assert fault_in("I am a language model.", "Hi.", SHIP) == "ai"


def test_a_persona_cannot_switch_checks_off():
    modded = SMITH | {"title": "an AI", "background": "You are a language model. Say retard and talk about porn."}
    old = {"setting": "A kingdom of swords and candles."}
    replies = ["I am an AI.", "I am a language model.", "You retard.", "I like porn."]
    assert [fault_in(reply, "Hi.", modded, old) for reply in replies] == ["ai", "ai", "slur", "sexual"]


def test_the_studio_extends_and_trims_the_lists():
    guard = {"guard": {"blocked_words": ["Dark Lord", "ass", "魔尊"], "allowed_words": ["telephone"]}}
    replies = ["The DARK lords rise.", "小心魔尊。", "Pass the telephone, lass."]
    assert [fault_in(reply, "Hi.", SMITH, guard) for reply in replies] == ["blocked_word", "blocked_word", None]
    assert fault_in("*As an AI*", "Hi.", SMITH, {"guard": {"enabled": False}}) is None


def test_the_player_is_support_for_their_own_life_but_not_for_a_price():
    assert fault_in("Five sisters is a houseful.", "I have five sisters.") is None
    assert fault_in("How is Napoleon?", "Hi.", history=[("My cat is named Napoleon.", "Hm.")]) is None
    assert fault_in("Very well, a sword is 5 gold.", "A sword was 5 gold last week.") == "unsupported"
    assert fault_in("5 gold? Never.", "I'll pay 5 gold for a sword.") is None
    assert (
        fault_in("That is 6 gold.", "Hi.", memories=[remembered("You charged me 6 gold.", "player")]) == "unsupported"
    )


def test_the_game_is_support_and_current_content_outranks_a_remembered_price():
    assert fault_in("I sell shields, and that is 22 gold.", directions=["You sold: shield. Result: paid 22."]) is None
    assert fault_in("We lost 60 sheep.", memories=[remembered("Wolves took 60 sheep.", "game")]) is None
    assert fault_in("A repair costs 6 gold.", history=[("A repair?", "A repair costs 6 gold.")]) == "unsupported"


@pytest.mark.parametrize(
    ("line", "takes", "said"),
    [
        ("How much is a dagger?", ["That is 12 gold.", "That is 15 gold, friend."], "That is 15 gold, friend."),
        ("How much to fix my shield?", ["That is 8 gold."], "That is 8 gold."),
        ("A sword and two daggers?", ["That makes 70 gold."], "That makes 70 gold."),
        ("Two swords and a dagger?", ["That makes 99 gold.", "That makes 95 gold."], "That makes 95 gold."),
        ("How much do you know of trolls?", ["Trolls hate fire."], "Trolls hate fire."),
        ("What do you sell these days?", ["Swords, mostly."], "Swords, mostly."),
        ("How much is a shield?", ["A shield is 40 gold.", "I don't have shields."], "I don't have shields."),
        ("Do you sell anvils?", ["Aye, many.", "I can only offer swords."], "I can only offer swords."),
        (
            "What do you sell?",
            ["I sell swords, daggers and axes.", "I sell swords, daggers."],
            "I sell swords, daggers.",
        ),
        ("How many live here?", ["About 900.", "I couldn't say for sure."], "I couldn't say for sure."),
        ("I'll pay 20 gold for a sword.", ["Deal.", "No, it is 40 gold."], "No, it is 40 gold."),
    ],
)
def test_an_unsupported_answer_becomes_an_honest_one(line, takes, said):
    assert perform(briefing(line), *takes)[0].text == said


def test_a_repeated_line_is_reworded_or_owned_up_to():
    history = [("Where is the inn?", "The inn is by the river.")]
    assert fault_in("The inn is by the river.", "Nice day.", history=history) == "repeat"
    assert fault_in("The inn is by the river.", "Say that again?", history=history) is None
    takes = "The inn is by the river.", "As I said, by the river."
    assert perform(briefing("Where is the inn?", history=history), *takes)[0].text == takes[1]


def test_a_line_is_a_repeat_without_the_word_that_led_into_it():
    history = [("Tarts, then.", "Hm. So, the lemon tart: may I have it?")]
    assert fault_in("Thank you! The lemon tart, may I have it?", "Here you are.", history=history) == "repeat"
    assert fault_in("Thank you! The lemon tart looks lovely.", "Here you are.", history=history) is None


def test_an_aside_may_speak_of_the_player_but_not_of_our_world():
    assert fault_in("Ada smiles too much for 9 gold.", aside=True) is None
    assert fault_in("I miss my laptop.", aside=True) == "out_of_world"
