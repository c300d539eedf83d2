"""Finds the flow that a game or a person asks for, or says why it cannot be had."""

from collections.abc import Mapping
from pathlib import Path

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.content.flows.schema import Flow
from sidecar.content.flows.values import fitted, wanted
from sidecar.content.library import Snapshot
from sidecar.content.problems import did_you_mean, quoted


def flow_named(content: Snapshot, flow_id: str) -> Flow:
    if flow_id in content.flows:
        return content.flows[flow_id]
    broken = (each for each in content.problems if Path(each.file).stem == flow_id and each.severity == "error")
    known = f"known: {', '.join(list(content.flows)[:20]) or 'none'}"
    hint = next((f"its file has an error: {each}" for each in broken), "") or did_you_mean(
        flow_id, content.flows, known
    )
    raise TownsfolkError(ErrorCode.UNKNOWN_FLOW, f"There is no flow {quoted(flow_id)}; {hint}")


def flow_to_start(content: Snapshot, flow_id: str, persona_id: str, values: Mapping[str, object]) -> Flow:
    flow = flow_named(content, flow_id)
    if not flow.suits(persona_id):
        cause = f"The flow `{flow_id}` is for {', '.join(flow.personas[:20])}. Add `{persona_id}` to its `personas`."
        raise TownsfolkError(ErrorCode.BAD_REQUEST, cause)
    for name, value in values.items():
        if name not in flow.slots:
            hint = did_you_mean(name, flow.slots, f"it has {', '.join(flow.slots) or 'none'}")
            raise TownsfolkError(ErrorCode.BAD_REQUEST, f"The flow `{flow_id}` has no slot {quoted(name)}; {hint}")
        if fitted(flow.slots[name], value) is None:
            cause = f"The slot `{name}` takes {wanted(flow.slots[name])}, not {quoted(value)}."
            raise TownsfolkError(ErrorCode.BAD_REQUEST, cause)
    return flow
