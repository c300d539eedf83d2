import re
from html.parser import HTMLParser
from xml.etree import ElementTree

HOSTILE = "<script>alert(1)</script> [red]{{7*7}} ]]> \\e[2J\\0 \\u202e你好"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_every_output_shows_a_failure_and_keeps_dialogue_text(townsfolk, game, tmp_path):
    suite = game / "scenarios" / "more"
    suite.mkdir()
    (suite / "good.yaml").write_text(f'name: <b>x</b>\nnpc: chen\nsteps:\n- say: "{HOSTILE}"', "utf-8")
    (suite / "broken.yaml").write_text("npc: chen\nstesp: []")
    (suite / "bad.yaml").write_text(
        "npc: chen\nsteps:\n- remember: The stranger's horse is called Juniper.\n"
        f'- say: "{HOSTILE}"\n- say: What is my horse called?\n  expect:\n    contains: Clover',
        "utf-8",
    )
    junit, html = tmp_path / "out" / "junit.xml", tmp_path / "out" / "report.html"
    models = ["--model", "first", "--model", "second"]
    result = townsfolk(
        "test", suite, "--engine", "scripted", "--jobs", 2, *models, "--junit", junit, "--html", html, color=True
    )

    assert result.exit_code == 1
    cases = ElementTree.parse(junit).getroot()
    assert [(it.get("name"), it.get("tests"), it.get("failures"), it.get("errors")) for it in cases] == [
        ("first", "3", "1", "1"),
        ("second", "3", "1", "1"),
    ]
    page = Page(html.read_text("utf-8"))
    for shown in (result.output, cases.find(".//failure").text, page.text):
        for part in ("<script>alert(1)</script> [red]{{7*7}}", "你好", '"Clover" was not said', "You are Chen"):
            assert part in shown
        assert re.search(r"Memories:.*\n.*Juniper", shown)
        assert not any(control in shown for control in ("\x1b[2J", "\0", "\u202e"))
    assert "bad.yaml:7: contains" in result.output
    assert "broken.yaml:2: error: unknown field `stesp`; did you mean `steps`?" in result.output
    assert "second: 1 passed, 1 failed, 1 could not run" in result.output
    assert "script" not in page.tags
    assert page.tags.count("circle") == 2 * 2 * 3
    assert all(link.startswith("#") for link in page.links)
