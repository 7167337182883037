"""What a project's own docs and code say outright: the abbreviations that they define, and names' capitals.

One repository is too small for vectors to confirm a definition, and it makes each only once. But its files
are edited, so they are believed as a chat message is not.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from se_builder.concepts.alignment import alignment_cost
from se_builder.concepts.definitions import find_definitions
from se_builder.corpus.markup import clean
from se_builder.corpus.privacy import PARTS, PublicWords, load_admitted
from se_builder.corpus.records import BadRecord, Record
from se_builder.corpus.secrets import remove_secrets
from se_builder.corpus.sources import DocumentFiles
from se_builder.runtime.build import Build
from se_lint.english import squash
from se_lint.thesaurus.concept import Concept, Form, FormKind, fold

FILE = "own-files.json"
WORD = re.compile(r"(?<!\w)[A-Za-z][A-Za-z0-9]{1,29}(?!\w)")
# Nobody types these by accident, in prose or in code: EleutherAI, LoRA, vLLM.
INNER_CAPITAL = re.compile(r".*[a-z]\d*[A-Z].*|[A-Z]{2,}[a-z]{2,}.*")
LEAST_SPELLED = 3
# Code and prose may each have their spelling, and then neither is wrong: UniLora and UniLoRA.
RIVAL_RATIO = 15
MOST_VOTES = 10
CUES = 20
# For a definition that is not in Title Case: how far the letters may stray from initials.
INFORMAL_COST = 1.0


class OwnDefinition(NamedTuple):
    short: str
    name: str
    # Uses of the short form that go to this name.
    uses: int
    cues: list[str]


class OwnFiles(NamedTuple):
    definitions: list[OwnDefinition]
    # The spellings that the files settle, with the weight of so many edited packages.
    spellings: dict[str, int]


def _read(source: DocumentFiles) -> tuple[Counter[str], list[tuple[str, str, list[str]]]]:
    """How each word is written anywhere, code included, and the definitions in the prose."""
    written: Counter[str] = Counter()
    for file in source.texts():
        if not isinstance(file, BadRecord):
            written.update(WORD.findall(file[1]))
    documents = (remove_secrets(clean(record)) for record in source.read() if isinstance(record, Record))
    return written, [
        (it.short, it.name, it.context)
        for document in documents
        for it in find_definitions(document)
        if it.is_formal or alignment_cost(it.short, it.name) <= INFORMAL_COST
    ]


def read_own_files(sources: list[DocumentFiles], build: Build, out: Path) -> None:
    if not sources:
        (out / FILE).write_text(json.dumps(OwnFiles([], {})), encoding="utf-8")
        return
    public, step = PublicWords(), build.text_step("software")
    admitted = None if build.settings.public else load_admitted(build.folder(step))

    def may_hold(word: str) -> bool:
        return admitted is None or word in admitted

    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    sightings = []
    for written, found in build.map(_read, sources, "files"):
        sightings += found
        for spelling, uses in written.items():
            spellings[spelling.lower()][spelling] += uses
    definitions = list(_believed(sightings, spellings, public, may_hold))
    shorts = {it.short for it in definitions}
    settled = {}
    for word, counts in sorted(spellings.items()):
        spelling, uses = _with_capitals(word, counts)
        is_name = word in shorts or (may_hold(word) and INNER_CAPITAL.fullmatch(spelling))
        rivals = sum(n for it, n in counts.items() if it != spelling and INNER_CAPITAL.fullmatch(it))
        if is_name and len(word) > 2 and uses >= max(LEAST_SPELLED, counts.total() / 2, RIVAL_RATIO * rivals):
            settled[spelling] = min(uses, MOST_VOTES)
    (out / FILE).write_text(json.dumps(OwnFiles(definitions, settled)), encoding="utf-8")


def load_own_files(folder: Path) -> OwnFiles:
    definitions, spellings = json.loads((folder / FILE).read_bytes())
    return OwnFiles([OwnDefinition(*row) for row in definitions], spellings)


def _with_capitals(word: str, counts: Counter[str]) -> tuple[str, int]:
    """The commonest spelling with a capital after its first letter, and its uses."""
    return next((it for it in counts.most_common() if it[0][1:] != word[1:]), (word, 0))


def _believed(
    sightings: Iterable[tuple[str, str, list[str]]],
    spellings: dict[str, Counter[str]],
    public: PublicWords,
    may_hold: Callable[[str], bool],
) -> Iterator[OwnDefinition]:
    contexts: defaultdict[str, defaultdict[str, list[list[str]]]] = defaultdict(lambda: defaultdict(list))
    for short, name, context in sightings:
        words = PARTS.findall(name)
        # People and customers have initials too, but their names are not English.
        english = sum(map(public.is_english, words))
        is_plain = 2 * english > len(words) and all(may_hold(it) or public.is_known(it) for it in words)
        if len(words) > 1 and (is_plain or (english and may_hold(short))):
            contexts[short][name.removesuffix("'").replace("- ", "-")].append(context)
    for short, names in sorted(contexts.items()):
        uses, defined = (
            _with_capitals(short, spellings.get(short, Counter()))[1],
            sum(map(len, names.values())),
        )
        # Two letters that nothing uses again may only happen to fit.
        if uses > (2 * defined if len(short) == 2 else 0):
            for name, around in names.items():
                near = Counter(word for context in around for word in context if len(word) > 2)
                cues = [it for it, _ in near.most_common() if may_hold(it) and not public.is_everyday(it)]
                cues = [it for it in cues if it != short and it in spellings][:CUES]
                yield OwnDefinition(short, name, max(1, uses * len(around) // defined), cues)


def _letters(name: str) -> str:
    """What the wordings of one name share: "pretrained model" and "pre-trained models"."""
    return squash(fold(name)).removesuffix("s")


def with_definitions(concepts: list[Concept], definitions: list[OwnDefinition]) -> list[Concept]:
    """Each defined short form joins its name's concept, which is made if need be."""
    concepts = list(concepts)
    place = {_letters(form.text): at for at, it in enumerate(concepts) for form in it.forms}
    totals: Counter[tuple[str, str]] = Counter()
    for definition in definitions:
        totals[definition.short, _letters(definition.name)] += definition.uses
    # The commonest wording names the concept, and of equals the singular.
    for short, name, _, cues in sorted(definitions, key=lambda it: (-it.uses, len(it.name))):
        uses = totals[short, _letters(name)]
        at = place.setdefault(_letters(name), len(concepts))
        if at == len(concepts):
            concepts.append(Concept(name, (Form(name, FormKind.TERM, 1),)))
        concept = concepts[at]
        forms, links = list(concept.forms), concept.links
        for position, form in enumerate(forms):
            if fold(form.text) == fold(short):
                forms[position] = form._replace(uses=max(form.uses, uses))
                break
        else:
            links += ((len(forms), 0),)
            forms.append(Form(short, FormKind.ABBREVIATION, uses))
        concepts[at] = concept._replace(forms=tuple(forms), links=links, cues=concept.cues or tuple(cues))
    return concepts
