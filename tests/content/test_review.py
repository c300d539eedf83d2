import pytest

from sidecar.content.review import review


def found(folders):
    folders.mods.mkdir(exist_ok=True)
    return review(folders.library(), lambda persona, *_: len(str(persona.background)))


@pytest.mark.parametrize(
    ("name", "content", "line", "severity", "words"),
    [
        ("personas/a", "name: {en: A, zh: 甲}\nrules:\n- x\n- {en: y}", 4, "warning", "`rules` has no zh text"),
        ("personas/a", "name: A\ntitle: {zh: 甲}", 2, "warning", "no en text"),
        ("personas/a", "name: A\ngreetings: Hi {playr}", 2, "warning", "did you mean `{player}`?"),
        ("personas/a", "name: A\ngreetings: Hi {{user}}", 2, "warning", "did you mean `{player}`?"),
        ("personas/a", "name: A\ngreetings: Hi {gold}", 2, "warning", "`{facts.gold}`"),
        ("personas/a", "name: A\nsecrets:\n- text: x\n  when: trust > 60", 4, "warning", "from 0 to 1"),
        ("personas/a", "name: A\ntools:\n- name: t", 3, "warning", "no description"),
        ("personas/a", "name: A\nfallback_lines: [Sorry, what was that]", 2, "warning", "comma after `Sorry`"),
        ("personas/a", f"name: A\nbackground: {'x' * 700}", 2, "warning", "700 of 800"),
        ("personas/a", f"name: A\nbackground: {'x' * 900}", 2, "error", "too long for the prompt budget"),
        ("lore/a", "- x\n- text: y\n  known_by: chne", 3, "error", "did you mean `chen`?"),
        ("lore/a", f"- x\n- text: {'y' * 200}", 2, "warning", "`lore_tokens`"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_findings(folders, name, content, line, severity, words):
    folders.write("game/personas/chen.yaml", "name: Chen\ngreetings: Hi {player}, it is {facts.sky}.")
    path = folders.write(f"game/{name}.yaml", content)
    (problem,) = found(folders)
    assert (problem.file, problem.line, problem.severity) == (str(path), line, severity)
    assert words in problem.message


def test_a_spoken_line_needs_each_of_the_games_languages(folders):
    folders.write("game/game.yaml", "languages: [en, zh-CN]")
    folders.write("game/personas/own.yaml", "name: 甲\nlanguage: zh\ngreetings: 你好")
    folders.write("game/personas/chen.yaml", "name: Chen\ngreetings: Hi")
    assert ["missing translation" in problem.cause for problem in found(folders)] == [True]
    folders.write("mods/zh/personas/chen.yaml", "greetings: {en: Hi, zh: 你好}")
    assert found(folders) == []


def test_a_fault_in_a_template_is_reported_once_and_there(folders):
    path = folders.write("game/personas/guard.yaml", "template: true\ngreetings: Hi {playr}")
    for name in "ab":
        folders.write(f"game/personas/{name}.yaml", "name: X\nextends: guard")
    assert [(problem.file, problem.line) for problem in found(folders)] == [(str(path), 2)]
