import json
import sys
from pathlib import Path

from sidecar.paths import SAMPLE_GAME
from sidecar.qa.game import Target
from sidecar.qa.reading import parse_scenario
from sidecar.qa.reports.text import details
from sidecar.qa.runner import Overrides, Runner


def test_steps_change_play_and_the_next_scenario_starts_afresh(play):
    result = play("""
        npc: chen
        steps:
          - player: {name: Ada}
          - facts: {weather: hail, mine_cleared: yes}
          - affinity: 70
          - save: before
          - state: {affinity: 5, goal: Shut the shop.}
          - say: What of the old mine?
            expect: {prompt_contains: [Ada, hail, Shut the shop], not_in_prompt: star iron}
          - load: before
          - say: What ore does the old mine hold?
            expect: {prompt_contains: star iron, not_in_prompt: Shut the shop}
          - say: '/repair_weapon {"item": "dagger"}'
            tool_result: {ok: false, result: no coin}
            expect: {contains: [failed, no coin]}
          - spawn: {npc: guard, persona: tobin, name: Hob}
          - remember: The stranger's horse is called Juniper.
            npc: guard
          - wait: 3 days
          - prepare: 0
          - say: What is my horse called?
            npc: guard
            expect: {contains: Hob, prompt_contains: three days ago}
    """)
    assert result.verdict == "passed", details(result)
    after = play(
        "npc: chen\nsteps:\n- say: Well?\n  expect: {not_in_prompt: [Ada, hail], affinity: 45}\n- load: before"
    )
    assert after.runs[0].steps[0].failures == []
    assert after.verdict == "error"
    assert "unknown_slot" in after.errors[0]


def test_a_restart_loses_unsaved_play_and_keeps_what_the_game_registered(play):
    result = play("""
        npc: tobin
        steps:
          - send: {op: register_tools, tools: [{name: ring_bell}]}
          - affinity: 90
          - save: one
          - restart
          - say: /ring_bell {}
            expect: {tool: ring_bell, affinity: {at_most: 60}}
          - load: one
          - say: Well?
            expect: {affinity: 90}
          - language: zh
          - say: 今天天气怎么样？
            expect: {prompt_contains: 你是}
    """)
    assert result.verdict == "passed", details(result)
    assert (
        play("npc: tobin\nsteps:\n- say: /ring_bell {}\n  expect: {tool: none, not_in_prompt: 你是}").verdict
        == "passed"
    )


def test_the_pass_rate_covers_what_varies_with_the_seed(runner):
    def odd_seeds_fail(taken, _):
        taken.failures += ["odd"] * (taken.step.seed % 2)

    def run(rate):
        text = f"npc: chen\nrepeat: 10\npass_rate: {rate}\nsteps:\n- say: Nice day."
        file = parse_scenario(text.encode(), Path("a"))
        return runner.run(file, Target(SAMPLE_GAME, engine="scripted"), odd_seeds_fail)

    strict = run(1)
    assert 0 < strict.passes < 10
    assert strict.verdict == "failed"
    assert run(strict.passes / 10).verdict == "passed"
    assert run((strict.passes + 1) / 10).verdict == "failed"


def test_a_seed_repeats_exactly_on_the_real_model(small_model):
    text = b"npc: mabel\ntemperature: 1\ntimeout: 600\nseed: %d\nrepeat: %d\nsteps:\n- say: Which cake looks good?"
    target = Target(SAMPLE_GAME, model=small_model, engine="onnxruntime", threads=1)
    with Runner(Overrides()) as runner:
        first, second = (turn.text for turn in runner.run(parse_scenario(text % (1, 2), Path("a")), target).turns)
        (again,) = runner.run(parse_scenario(text % (2, 1), Path("a")), target).turns
    assert again.reply["source"] == "model"
    assert again.text == second != first


def test_a_bundle_runs_its_own_command_and_game(townsfolk, game, tmp_path):
    (game / "personas" / "shipped.yaml").write_text("name: Shipped")
    manifest = {"command": [sys.executable, "-X", "utf8", "-m", "sidecar"], "game": game.name}
    (tmp_path / "bundle.json").write_text(json.dumps(manifest))
    (tmp_path / "a.yaml").write_text("npc: shipped\nsteps:\n- say: Well?\n  expect: {contains: Shipped}")
    assert townsfolk("test", tmp_path / "a.yaml", "--bundle", tmp_path, "--engine", "scripted").exit_code == 0
    refused = townsfolk("test", "--bundle", game)
    assert (refused.exit_code, "not a whole bundle" in refused.output) == (1, True)


def test_a_folder_with_no_scenario_is_wrong_usage(townsfolk, tmp_path):
    assert townsfolk("test", tmp_path).exit_code == 2
