"""What the soak's sidecar must know, and what it may, though requests from several clients arrive in any order.

Each request that carries text has a mark in it. One save, load or other change of slots is open at a time.
"""

import re
from typing import NamedTuple

MARK = re.compile(r"zq[a-z]{6}")
REWINDS = ("load", "new_game")
SLOT_OPS = (*REWINDS, "save", "copy_slot", "delete_slot")


class Slot(NamedTuple):
    snapshot: str
    must: frozenset
    may: frozenset


class Ledger:
    def __init__(self):
        self.must = set()  # (NPC, mark): acknowledged, so it has to be among that NPC's memories
        self.may = set()  # any other mark that was ever issued is from before a load
        self.issued = set()
        self.slots = {}
        self.forgettable = []
        self.busy = False
        self._epoch, self._rewinding = 0, False
        self._saving = frozenset()
        self._unplaced = set()  # sent, but not known to have arrived before the open load
        self._after_the_load = set()

    @property
    def epoch(self):
        """None while a load is open, since a request sent then may fall on either side of it."""
        return None if self._rewinding else self._epoch

    def is_calm_since(self, request):
        return request.epoch is not None and request.epoch == self.epoch

    def sent(self, request):
        self.issued |= request.marks
        self.may |= request.marks
        self._after_the_load |= request.marks
        # The first client sends the loads, so its own requests are in order with them.
        if request.client:
            self._unplaced |= request.marks
        if request.op in SLOT_OPS:
            self.busy, self._saving = True, frozenset(self.must)
        if request.op in REWINDS:
            self._epoch, self._rewinding = self._epoch + 1, True
            self._after_the_load = set(self._unplaced)
            self.forgettable.clear()
        if request.op == "memories":
            request.expected = {known for known in self.must if known[0] == request.fields["npc"]}

    def heard_of(self, request):
        self._unplaced -= request.marks

    def ended(self, request, message):
        if message["type"] == "result":
            self._succeeded(request, message)
        if request.op in SLOT_OPS:
            self.busy = self._rewinding = False

    def stale_in(self, message):
        return (self.issued & set(MARK.findall(str(message)))) - self.may

    def lost_from(self, request, memories):
        found = {(memory["npc"], mark) for memory in memories for mark in MARK.findall(memory["text"])}
        whole = len(memories) < request.fields["limit"]
        return (request.expected & self.must) - found if whole and self.is_calm_since(request) else set()

    def _succeeded(self, request, result):
        op, fields = request.op, request.fields
        if op in ("say", "remember", "witness") and self.is_calm_since(request):
            known = {(npc, mark) for npc in fields.get("npcs") or [fields["npc"]] for mark in request.marks}
            self.must |= known
            if op == "remember":
                self.forgettable.append((*known, result["memory"]))
        elif op == "save":
            self.slots[fields["slot"]] = Slot(result["snapshot"], self._saving, frozenset(self.may))
        elif op == "copy_slot":
            self.slots[fields["to"]] = self.slots[fields["slot"]]
        elif op == "delete_slot":
            del self.slots[fields["slot"]]
        elif op in REWINDS:
            _, must, may = self.slots[fields["slot"]] if op == "load" else ("", (), ())
            self.must, self.may = set(must), self._after_the_load.union(may)
