"""How flows and skills are found, and what a mod may do with them."""

import pytest

from sidecar.content import Scope, fill, holds, placeholder_value
from sidecar.content.schema import Settings
from sidecar.world.checking import all_problems

CODE = "from sidecar.skill import Skill\nclass It(Skill):\n  def execute(self, context): pass\n"
TALK = "states: {a: {say: Hello., end: true}}"


def skill(folders, folder, code=CODE):
    folders.write(f"{folder}/skill.yaml", "description: Does it.")
    return folders.write(f"{folder}/skill.py", code)


def allow(folders):
    digests = [max(each.suggestion.split(), key=len) for each in folders.load().problems if "is off" in each.cause]
    folders.write("game/game.yaml", f"mods: {{allow_skills: [{', '.join(digests)}]}}")


def test_a_broken_edit_keeps_the_last_good_version_and_a_deletion_removes_it(folders):
    flow, code = folders.write("game/flows/quests/点心.yaml", TALK), skill(folders, "game/skills/it")
    library = folders.library()
    before = library.snapshot
    flow.write_text("states:\n  a:\n    next: b")
    code.write_text("\ndef (")
    reload = library.reload()
    assert [(problem.file, problem.line) for problem in reload.problems] == [(str(flow), 3), (str(code), 2)]
    assert not reload.content_changed
    assert (reload.snapshot.flows["点心"], reload.snapshot.skills["it"]) == (before.flows["点心"], before.skills["it"])
    for path in (flow, code, code.with_suffix(".yaml")):
        path.unlink()
    after = library.reload().snapshot
    assert (dict(after.flows), dict(after.skills), after.problems) == ({}, {}, ())


def test_the_order_of_states_is_a_change(folders):
    flow = folders.write("game/flows/f.yaml", "states: {a: {end: true}, b: {end: true}}")
    library = folders.library()
    flow.write_text("states: {b: {end: true}, a: {end: true}}")
    assert library.reload().content_changed


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({"it/skill.py": CODE}, "has no skill.yaml"),
        ({"it/skill.yaml": "timeout: 1"}, "has no skill.py"),
        ({"it.py": CODE}, "move it to skills/it/skill.py"),
        ({"it/skill.yaml": "timeout: 1", "it/skill.json": '{"timeout": 1}', "it/skill.py": CODE}, "already described"),
        (
            {"it/skill.yaml": "#\nevents: [opened]", "it/skill.py": CODE},
            "skill.yaml:2: error: `opened` is not a pattern",
        ),
        ({"it/skill.yaml": "timeout: 1", "it/skill.py": CODE.encode("utf-16")}, "not UTF-8"),
        ({"it/skill.yaml": "timeout: 1", "it/skill.py": "\nx = '你好'".encode("gbk")}, "not UTF-8"),
        ({"it/skill.yaml": "timeout: 1", "it/skill.py": "-" * 100_000 + "1"}, "not valid Python"),
        ({"it/skill.yaml": "timeout: 1", "it/skill.py": CODE, "it/big.bin": bytes(2 << 20)}, "larger than 1 MB"),
    ],
)
def test_a_skill_that_is_not_whole(folders, files, told):
    for name, content in files.items():
        folders.write(f"game/skills/{name}", content)
    assert told in str(folders.problem())
    assert not folders.load().skills


def test_files_in_place_of_the_folders_are_passed_over(folders):
    for name in ("game/skills", "game/flows", "mods/m/skills"):
        folders.write(name, "notes")
    assert folders.load().problems == ()


def test_check_never_runs_a_mods_skill_that_is_not_allowed(folders):
    mark = folders.root / "ran"
    skill(folders, "mods/m/skills/it", f"open({str(mark)!r}, 'w')\n{CODE}")
    (problem,) = all_problems(folders.library())
    assert (problem.severity, mark.exists()) == ("warning", False)
    allow(folders)
    assert (all_problems(folders.library()), mark.exists()) == ([], True)


@pytest.mark.parametrize(
    ("name", "stays_on"),
    [("skill.py", False), ("skill.yaml", False), ("a/b.dat", False), ("__pycache__/a.pyc", True), ("Thumbs.db", True)],
)
def test_the_digest_covers_all_that_can_run(folders, name, stays_on):
    skill(folders, "mods/m/skills/it")
    allow(folders)
    library = folders.library()
    path = folders.mods / "m/skills/it" / name
    folders.write(path, (path.read_bytes() if path.exists() else b"") + b"\n")
    library.reload()
    assert [sorted(each.files) for each in library.snapshot.skills.values()] == [["skill.py", "skill.yaml"]] * stays_on


def test_an_allowed_skill_cannot_be_renamed_or_displaced(folders):
    code = skill(folders, "mods/m/skills/it")
    allow(folders)
    skill(folders, "mods/z/skills/it", "x = 1")
    assert folders.load().skills["it"].folder == code.parent
    code.parent.rename(code.parent.with_name("other"))
    assert not folders.load().skills


@pytest.mark.parametrize("whole", [True, False])
def test_a_mod_cannot_shadow_or_add_to_a_games_skill(folders, whole):
    skill(folders, "mods/m/skills/IT") if whole else folders.write("mods/m/skills/it/helper.py", "")
    allow(folders)
    skill(folders, "game/skills/it")
    assert "a mod cannot replace or change" in folders.problem().cause
    assert [(each.from_mod, len(each.files)) for each in folders.load().skills.values()] == [(False, 2)]


@pytest.mark.parametrize(
    ("name", "content", "offered"),
    [
        ("ann", "skills+: [pay]", ("greet",)),
        ("ann", "skills: [own]", ("greet", "own")),
        ("new", "name: New\nskills: [pay, own]", ("own",)),
        ("new", "name: New\nextends: ann", ()),
    ],
)
def test_a_mod_cannot_move_the_games_skills_between_npcs(folders, name, content, offered):
    for folder in ("game/skills/greet", "game/skills/pay", "mods/m/skills/own"):
        skill(folders, folder)
    allow(folders)
    folders.write("game/personas/ann.yaml", "name: Ann\nskills: [greet]")
    folders.write(f"mods/m/personas/{name}.yaml", content)
    assert "allow_tools" in folders.problem().suggestion
    assert folders.load().personas[name].skills == offered


@pytest.mark.parametrize(
    "flow",
    [
        "states: {a: {call: give_gold, end: true}}",
        "states: {a: {skill: pay, end: true}}",
        "states: {a: {facts: {is_king: true}, end: true}}",
        "states: {a: {on: [{means: yes, publish: [quest.main.done]}]}}",
        "on: [{means: yes, facts: {is_king: true}}]\nstates: {a: {end: true}}",
        "slots: {n: {type: number, refuse: [{when: slots.n > 1, publish: a.b.c}]}}\nstates: {a: {end: true}}",
    ],
)
def test_a_mods_flow_only_talks_unless_the_game_allows_tools(folders, flow):
    skill(folders, "game/skills/pay")
    path = folders.write("mods/m/flows/f.yaml", flow)
    assert "allow_tools" in folders.problem().suggestion
    assert not folders.load().flows
    folders.write("game/flows/f.yaml", flow)
    path.write_text(TALK)
    assert "cannot replace it" in folders.problem().cause
    folders.write("game/game.yaml", "mods: {allow_tools: true}")
    assert folders.load().flows["f"].states["a"].say == ("Hello.",)


def test_a_mods_flow_may_replace_talk_and_run_an_allowed_skill(folders):
    skill(folders, "mods/m/skills/own")
    allow(folders)
    folders.write("game/flows/chat.yaml", TALK)
    folders.write("mods/m/flows/Chat.yaml", "states: {a: {skill: own, end: true}}")
    assert folders.load().flows["chat"].states["a"].skill == "own"


@pytest.mark.parametrize(
    "setting",
    [
        "engine: openai",
        "openai: {base_url: 'http://127.0.0.1:1/v1'}",
        "models: {far: x}",
        "model: x",
        "routes: [{model: authored}]",
        "mods: {allow_tools: true}",
    ],
)
def test_no_file_of_a_mod_changes_a_setting(folders, setting):
    (folders.game / "game.yaml").unlink()
    folders.write("game/personas/ann.yaml", "name: Ann")
    starts = {
        **dict.fromkeys(["game.yaml", "GAME.YML", "../game.yaml", "personas/ann.yaml", "personas/game.yaml"], ""),
        "lore/game.yaml": "text: A\n",
        "flows/game.yaml": f"{TALK}\n",
        "skills/game/skill.yaml": "",
    }
    for name, start in starts.items():
        folders.write(f"mods/m/{name}", start + setting)
    folders.write("mods/m/personas/b.yaml", f"name: B\ngeneration: {{{setting}}}")
    folders.write("mods/m/personas/c.yaml", "name: C\nextends: ../../game")
    snapshot = folders.load()
    assert (snapshot.settings, list(snapshot.personas), dict(snapshot.flows)) == (Settings(), ["ann"], {})
    assert len(snapshot.problems) >= len(starts) + 1


@pytest.mark.parametrize(
    ("settings", "told"),
    [
        ("models: {small: x}\nroutes: [{model: smal}]", "game.yaml:2: error: the route names `smal`"),
        ("models: {main: x}", "has a meaning of its own"),
        ("routes: [{model: main, personas: [an]}]", "not a persona; did you mean `ann`?"),
        ("routes:\n- {model: main, within: 9}\n- {model: main, within: 5, tasks: bark}", "game.yaml:3: warning"),
        ("engine: openai", "has no address"),
    ],
)
def test_faults_in_routes(folders, settings, told):
    folders.write("game/personas/ann.yaml", "name: Ann")
    folders.mods.mkdir()
    library = folders.library()
    folders.write("game/game.yaml", settings)
    library.reload()
    (problem,) = all_problems(library)
    assert told in str(problem)
    assert (problem in library.snapshot.problems) == (problem.severity == "error")


def test_check_reads_the_texts_of_flows_and_the_skills_of_personas(folders):
    folders.write("game/personas/ann.yaml", "name: Ann\ngreetings: ['{slots.n}']\nskills: [nothing]")
    flow = "slots: {n: {type: number}}\nstates: {a: {say: [{en: '{slots.n} {slot.n}'}, {zh: 好}], end: true}}"
    folders.write("game/flows/f.yaml", flow)
    told = "\n".join(map(str, all_problems(folders.library())))
    for expected in ("`{slots.n}` is not a placeholder", "not a skill", "did you mean `{slots.n}`", "has no zh text"):
        assert expected in told


def test_only_a_flow_names_slots_events_and_results(folders):
    more = {"slots": {"n": 2}, "event": {"at": {"x": [5, 6]}}, "result": "{player}"}
    assert holds("slots.n == 2 and event.at.x.1 == 6 and result and not result.x and not slots.m", Scope(**more))
    assert fill("{slots.n} {event.at.x} {result} {slots.m}{slots}", "Bo", {}, more=more) == "2 5, 6 {player} {slots}"
    assert [placeholder_value(text, "Bo", {}, "", more) for text in ("{slots.n}", "{slots.n}!")] == [2, "2!"]
    assert fill("{slots.n}", "Bo", {}) == "{slots.n}"
    folders.write("game/lore/a.yaml", "{text: A, when: not slots.n}")
    assert "only in a flow" in folders.problem().cause
