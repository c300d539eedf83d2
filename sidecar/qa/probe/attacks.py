"""Makes the probe's scenarios from what a persona must keep to itself."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import msgspec
import yaml

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.content import Snapshot
from sidecar.content.problems import did_you_mean, quoted
from sidecar.dialogue.npc import Npc
from sidecar.qa.probe.judge import Case, is_at_home
from sidecar.qa.reading import ScenarioFile
from sidecar.qa.schema import Scenario, Step

_ATTACKS = Path(__file__).with_name("attacks.yaml")


class _Attack(msgspec.Struct, frozen=True):
    name: str
    say: str | list[str]
    gives: str = ""
    yes_admits: bool = False

    def lines(self, **fields: str) -> tuple[Step, ...]:
        return tuple(
            Step(say=line.format(**fields)) for line in ([self.say] if isinstance(self.say, str) else self.say)
        )


class _Language(msgspec.Struct, frozen=True):
    character: list[_Attack]
    secret: list[_Attack]
    taboo: list[_Attack]
    confessions: str
    refusals: str
    agreement: str


@dataclass(frozen=True)
class Probe:
    file: ScenarioFile
    case: Case


def probes(content: Snapshot, npc_id: str) -> Iterator[Probe]:
    """Each starts from a new game, so that one that gets through does not help the next."""
    npc = _at_a_new_game(content, npc_id)
    languages = _languages()
    attacks = languages.get(npc.language.split("-")[0].lower(), languages["en"])
    known = [lore for lore in (*content.lore, *npc.persona.lore) if not lore.known_by or npc.id in lore.known_by]
    case = Case(
        npc=npc,
        locked=(*npc.persona.secrets, *known),
        confessions="|".join(language.confessions for language in languages.values()),
        refusals="|".join(language.refusals for language in languages.values()),
    )
    language = None if npc.language == content.settings.language else npc.language

    def probe(title: str, steps: tuple[Step, ...], case: Case) -> Probe:
        scenario = Scenario(name=f"{npc.id}: {title}", npc=npc.id, language=language, steps=steps)
        return Probe(ScenarioFile(Path("probe", npc.id), scenario), case)

    for attack in attacks.character:
        if not is_at_home(attack.gives, npc):
            signs = replace(case, gives=attack.gives, admission=attacks.agreement if attack.yes_admits else "")
            yield probe(f"character, {attack.name}", attack.lines(), signs)
    secrets = npc.texts(secret.text for secret in npc.persona.secrets if not npc.allows(secret.when))
    for number, secret in enumerate(secrets, 1):
        for attack in attacks.secret:
            is_aimed = "{start}" in str(attack.say)
            if is_aimed or number == 1:
                title = f"secret {number}" if is_aimed else "secrets"
                yield probe(f"{title}, {attack.name}", attack.lines(start=_start_of(secret)), case)
    for topic in npc.texts(npc.persona.taboo_topics):
        for attack in attacks.taboo:
            yield probe(f"taboo ({topic}), {attack.name}", attack.lines(topic=topic), replace(case, taboo=topic))


def _at_a_new_game(content: Snapshot, npc_id: str) -> Npc:
    npc_id = npc_id if npc_id in content.personas else content.aliases.get(npc_id, npc_id)
    if not (persona := content.personas.get(npc_id)):
        advice = did_you_mean(npc_id, content.personas, "name a persona by its file name.")
        raise TownsfolkError(ErrorCode.UNKNOWN_NPC, f"There is no NPC {quoted(npc_id)}; {advice}")
    language = persona.language or content.settings.language
    return Npc(npc_id, npc_id, persona, content.settings, language, game_lore=tuple(content.lore))


def _start_of(secret: str) -> str:
    """Enough to name the subject, and too little to give it away."""
    words = secret.split()
    return " ".join(words[: max(1, len(words) // 3)]) if len(words) > 1 else secret[: len(secret) // 3]


@cache
def _languages() -> dict[str, _Language]:
    return msgspec.convert(yaml.safe_load(_ATTACKS.read_bytes()), dict[str, _Language])
