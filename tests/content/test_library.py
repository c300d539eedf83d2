import os
import shutil

import pytest

from bridge_protocol.errors import TownsfolkError
from sidecar.content import Library, limits

CHEN = """
    name: Chen
    title: smith
    traits: [gruff]
    taboo_topics: [the war]
    aliases: [smith]
    state: {affinity: 30, mood: tired}
    tools: [{name: repair, description: Repair., when: facts.open}]
"""


@pytest.fixture
def game(folders):
    folders.write("game/personas/chen.yaml", CHEN)
    return folders


def test_a_persona_overrides_only_the_settings_that_it_names(folders):
    folders.write("game/game.yaml", "generation: {temperature: 0.1, max_tokens: 50}\nmemory: {recalled: 7}")
    persona = folders.persona("name: A\ngeneration: {max_tokens: 100}")
    assert (persona.generation.temperature, persona.generation.max_tokens, persona.memory.recalled) == (0.1, 100, 7)


def test_game_yaml_may_be_absent_but_not_broken(game):
    game.write("game/game.yaml", "title: x\nengine: ctranslat2")
    with pytest.raises(TownsfolkError, match=r"game\.yaml:2.*did you mean `ctranslate2`"):
        game.load()
    assert len(Library(game.game, strict=False).snapshot.problems) == 1
    (game.game / "game.yaml").unlink()
    assert list(game.load().personas) == ["chen"]
    with pytest.raises(TownsfolkError, match="townsfolk init"):
        Library(game.root)


def test_versions_follow_content_and_not_layout(game):
    game.write("game/personas/bo.yaml", "name: Bo\ntitle: x")
    library = game.library()
    before = library.snapshot
    game.write("game/personas/bo.yaml", "# note\r\ntitle: 'x'\r\nname: Bo\r\n")
    assert library.reload() is None
    game.write("game/personas/bo.yaml", "name: Bo\ntitle: y")
    reload = library.reload()
    assert reload.changed == ("bo",)
    assert before.version != reload.snapshot.version == game.load().version
    assert before.personas["bo"].title == "x"
    game.write("game/lore/a.yaml", "text: Iron.")
    reload = library.reload()
    assert (reload.changed, reload.content_changed) == ((), True)


@pytest.mark.parametrize("edit", ["name: [", "", "title: x", "name: X\nextends: nobody", "name: X\nextends: chen"])
def test_a_broken_edit_keeps_the_last_good_version(game, edit):
    library = game.library()
    good = library.snapshot.personas
    game.write("game/personas/chen.yaml", edit)
    reload = library.reload()
    assert (reload.snapshot.personas, len(reload.problems), reload.content_changed) == (good, 1, False)
    assert library.reload() is None
    game.write("game/personas/chen.yaml", "name: New")
    assert (library.reload().snapshot.personas["chen"].name, library.snapshot.problems) == ("New", ())


def test_broken_settings_and_lore_keep_their_last_good_versions(game):
    game.write("game/lore/a.yaml", "- Iron.")
    library = game.library()
    game.write("game/lore/a.yaml", "- txet: Gold.")
    game.write("game/game.yaml", "title: [")
    snapshot = library.reload().snapshot
    assert (snapshot.settings.title, snapshot.lore[0].text, len(snapshot.problems)) == ("Test", "Iron.", 2)


def test_game_yaml_caught_empty_in_the_middle_of_a_save_changes_nothing(game):
    library = game.library()
    game.write("game/game.yaml", "")
    assert (library.reload().content_changed, library.snapshot.settings.title) == (False, "Test")


def test_a_mod_is_charged_for_what_the_games_personas_inherit_from_it(game, monkeypatch):
    monkeypatch.setattr(limits, "MOD_PERSONA_BYTES", 5000)
    for number in range(10):
        game.write(f"game/personas/p{number}.yaml", "extends: chen")
    game.write("mods/m/personas/chen.yaml", "background: " + "x" * 1000)
    game.write("mods/m/personas/new.yaml", "name: New")
    assert "with what they inherit" in game.problem().cause
    assert game.load().personas["p0"].background == ""


def test_a_game_folder_that_goes_keeps_its_content(game):
    library = game.library()
    shutil.rmtree(game.game)
    assert list(library.reload().snapshot.personas) == ["chen"]


def test_templates(folders):
    folders.write("game/personas/base.yaml", "traits: [loyal]\nstate: {trust: 0.1}\ntitle: {en: guard, zh: 卫兵}")
    folders.write("game/personas/guard.yaml", "extends: base\ntemplate: true\nname: Guard\naliases: [old]")
    bo = folders.persona("extends: Guard\ntraits+: [lazy]\nstate: {mood: bored}\ntitle: {zh: 队长}", "gate/bo.yaml")
    assert (bo.name, bo.traits, bo.state.trust, bo.state.mood) == ("Guard", ("loyal", "lazy"), 0.1, "bored")
    assert (bo.title, bo.aliases) == ({"zh": "队长"}, ())
    library = folders.library()
    assert list(library.snapshot.personas) == ["bo"]
    folders.write("game/personas/base.yaml", "traits: [brave]")
    assert library.reload().snapshot.personas["bo"].traits == ("brave", "lazy")
    (folders.game / "personas/guard.yaml").unlink()
    assert library.reload().snapshot.personas["bo"].name == "Guard"


def test_broken_extends(game):
    for name, parent in {"a": "b", "b": "a", "c": "a", "d": "chenn"}.items():
        game.write(f"game/personas/{name}.yaml", f"name: X\nextends: {parent}")
    snapshot = game.load()
    a, _, c, d = snapshot.problems
    assert list(snapshot.personas) == ["chen"]
    assert ("cycle" in a.cause, "has errors" in c.cause, d.suggestion, d.line) == (
        True,
        True,
        "did you mean `chen`?",
        2,
    )


def test_extends_has_a_depth_limit(folders):
    for number in range(60):
        folders.write(f"mods/m/personas/p{number}.yaml", f"extends: p{number - 1}" if number else "name: X")
    assert len(folders.load().personas) == limits.EXTENDS_DEPTH + 1


def test_two_files_cannot_share_an_id(game):
    game.write("game/personas/old/Chen.json", '{"name": "Other"}')
    assert "already taken" in game.problem().cause
    assert game.load().personas["chen"].name == "Chen"


def test_mods_apply_by_folder_and_then_by_name(game):
    game.write("mods/B/personas/chen.yaml", "title: second\ntraits+: [b]\nstate: {affinity: 90}")
    game.write("mods/a/Personas/CHEN.yaml", "title: first\ntraits+: [a]\nname: {zh: 老陈}\nspeech_style: a")
    game.write("more/0/personas/chen.yaml", "speech_style: last")
    game.write("mods/a/personas/bo.yaml", "name: Bo")
    game.write("mods/.off/personas/chen.yaml", "name: Off")
    snapshot = Library(game.game, [game.mods, game.root / "more"]).snapshot
    chen = snapshot.personas["chen"]
    assert (snapshot.mods, sorted(snapshot.personas), snapshot.problems) == (("a", "B", "0"), ["bo", "chen"], ())
    assert (chen.title, chen.traits, chen.speech_style) == ("second", ("gruff", "a", "b"), "last")
    assert (chen.name, chen.state.affinity, chen.state.mood) == ({"en": "Chen", "zh": "老陈"}, 90, "tired")


def test_one_mod_can_be_named_as_the_mods_folder(game):
    game.write("mods/personas/bo.yaml", "name: Bo")
    assert sorted(game.load().personas) == ["bo", "chen"]


def test_lore_adds_up_and_an_id_replaces(game):
    game.write("game/lore/a.yaml", "- {id: king, text: Alive.}\n- Iron.")
    game.write("mods/m/lore/a.json", '{"entries": [{"id": "king", "text": "Dead."}, {"text": "Gold."}]}')
    assert [entry.text for entry in game.load().lore] == ["Dead.", "Iron.", "Gold."]


@pytest.mark.parametrize("patch", ["title: [", "titel: x", "extends: bo", "extends: nobody", "name: ''"])
def test_a_broken_mod_harms_neither_the_game_nor_another_mod(game, patch):
    game.write("game/personas/bo.yaml", "extends: chen\nname: Bo")
    game.write("mods/good/personas/chen.yaml", "speech_style: Loud.")
    expected = game.load().personas
    path = game.write("mods/bad/personas/chen.yaml", patch)
    assert game.load().personas == expected
    assert game.problem().file == str(path)


def test_removing_a_mod_undoes_it(game):
    before = game.load().version
    game.write("mods/a/personas/bo.yaml", "name: Bo")
    game.write("mods/a/personas/chen.yaml", "title: x")
    game.write("mods/b/personas/bo.yaml", "title: x")
    library = game.library()
    shutil.rmtree(game.mods / "a")
    assert (library.reload().changed, library.snapshot.version) == (("bo", "chen"), before)


def test_a_mod_cannot_change_settings_tools_or_taboos(game):
    game.write("game/personas/bo.yaml", "name: Bo")
    before = game.load()
    game.write("mods/m/game.yaml", "guard: {enabled: false}\nmods: {allow_tools: true}")
    game.write("mods/m/personas/chen.yaml", "title: x\ntemplate: true\ntaboo_topics: []\ntools: [{name: repair}]")
    game.write("mods/m/personas/bo.yaml", "extends: chen\ngeneration: {timeout: 3000, prompt_tokens: 6000}")
    game.write("mods/m/personas/new.yaml", "name: New\ntools+: [{name: give_gold}]\naliases: [chen, smith]")
    after = game.load()
    chen, bo, new = (after.personas[name] for name in ("chen", "bo", "new"))
    assert (after.settings, after.aliases) == (before.settings, {"smith": "chen"})
    assert (chen.title, chen.tools, chen.taboo_topics) == ("x", before.personas["chen"].tools, ("the war",))
    assert (bo.tools, new.tools, bo.generation) == ((), (), before.settings.generation)
    told = " ".join(problem.cause for problem in after.problems)
    assert all(words in told for words in ("game's settings", "change tools", "`timeout`", "alias `smith`"))


def test_a_mod_cannot_take_an_alias_or_unlink_a_taboo(game):
    game.write("game/personas/aa.yaml", "extends: chen\nname: A")
    game.write("game/personas/zz.yaml", "name: Z")
    game.write("mods/m/personas/aa.yaml", "extends: zz\naliases: [smith]")
    snapshot = game.load()
    assert (snapshot.aliases, snapshot.personas["aa"].taboo_topics) == ({"smith": "chen"}, ("the war",))


def test_a_game_can_allow_tools(game):
    game.write("game/game.yaml", "mods: {allow_tools: yes}")
    game.write("mods/m/personas/chen.yaml", "tools+: [{name: sell}, {name: repair}]")
    assert [(tool.name, tool.when) for tool in game.load().personas["chen"].tools] == [("repair", ""), ("sell", "")]


@pytest.mark.skipif(os.name == "nt", reason="links and pipes need privileges on Windows")
def test_links_and_pipes_are_refused(game):
    outside = game.write("outside/private.yaml", "name: Private")
    personas = game.write("mods/m/personas/bo.yaml", "name: Bo").parent
    (personas / "file.yaml").symlink_to(outside)
    (personas / "loop").symlink_to(personas)
    (personas / "twin.yaml").symlink_to("bo.yaml")
    (personas.parent / "lore").symlink_to(outside.parent)
    os.mkfifo(personas / "pipe.yaml")
    snapshot = game.load()
    assert (sorted(snapshot.personas), snapshot.lore, len(snapshot.problems)) == (["bo", "chen", "twin"], (), 4)


@pytest.mark.parametrize("limit", ["MOD_ENTRIES", "MOD_BYTES", "MOD_VALUES"])
def test_a_mod_past_a_limit_is_left_out_whole(game, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 20)
    for number in range(25):
        game.write(f"mods/big/personas/p{number}.yaml", "name: X")
    game.write("mods/small/personas/bo.yaml", "name: B")
    assert sorted(game.load().personas) == ["bo", "chen"]
    assert "not loaded" in game.problem().cause


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("mods/m/m/personas/bo.yaml", "second folder"),
        ("game/persona/bo.yaml", "did you mean `personas`"),
        ("game/personas/bo.yaml.txt", "rename it to bo.yaml"),
        ("game/personas/bo.png", "townsfolk import"),
        ("mods/m.zip", "unpack"),
    ],
)
def test_a_misplaced_file_is_pointed_out(game, name, words):
    game.write(name, "name: Bo")
    assert words in game.problem().message


def test_what_editors_leave_behind_is_ignored(game):
    for name in ("._chen.yaml", "chen.yaml~", ".chen.yaml.swp", "chen.yaml.bak", "README.md"):
        game.write(f"game/personas/{name}", b"\xff")
    assert game.load().problems == ()


def test_a_former_id_still_names_the_persona(game):
    game.write("game/game.yaml", "routes: [{personas: [smith], model: authored}]")
    game.write("game/flows/a.yaml", "personas: smith\nstates: {a: {say: Hello., end: true}}")
    game.write("game/lore/a.yaml", "entries: [{id: a, text: Iron is dear., keywords: [iron], known_by: [smith]}]")
    snapshot = game.load()
    assert not snapshot.problems
    assert snapshot.flows["a"].suits("chen")
    assert snapshot.settings.routes[0].personas == snapshot.lore[0].known_by == ("chen",)
