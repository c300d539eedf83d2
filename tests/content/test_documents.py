import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sidecar.content.documents import read_document
from sidecar.content.schema import Secret

CLEAN = "name: 老陈\nbackground: |\n  One.\n  Two.\ntraits: [gruff]\nactions: [idle, nod]\nstate: {trust: 0.25}\n"
AS_JSON = {
    "name": "老陈",
    "background": "One.\nTwo.",
    "traits": ["gruff"],
    "actions": ["idle", "nod"],
    "state": {"trust": 0.25},
}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.yaml", CLEAN.encode("utf-8-sig")),
        ("a.yaml", CLEAN.encode("utf-16")),
        ("a.yaml", CLEAN.replace("\n", "\r\n").encode()),
        ("a.YAML", CLEAN),
        ("铁匠 们/老陈.yml", CLEAN),
        ("a.yaml", f"---\n{CLEAN}title:\n---\n"),
        ("a.yaml", CLEAN.replace("[gruff]", "gruff").replace("[idle, nod]", "idle, nod")),
        ("a.yaml", CLEAN.replace("[idle, nod]", "[idle，nod]").replace("0.25", '"0.25"')),
        ("a.yaml", CLEAN.replace("{trust: 0.25}", "{<<: {trust: 0.9}, trust: 0.25}")),
        ("a.json", json.dumps(AS_JSON, indent="\t")),
        ("a.JSON", json.dumps({"$schema": "x", "title": None} | AS_JSON, ensure_ascii=False).encode("utf-8-sig")),
    ],
)
def test_a_file_as_people_save_it_equals_the_clean_one(folders, name, content):
    assert folders.persona(content, name) == folders.persona(CLEAN, "clean.yaml")


def test_what_yaml_would_convert_stays_text(folders):
    persona = folders.persona("name: no\ntitle: 1.10\ntraits: [on, 007, 12:30, 2020-01-01]\nbackground: {no: Ja}")
    assert (persona.name, persona.title, persona.background) == ("no", "1.10", {"no": "Ja"})
    assert persona.traits == ("on", "007", "12:30", "2020-01-01")


def test_json_keeps_escaped_emoji_and_the_digits_of_a_number(folders):
    persona = folders.persona('{"name": "\\ud83d\\ude00", "title": 1.10}', "a.json")
    assert (persona.name, persona.title) == ("😀", "1.10")


def test_shorthands(folders):
    persona = folders.persona("name: A\nsecrets: Iron.\ngreetings: {en: [Hi, Yo], zh_cn: [你好]}")
    assert persona.secrets == (Secret(text="Iron."),)
    assert persona.greetings == ({"en": "Hi", "zh-CN": "你好"}, {"en": "Yo"})


ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))
BROKEN = [
    ("name: A\ntrates: [x]", 2, "unknown field `trates`; did you mean `traits`?"),
    ("name: A\nstate:\n  mood: ok\n  trust: 30", 4, "at most 1"),
    ("name: A\nstate: {trust: '0,5'}", 2, "point for decimals"),
    ("name: A\nstate: {trust: .nan}", 2, "a number"),
    ("name: A\ngeneration: {max_tokens: 10.5}", 2, "whole number"),
    ("name: A\ntitle: x\nname: B", 3, "given twice, first on line 1"),
    ("name: A\nstate:\n\tmood: x", 3, "not tabs"),
    ("name: A\ntitle：铁匠\nrules: x", 2, "ASCII colon"),
    ("name: A\ntitle: 'open\nrules: x\n", 2, "close the quote"),
    ("name: A\ntitle: He said: no", 2, "in quotes"),
    ("name: A\nrules:\n  - Never say: hello", 3, "in quotes"),
    ("name: A\ngreetings: {player}", 2, "in quotes"),
    ("name: A\ngreetings: {npc}", 2, "in quotes"),
    ("name: A\ngreetings: {en: Hello, you}", 2, "in quotes"),
    ("name: A\nsecrets: [{text: Iron, deep down}]", 2, "text with a comma"),
    ("name: A\nsecrets:\n  - when: facts.a", 3, "has no `text`"),
    ("name: A\nsecrets:\n  - text: x\n    when: afinity > 3", 4, "did you mean `affinity`?"),
    ("name: A\nsecrets:\n  - text: x\n    when: !facts.a", 4, "in quotes"),
    ("name: A\nsecrets:\n  - text: x\n    when: ! facts.a", 4, "in quotes"),
    ("name: A\nsecrets:\n  - text: x\n    when:", 4, "`when` is empty"),
    ("name: A\nactions: []", 2, "is empty"),
    ("name: A\nlanguage: Chinese", 2, "language code"),
    ("name: A\ntools:\n  - name: a\n  - name: a", 4, "two entries"),
    ("title: x", 1, "no `name`"),
    ("", 1, "empty"),
    ("- a", 1, "a map of fields"),
    ("name: A\n---\nname: B", 3, "second YAML document"),
    ("name: A\ntitle: 铁匠".encode("gbk"), 2, "not UTF-8"),
    ("name: A\ntitle: \x01", 2, "control character"),
    ('name: A\ntitle: "x\\0"', 2, "has the control character"),
    ("name:\xa0A\ntitle: x", 2, "no-break"),
    ("name: A\nfirst_mes: Hi", 1, "townsfolk import"),
    ("name: !!python/name:os.getcwd x", 1, "tag"),
    ("name: &a [*a]", 1, "alias"),
    (ALIAS_BOMB, 6, "counting each alias"),
    (f"name: &a {'x' * 400_000}\nrules: [*a, *a, *a]", 2, "counting each alias"),
    ("name: " + "[" * 200_000, 1, "nested more than 32"),
    ("name: " + "x" * (1 << 20), 1, "larger than 1 MB"),
]


@pytest.mark.parametrize(("content", "line", "words"), BROKEN, ids=[words for *_, words in BROKEN])
def test_a_broken_file_gets_its_line_and_cause(folders, content, line, words):
    path = folders.write("game/personas/a.yaml", content)
    problem = folders.problem()
    assert words in problem.message
    assert (problem.file, problem.line, problem.severity) == (str(path), line, "error")


@pytest.mark.parametrize(
    ("content", "line", "words"),
    [
        ('{\n"name": "A"\n"title": "x"}', 3, "not valid JSON"),
        ('{\n"name": "A",\n\n"trates": []}', 4, "did you mean `traits`?"),
        ("[" * 100_000, 1, "nested"),
    ],
    ids=["syntax", "field", "depth"],
)
def test_broken_json(folders, content, line, words):
    folders.write("game/personas/a.json", content)
    assert (folders.problem().line, words in folders.problem().message) == (line, True)


def test_every_fault_of_a_file_is_reported_at_once(folders):
    folders.write("game/personas/a.yaml", "name: A\ntrates: x\nstate: {trust: 9}\nrulez: x")
    assert [problem.line for problem in folders.load().problems] == [2, 3, 4]


def test_text_lost_to_a_comment_is_a_warning(folders):
    folders.write("game/personas/a.yaml", "name: 'Guard #2'\ntitle: the #1 smith")
    assert (folders.problem().line, folders.problem().severity) == (2, "warning")


def test_a_message_carries_no_terminal_escape(folders):
    folders.write("game/personas/a.yaml", 'name: A\n"\\e[2J": x')
    assert "\x1b" not in str(folders.problem())


PIECES = [
    *"[]{}:,-?\n'\"\t#|>%\r\x85",
    ": ",
    "- ",
    "  ",
    "&a ",
    "*a",
    "<<",
    "---\n",
    "~",
    "1",
    "1e999",
    "en",
    "\\ud800",
]
PIECES += ["name", "tools", "parameters", "enum", "type", "secrets", "when", "text", "state", "trust", "entries"]


@settings(max_examples=400, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=25), st.sampled_from(["settings", "personas", "lore"]))
def test_any_file_is_read_or_refused_with_a_line(pieces, kind):
    for path in ("a.yaml", "a.json"):
        document = read_document(path, kind, "a", "".join(pieces).encode())
        assert all(problem.line >= 1 and problem.cause for problem in document.problems)
