"""The memories and questions on which recall is measured."""

import json
import random
import sys
from pathlib import Path
from typing import NamedTuple

import yaml

DATA = Path(__file__).parent / "data"
LOCOMO = Path(__file__).parents[3] / "shared/data/locomo/conversations.json"


class RecallSet(NamedTuple):
    name: str
    language: str
    memories: dict  # key -> the fields of `remember`
    questions: list  # (question, keys of the memories that answer it)
    unrelated: list  # lines for which nothing should be recalled


def written_sets():
    return [written_set(path.stem.removeprefix("recall_")) for path in sorted(DATA.glob("recall_*.yaml"))]


def written_set(name):
    data = yaml.safe_load((DATA / f"recall_{name}.yaml").read_bytes())
    # Shuffled, or the second memory of a two-step question would be found for lying next to the first.
    shuffled = random.Random(0).sample(list(data["memories"].items()), len(data["memories"]))
    memories = {key: {"text": text, "speaker": data.get("speaker")} for key, text in shuffled}
    questions = [(question, set(keys)) for question, *keys in data["questions"]]
    return RecallSet(name, data["language"], memories, questions, data["unrelated"])


def locomo_sets():
    """LoCoMo (Maharana et al., 2024, CC BY-NC 4.0): questions of categories 1 to 4 whose evidence exists."""
    if not LOCOMO.is_file():
        print(f"Skipping LoCoMo: {LOCOMO} is absent.", file=sys.stderr)
        return []
    return [_conversation(sample) for sample in json.loads(LOCOMO.read_bytes())]


def _conversation(sample):
    talk = sample["conversation"]
    memories = {
        turn["dia_id"]: {
            "text": f"{turn['text']} {turn.get('blip_caption', '')}".strip(),
            "speaker": turn["speaker"],
            "when": talk[f"{session}_date_time"],
        }
        for session, turns in talk.items()
        if isinstance(turns, list)
        for turn in turns
    }
    questions = [
        (item["question"], set(item["evidence"]))
        for item in sample["qa"]
        if item["category"] <= 4 and item["evidence"] and set(item["evidence"]) <= memories.keys()
    ]
    return RecallSet(sample["sample_id"], "en", memories, questions, [])
