"""What a flow or a skill has an NPC remember of a confidence is a secret."""

import pytest

INQUEST = """
    slots:
      who: {values: [Jorund, Edda], ask: Who was it?}
      culprit: {values: [Jorund, Edda]}
    states:
      asking: {needs: [who], next: confirming}
      confirming: {say: Are you sure?, set: {culprit: "{slots.who}"}, on: [{means: "yes", to: a}]}
      a: {remember: "The witness named {slots.who}.", next: b}
      b: {remember: "The murderer is {slots.culprit}.", next: c}
      c: {remember: The inquest is over., skill: note, next: d}
      d: {say: Thank you., end: true}
"""
NOTE = """
from sidecar.skill import Skill
class Note(Skill):
    def execute(self, context):
        context.remember("It is noted.")
    def on_event(self, event, context):
        context.remember("It is filed.")
"""


@pytest.mark.parametrize(
    ("line", "private", "secret"),
    [("Jorund", True, True), ("Jorund. Don't tell anyone.", False, True), ("Jorund", False, False)],
)
def test_a_slot_filled_in_confidence_stays_secret_in_later_turns(play, line, private, secret):
    (folder := play.table.library.game / "skills/note").mkdir(exist_ok=True)
    (folder / "skill.yaml").write_text("description: Take a note.\nevents: [flow.test.ended]")
    (folder / "skill.py").write_text(NOTE)
    try:
        play.write(INQUEST)
        play.start()
        play.say(line, private=private)
        play.restart()
        play.say("Yes.")
        play.until(lambda: play.town.is_quiet)
    finally:
        for file in folder.iterdir():
            file.unlink()
        folder.rmdir()
    assert {each.text: each.secret for each in play.store.memories.newest(play.npc) if each.turn is None} == {
        "The witness named Jorund.": secret,
        "The murderer is Jorund.": secret,
        "It is noted.": secret,
        "It is filed.": secret,
        "The inquest is over.": False,
    }
