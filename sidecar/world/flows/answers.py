"""What the player's line, or the option that they picked, does to a flow."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from sidecar.content.flows.schema import Transition
from sidecar.content.flows.values import SlotValue
from sidecar.dialogue.meaning import Meaning
from sidecar.numerals import amounts
from sidecar.world.flows.filling import Given, free_text
from sidecar.world.flows.hearing import ANSWER, START, Hearing, Match
from sidecar.world.flows.options import VALUES_OFFERED
from sidecar.world.flows.reading import Reading
from sidecar.world.flows.standing import Standing
from sidecar.world.flows.tables import pattern, wording
from sidecar.world.flows.walk import Walk


@dataclass
class Answer:
    values: Mapping[str, SlotValue] = field(default_factory=dict)
    counted: Mapping[str, str] = field(default_factory=dict)
    meant: list[Transition] = field(default_factory=list)  # the likeliest first. The first whose `when` holds is taken
    withdrawn: tuple[str, ...] = ()  # slots whose present value the player has spoken against
    denied: Collection[tuple[str, str]] = ()
    objection: tuple[str, str] | None = None  # a refused value that the line speaks of without giving it
    unclear: str = ""
    gives_up: bool = False  # the player cancels, and the flow has no transition for that
    leaves: bool = False

    def __bool__(self) -> bool:
        return bool(self.values or self.meant or self.withdrawn or self.objection or self.unclear or self.gives_up)


def by_words(at: Standing, hearing: Hearing, line: str) -> Answer:
    reading, asked, slots = hearing.read(line, at.npc.name), at.missing, at.progress.slots
    if listed := _by_place(at, reading):
        return Answer({asked: listed})
    given = hearing.given(reading, at.open_slots, asked)
    matches = hearing.by_words(reading, at.listeners, ANSWER)
    if not matches and (name := _awaited_text(at)) and (text := free_text(line, reading, given.values)):
        return Answer({name: text})
    answer = _with_examples(hearing, reading, given, matches)
    answer.withdrawn = tuple(name for name, key in given.denied if slots.get(name) == key and name not in given.values)
    changed = [name for name, value in answer.values.items() if slots.get(name) != value]
    _add_verdicts(at, answer, reading.verdicts or (("no",) if answer.withdrawn else ()), changed)
    if not (answer.gives_up or answer.leaves):
        answer.objection = _objection(at, answer, given, changed)
    return answer


async def by_meaning(at: Standing, hearing: Hearing, line: str, meaning: Meaning) -> Answer:
    reading = hearing.read(line, at.npc.name)
    # A question is no yes, however much it sounds like one.
    is_plain = not (reading.having("question", "unsure", "past", "aside"))
    listeners = [each for each in at.listeners if is_plain or not each.built_in]
    matches = await hearing.by_meaning(line, reading, listeners, ANSWER, meaning)
    return _with_examples(hearing, reading, hearing.given(reading, at.open_slots, at.missing), matches)


async def triggering(
    at: Standing, hearing: Hearing, line: str, meaning: Meaning | None
) -> tuple[float, Mapping[str, SlotValue]] | None:
    """How well the line fits one of the flow's triggers, and the values in it. Without `meaning`, by words alone."""
    reading, triggers = hearing.read(line, at.npc.name), [each for each in at.flow.triggers if each.means]
    if meaning:
        matches = await hearing.by_meaning(line, reading, triggers, START, meaning)
    else:
        matches = hearing.by_words(reading, triggers, START)
    for match in matches:
        values = hearing.given(reading, tuple(at.flow.slots), "", bool(match.example.phrase.slots)).values
        if at.holds(match.meant.when, values):
            return match.score, values
    return None


def act_on(walk: Walk, answer: Answer) -> bool:
    """False if it comes to nothing after all, since no condition lets it through."""
    walk.ruled_out = answer.denied
    if answer.objection:
        walk.object_to(*answer.objection)
        return True
    if not walk.offer(answer.values, answer.counted) or answer.unclear:
        walk.script.add(walk.asking_for(answer.unclear) if answer.unclear else "")
        return True
    giving = [each for each in walk.ways_out if not answer.values.keys().isdisjoint(each.gives)]
    if transition := next((each for each in (*giving, *answer.meant) if walk.permits(each)), None):
        walk.take(transition, answer.values if transition.means else ())
        return True
    if answer.gives_up:
        language = walk.npc.language
        walk.script.add(wording(language, "dropped"), wording(language, "drop_it").format(player=walk.npc.player))
        walk.stop("stopped", reason="cancel")
        return True
    withdrawn = [name for name in answer.withdrawn if name in walk.state.needs]
    for name in withdrawn:
        walk.emptied(name)
    return bool(answer.values or withdrawn)


def _with_examples(hearing: Hearing, reading: Reading, given: Given, matches: list[Match[Transition]]) -> Answer:
    """An example that names a value, such as "How much is the tart?", takes that slot from a question too."""
    values = dict(given.values)
    if matches and (named := matches[0].example.phrase.slots):
        values = hearing.given(reading, tuple(sorted(named)), "", True).values | values
    return Answer(values, given.counted, [match.meant for match in matches], denied=given.denied, unclear=given.unclear)


def _add_verdicts(at: Standing, answer: Answer, verdicts: tuple[str, ...], changed: list[str]) -> None:
    """Takes in a yes, a no, a cancel or a goodbye, unless a value in the same line has overtaken it."""
    if answer.withdrawn or answer.unclear or changed:
        # A yes or a no was said of the question as it stood, or of the slot, and a new value is no cancellation.
        is_void = bool(answer.unclear or at.missing in changed or at.shows(*changed))
        void = {"cancel", "yes", "no"} if is_void else {"yes"} if answer.withdrawn else {"cancel"}
        verdicts = tuple(each for each in verdicts if each not in void)
        answer.meant = [each for each in answer.meant if void.isdisjoint(each.built_in)]
    said = [each for verdict in verdicts for each in at.listeners if verdict in each.built_in]
    # "No, good choice though" is a no, and "Good choice, bye" a yes.
    overrules = said and verdicts != ("goodbye",)
    answer.meant = [*(each for each in answer.meant if not (overrules and each.built_in)), *said]
    answer.gives_up, answer.leaves = verdicts[:1] == ("cancel",), "goodbye" in verdicts


def _objection(at: Standing, answer: Answer, given: Given, changed: list[str]) -> tuple[str, str] | None:
    """Left to itself, a model may agree to what the flow refuses. And "yes, with walnuts" is no yes."""
    is_heedless = answer.unclear or (not changed and all("yes" in each.built_in for each in answer.meant))
    spoken_of = [*(given.named if is_heedless else ()), *(() if answer else sorted(given.denied))]
    others = ((name, key) for name, key in spoken_of if key != answer.values.get(name))
    return next((each for each in others if at.refusal(*each)), None)


def _by_place(at: Standing, reading: Reading) -> SlotValue | None:
    """ "The second one", of the options on offer."""
    wanted = [found for each in reading.having("choice") if (found := pattern("ordinal").search(each.text))]
    if not (wanted and at.missing and at.flow.slots[at.missing].type == "choice"):
        return None
    said = amounts(wanted[-1][0])
    place = int(said[0].value) if said else 0
    offered = list(at.allowed(at.missing, VALUES_OFFERED))
    return offered[place - 1] if offered and place <= len(offered) else None


def _awaited_text(at: Standing) -> str:
    awaited = [at.missing] if at.missing else [name for each in at.state.on for name in each.gives]
    return next((name for name in awaited if at.flow.slots[name].type == "text"), "")
