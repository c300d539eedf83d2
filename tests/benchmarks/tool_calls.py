"""How often a line calls the right tool with the right arguments, and what having tools costs in first text.

python -m tests.benchmarks.tool_calls routing [SET...] [--engine E] [--model M] [--misses]
python -m tests.benchmarks.tool_calls first-text [--engine E]
"""

import asyncio
import json
import re
import statistics
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import click
import jsonschema
import yaml

from bridge_protocol.errors import TownsfolkError
from bridge_protocol.launch import Sidecar
from sidecar.content import parse_tool
from sidecar.content.schema import Persona, Settings
from sidecar.dialogue.briefing import Briefing
from sidecar.dialogue.meaning import Meaning
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.tools.router import Router
from sidecar.inference.embedder import Embedder, add_embedder, default_embedder
from sidecar.inference.language_model import LanguageModel
from sidecar.inference.options import ModelOptions
from sidecar.memory.store import Store

DATA = Path(__file__).parent / "data"
BFCL = Path(__file__).parents[3] / "shared" / "data" / "bfcl"
SETS = [path.stem.removeprefix("tools_") for path in sorted(DATA.glob("tools_*.yaml"))]

REPORT = (
    "tool and arguments right {right}/{asking} (tool right {right_tool}, wrong calls {wrong_call}), "
    "false calls {false_calls}/{idle}, schemas broken {broken}"
)


@dataclass
class Case:
    name: str
    tools: list
    line: str
    tool: str | None = None
    accepted: dict | None = None  # for each argument, the values that count as right; "" means that it may be absent


def game_cases(name):
    for persona in yaml.safe_load((DATA / f"tools_{name}.yaml").read_bytes()):
        tools = [parse_tool(tool) for tool in persona["tools"]]
        for line, tool, arguments in persona["calls"]:
            yield Case(persona["name"], tools, line, tool, {key: [value] for key, value in arguments.items()})
        yield from (Case(persona["name"], tools, line) for line in persona["nothing"])


def bfcl_cases():
    def rows(name):
        return [json.loads(row) for row in (BFCL / f"{name}.jsonl").read_text("utf-8").splitlines()]

    answers = {row["id"]: row["ground_truth"][0] for row in rows("multiple_answers")}
    for row in rows("multiple") + rows("irrelevance"):
        tools = [parse_tool(tool | {"parameters": as_json_schema(tool["parameters"])}) for tool in row["function"]]
        [(tool, accepted)] = answers.get(row["id"], {None: None}).items()
        yield Case("Assistant", tools, row["question"][0][-1]["content"], tool, accepted)


def as_json_schema(schema):
    kind = {"dict": "object", "float": "number", "tuple": "array", "any": "string"}.get(schema["type"], schema["type"])
    kept = {"type": kind, "description": schema.get("description", "")}
    if kind == "object":
        kept["properties"] = {key: as_json_schema(child) for key, child in schema.get("properties", {}).items()}
        kept["required"] = [key for key in schema.get("required", []) if key in kept["properties"]]
    elif kind == "array":
        kept["items"] = as_json_schema(schema.get("items", {"type": "string"}))
    elif "enum" in schema:
        kept["enum"] = schema["enum"]
    return kept


def is_right(arguments, accepted):
    return arguments.keys() <= accepted.keys() and all(
        any(same(arguments.get(key, ""), value) for value in values) for key, values in accepted.items()
    )


def same(got, wanted):
    """Text is compared as BFCL compares it, without case, spaces or punctuation."""
    if isinstance(got, dict) and isinstance(wanted, dict):
        return is_right(got, {key: value if isinstance(value, list) else [value] for key, value in wanted.items()})
    if isinstance(got, list) and isinstance(wanted, list):
        return len(got) == len(wanted) and all(map(same, got, wanted))
    if isinstance(got, str) and isinstance(wanted, str):
        return re.sub(r"[ ,./\-_*^]", "", got.lower()) == re.sub(r"[ ,./\-_*^]", "", wanted.lower())
    return got == wanted


async def route(cases, language, model, misses=False):
    """Runs the router alone, with no speech."""
    embedder = Embedder(add_embedder(default_embedder([language])))
    tally, seconds = Counter(), []
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder) / "saves", state=Path(folder) / "state", private=True)
        store.vectors.use(embedder.embed, embedder.id)
        router = Router(model, Meaning(store.vectors), store.log)
        for number, case in enumerate(cases):
            npc = Npc(f"npc{number}", "npc", Persona(name=case.name), Settings(), language)
            *earlier, line = case.line.split(" >> ")
            for player, answer in zip(earlier[::2], earlier[1::2], strict=True):
                store.log.record_turn(npc.id, "say", player, answer)
            chat_format = (await model.ready()).format
            await router.prepare(Briefing(chat_format, npc, ""), case.tools)
            began = time.perf_counter()
            decision = await router.decide(Briefing(chat_format, npc, line), case.tools)
            called = decision.tool and decision.tool.name
            right = called == case.tool and (not called or is_right(decision.arguments, case.accepted))
            if called:
                tally["broken"] += not jsonschema.Draft202012Validator(decision.tool.parameters).is_valid(
                    decision.arguments
                )
            if case.tool:
                tally.update(
                    asking=1, right=right, right_tool=called == case.tool, wrong_call=bool(called) and not right
                )
            else:
                tally.update(idle=1, false_calls=not right)
                seconds.append(time.perf_counter() - began)
            if misses and not right:
                got = decision.arguments or decision.steer.direction
                print(f"  {case.line} -> {called} {got}, not {case.tool} {case.accepted or ''}")
        store.close()
    return tally, seconds


@click.group()
def main():
    pass


@main.command()
@click.argument("sets", nargs=-1, type=click.Choice([*SETS, "bfcl"]))
@click.option("--engine", default="auto")
@click.option("--model", default="smollm2-1.7b")
@click.option("--threads", default=1)
@click.option("--misses", is_flag=True, help="Print each line that went wrong.")
@click.option("--shard", nargs=2, default=(0, 1), help="K N: every Nth line, from the Kth.")
def routing(sets, engine, model, threads, misses, shard):
    async def run():
        language_model = LanguageModel()
        language_model.load(ModelOptions(model, engine, threads=threads))
        for name in sets or [*SETS, "bfcl"]:
            if name == "bfcl" and not BFCL.is_dir():
                print(f"bfcl: skipped, since {BFCL} is absent")
                continue
            cases = list(bfcl_cases() if name == "bfcl" else game_cases(name))[shard[0] :: shard[1]]
            tally, seconds = await route(cases, "zh" if name.startswith("zh") else "en", language_model, misses)
            median, mean = 1000 * statistics.median(seconds), 1000 * statistics.mean(seconds)
            print(f"{name}: {REPORT.format_map(tally)}; idle lines took {median:.1f} ms (median), {mean:.1f} (mean)")
        language_model.load(None)
        await language_model.settled()

    asyncio.run(run())


@main.command("first-text")
@click.option("--engine", default="auto")
@click.option("--threads", default=2)
@click.option("--every", default=1, help="Take every Nth line.")
def first_text(engine, threads, every):
    """Each line that asks for nothing, said to one NPC with tools and without, as the first of a conversation."""
    cases = [case for case in game_cases("en_kept") if not case.tool][::every]
    declared = {each["name"]: each["tools"] for each in yaml.safe_load((DATA / "tools_en_kept.yaml").read_bytes())}
    waits = {True: [], False: []}
    with tempfile.TemporaryDirectory() as saves, Sidecar(saves=saves, engine=engine, threads=threads) as sidecar:
        client = sidecar.client
        client.wait_until_ready()
        for number, case in enumerate([cases[0], *cases]):
            for has_tools in (True, False) if number % 2 else (False, True):
                client.request("new_game")
                client.request("register_tools", npc="tobin", tools=declared[case.name] if has_tools else [])
                client.request("prepare", npc="tobin")
                time.sleep(0.5 if number else 4)
                waits[has_tools].append(time_to_text(client, case.line))
    added = [
        (having - lacking, case.line)
        for having, lacking, case in zip(waits[True][1:], waits[False][1:], cases, strict=True)
    ]
    for seconds, line in sorted(added, reverse=True)[:8]:
        print(f"  {1000 * seconds:+.0f} ms: {line}")
    for name, measure in (("median", statistics.median), ("mean", statistics.mean)):
        having, lacking = (1000 * measure(waits[has_tools][1:]) for has_tools in (True, False))
        print(f"{name} of {len(cases)}: {lacking:.0f} ms, with tools {having:.0f} ms ({having / lacking - 1:+.0%})")


def time_to_text(client, line):
    began, wait = time.perf_counter(), None
    try:
        for event in client.stream("say", npc="tobin", text=line, seed=1):
            if event["type"] == "tool_call":
                client.request("tool_result", call=event["call"])
            elif event["type"] == "text" and wait is None:
                wait = time.perf_counter() - began
                client.request("cancel", target=event["id"])
    except TownsfolkError as error:
        if error.code != "cancelled":
            raise
    return wait


if __name__ == "__main__":
    main()
