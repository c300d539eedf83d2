"""One import, from the card's file to the files that it becomes."""

import re
from dataclasses import dataclass
from pathlib import Path

import msgspec
import yaml

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.content import limits
from sidecar.content.binding import Data
from sidecar.content.cards.container import read_card_file
from sidecar.content.cards.fitting import Fitter
from sidecar.content.cards.lorebook import read_lorebook
from sidecar.content.cards.prose import Prose, is_script, string, strings
from sidecar.content.documents import read_document
from sidecar.content.folders import Kind, Source, Survey
from sidecar.content.library import Library
from sidecar.content.lineage import key_of
from sidecar.content.problems import Invalid, printable, quoted
from sidecar.content.review import Measure
from sidecar.content.schema import Settings
from sidecar.content.writing import write_files
from sidecar.writing import HAN

# What the first TavernAI and Pygmalion editors called the fields.
_OLD_NAMES = {
    "char_name": "name",
    "char_persona": "description",
    "world_scenario": "scenario",
    "char_greeting": "first_mes",
    "example_dialogue": "mes_example",
}
_NOT_CARRIED = {
    "system_prompt": "the game's own instructions stay in charge",
    "post_history_instructions": "the game's own instructions stay in charge",
    "creator_notes": "they are for people, and never reach a prompt",
    "group_only_greetings": "there are no group chats",
    "assets": "the game draws its own characters",
    "tags": "they are for catalogues",
}
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)
_NAME_CHARACTERS = 100
_LORE_FILE_BYTES = limits.PERSONA_BYTES // 4
_TRAITS_CHARACTERS = 300


@dataclass(frozen=True)
class Imported:
    id: str
    is_persona: bool
    files: list[Path]
    lore_entries: int
    # How many of those entries hold a description that was too long for the prompt.
    overflow_entries: int
    left_out: list[str]


def import_file(file: Path, game: Path, measure: Measure, name: str | None = None, *, force: bool = False) -> Imported:
    """`game` is a game's folder or a mod's. Nothing is written unless all of it is valid."""
    try:
        return _import(file, game.resolve(), measure, name, force)
    except Invalid as fault:
        raise TownsfolkError(ErrorCode.BAD_CONTENT, str(fault.in_file(str(file)))) from None


def _import(file: Path, game: Path, measure: Measure, name: str | None, force: bool) -> Imported:
    outer = read_card_file(file)
    card = outer["data"] if isinstance(outer.get("data"), dict) else outer
    card = {new: card[old] for old, new in _OLD_NAMES.items() if old in card} | card
    existing = Survey(game, ()).layers[0].sources
    settings = Library(game).snapshot.settings if any(source.kind == "settings" for source in existing) else Settings()
    if name is not None and _id_from(name) != name.casefold():
        raise Invalid(f"{quoted(name)} cannot be an id", "use up to 60 letters, digits, `_` and `-`")
    is_persona = "entries" not in card
    title = " ".join(string(card.get("name")).split())[:_NAME_CHARACTERS]
    if is_persona and not title:
        raise Invalid("this is not a character card or a lorebook: it has no `name` and no `entries`")
    name = name or _id_from(title if is_persona else file.stem) or "imported"

    prose = Prose((string(card.get("nickname"))[:_NAME_CHARACTERS] or title) if is_persona else "{npc}")
    lore = read_lorebook(card.get("character_book") if is_persona else card, prose)
    persona = _persona(card, title, prose, settings) if is_persona else {}
    fitter = Fitter(settings, persona.get("language", settings.language), measure)
    overflow = fitter.fit_persona(persona, prose) if is_persona else []
    lore = fitter.fit_lore(lore, persona, prose) + overflow
    if not is_persona and not lore:
        raise Invalid("the lorebook has no entry that can be used", "; ".join(prose.left_out[:3]))

    contents: dict[tuple[Kind, str], object] = {}
    batches = _batches(lore)
    if is_persona:
        # A big lorebook goes in files of its own, which only this NPC knows.
        persona["lore"] = batches.pop(0)
        batches = [[entry | {"known_by": [name]} for entry in batch] for batch in batches]
        contents["personas", name] = {key: value for key, value in persona.items() if value}
    for number, batch in enumerate(batches, 1 + is_persona):
        contents["lore", name if number == 1 else f"{name}.part{number}"] = batch
    files = _write(contents, game, _credit(card), _replaced(existing, name, is_persona, force))
    return Imported(name, is_persona, files, len(lore), len(overflow), prose.left_out)


def _id_from(title: str) -> str:
    name = re.sub(r"[^\w-]+", "_", title.casefold())[:60].strip("_-")
    return f"{name}_" if _WINDOWS_DEVICES.fullmatch(name) else name


def _persona(card: Data, title: str, prose: Prose, settings: Settings) -> Data:
    extensions = card.get("extensions")
    for field, reason in _NOT_CARRIED.items():
        if card.get(field):
            prose.leave_out(f"`{field}`: {reason}")
    if isinstance(extensions, dict) and (used := [quoted(key) for key, value in extensions.items() if value]):
        prose.leave_out(f"`extensions`, which are for other programs: {', '.join(used[:10])}")

    description, personality, scenario = (
        prose.written(card.get(field)) for field in ("description", "personality", "scenario")
    )
    traits = [trait.strip() for trait in re.split("[,;，、；\n]", re.sub(r"^[^,:]{1,40}: ", "", personality))]
    is_list = len(personality) <= _TRAITS_CHARACTERS and all(len(trait.split()) <= 6 for trait in traits)
    background = "\n\n".join(filter(None, [description, "" if is_list else personality, scenario]))
    greetings: list[str] = []
    for greeting in strings(card.get("first_mes")) + strings(card.get("alternate_greetings")):
        if is_script(greeting):
            prose.leave_out("a greeting that is a script")
        elif len(speech := prose.spoken(prose.written(greeting))) > limits.CARD_GREETING_CHARACTERS:
            prose.leave_out(f"a greeting of more than {limits.CARD_GREETING_CHARACTERS} characters")
        elif len(greetings) == limits.CARD_GREETINGS:
            prose.leave_out(f"a greeting past the first {limits.CARD_GREETINGS}")
        elif speech:
            greetings.append(speech)

    persona: Data = {"name": title}
    sample = "".join([title, background, *greetings])[:5000]
    is_chinese = len(re.findall(f"[{HAN}]", sample)) > len(sample) / 3 and not re.search("[\u3040-\u30ff]", sample)
    if is_chinese and not settings.language.startswith("zh"):
        persona["language"] = "zh"
    return persona | {
        "background": background,
        "traits": [trait.rstrip(".。") for trait in traits if trait] if is_list else [],
        "greetings": greetings,
        "examples": prose.exchanges(card.get("mes_example"), {title, title.split()[0], prose.character}),
    }


def _batches(lore: list[Data]) -> list[list[Data]]:
    batches: list[list[Data]] = [[]]
    size = 0
    for entry in lore:
        size += len(msgspec.json.encode(entry))
        if size > _LORE_FILE_BYTES:
            batches.append([])
            size = 0
        batches[-1].append(entry)
    return batches


def _credit(card: Data) -> str:
    creator = string(card.get("creator"))[:_NAME_CHARACTERS]
    return f"# Imported from a card by {printable(creator)}.\n" if creator else ""


def _replaced(existing: list[Source], name: str, is_persona: bool, force: bool) -> list[Path]:
    """The files of an earlier import under this id."""
    kind = "personas" if is_persona else "lore"
    taken = [
        Path(source.path)
        for source in existing
        if (source.kind, key_of(source.id)) == (kind, key_of(name))
        or (source.kind == "lore" and re.fullmatch(rf"{re.escape(name)}\.part\d+", source.id))
    ]
    if taken and not force:
        raise Invalid(f"{taken[0]} is already there", "pass --id to choose another id, or --force to replace it")
    return taken


def _write(contents: dict[tuple[Kind, str], object], game: Path, credit: str, replaced: list[Path]) -> list[Path]:
    files = {}
    for (kind, name), content in contents.items():
        path = game / kind / f"{name}.yaml"
        files[path] = credit + yaml.dump(content, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=110)
        document = read_document(str(path), kind, name, files[path].encode())
        if document.problems or len(files[path].encode()) > limits.PERSONA_BYTES:
            cause = document.problems[0].cause if document.problems else "it is too large"
            raise Invalid(f"the card cannot be loaded here: {cause}", "shorten it")
    written = write_files(files)
    for path in replaced:
        if not any(path.samefile(new) for new in written):
            path.unlink()
    return written


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        """The passages of one entry share their keywords, and an author should be able to edit each alone."""
        return True


_Dumper.add_representer(
    str, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)
)
