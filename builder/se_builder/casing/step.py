"""The step that learns how terms are written: GitHub, PostgreSQL, macOS, Visual C++."""

import pickle
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from se_builder.casing.choice import CaseEvidence, Chooser
from se_builder.casing.counts import CaseCounts, Habits, PhraseFinder, count_carefully, count_plainly
from se_builder.concepts.listed_names import ListedName
from se_builder.concepts.mining import load_concepts, load_listed_names
from se_builder.concepts.own_files import load_own_files, with_definitions
from se_builder.lexicon.steps import load_sections, open_draft
from se_builder.runtime.build import Build, scratch
from se_lint.thesaurus.concept import Concept, concept_sections, fold
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import Lexicon
from se_lint.thesaurus.written import WrittenForms, written_sections

SAMPLE_CHARACTERS = 40_000_000
# Shares of uses with a capital that make a frequent word a name, or a plain word, in the first count.
NAME_SHARE = 0.4
PLAIN_SHARE = 0.2
FREQUENT = 15
# A package with this many files that use a word has a full vote on it.
FILES_PER_VOTE = 3


def learn_written_forms(build: Build, out: Path) -> None:
    own = load_own_files(build.folder("own-files"))
    concepts = with_definitions(load_concepts(build.folder("concepts")), own.definitions)
    for name, data in learn(build, concepts, scratch(out), own.spellings).items():
        (out / f"{name}.section").write_bytes(data)


def load_written_sections(folder: Path) -> dict[str, bytes]:
    """The concepts, with their terms as written, and the written forms of single words."""
    return {path.stem: path.read_bytes() for path in sorted(folder.glob("*.section"))}


def learn(
    build: Build, concepts: list[Concept], folder: Path, settled: dict[str, int] | None = None
) -> dict[str, bytes]:
    words = open_draft(load_sections(build.folder("speller")), folder) or Thesaurus()
    names = load_listed_names(build.folder("concepts"))
    evidence = gather(build, [*(concept.term for concept in concepts), *names], folder)
    evidence = evidence._replace(reference=Counter(evidence.reference) + Counter(settled))
    return decide(build, concepts, names, evidence, words.view(Lexicon), settled or {})


def gather(build: Build, phrases: list[str], folder: Path) -> CaseEvidence:
    shards = build.shards("software")
    sample = partial(count_plainly, most_characters=SAMPLE_CHARACTERS // max(1, len(shards)))
    habits = _habits(build.map(sample, shards, "sampling case"))
    # Workers read the brief from a file, as it is too large to send with every task.
    brief = folder / "brief.pickle"
    brief.write_bytes(pickle.dumps((habits, PhraseFinder(map(str.lower, phrases)))))
    software = CaseCounts.total(build.map(partial(_count_discussion, brief), shards, "counting case"))
    reference: Counter[str] = Counter()
    for votes in build.map(partial(_count_packages, brief), build.shards("reference"), "edited text"):
        reference.update(votes)
    brief.unlink()
    return CaseEvidence(software, reference)


def decide(
    build: Build,
    concepts: list[Concept],
    names: dict[str, ListedName],
    evidence: CaseEvidence,
    lexicon: Lexicon,
    settled: dict[str, int],
) -> dict[str, bytes]:
    default = Thesaurus() if build.is_overlay else None
    keys = {fold(form.text) for concept in concepts for form in concept.forms}
    chooser = Chooser(evidence, lexicon.entry)
    forms, checks = chooser.words(keys)
    listed = _spell_names(chooser, names)
    official = {
        text: name
        for text, name in listed.items()
        if (it := names[fold(text)]).is_official and chooser.is_product(name, sum(it.spellings.values()))
    }
    for word, name in listed.items():
        weight = sum(names[fold(word)].spellings.values())
        if " " not in word and not chooser.is_ordinary(word, weight) and (word in official or word in forms):
            forms[word] = name
            if word in official:
                checks[word] = chooser.right_for_official(name, names[fold(word)].spellings) or checks.get(
                    word, []
                )
            elif word in checks:
                checks[word] = sorted({name, *checks[word]})
    known = default.view(WrittenForms).cased if default else str
    is_official = default.view(WrittenForms).is_official if default else bool
    # A team's habits do not overrule how everyone else writes a word. But its VeRA is not their Vera.
    own = {word: form for word, form in forms.items() if form in settled and known(word).istitle()}
    own = {word: form for word, form in own.items() if not form.isupper() and not is_official(known(word))}
    forms = {word: form for word, form in forms.items() if known(word) == word} | own
    checks |= {word: [*checks[word], known(word)] for word in own.keys() & checks.keys()}
    checks = {word: right for word, right in checks.items() if word in forms and right}

    def written(term: str) -> str:
        theirs = default.view(Concepts).lookup(term) if default else None
        if theirs and theirs.term.lower() == term != theirs.term and term not in own:
            return theirs.term
        return listed.get(term) or chooser.term(term, lambda word: forms.get(word) or known(word))

    terms = {concept.term: written(concept.term.lower()) for concept in concepts}
    cased = (
        concept._replace(term=terms[concept.term], related=tuple(terms.get(t, t) for t in concept.related))
        for concept in concepts
    )
    capitalized = [form for word, form in forms.items() if form != word]
    # An official phrase that represents no concept has no other place for its capitals: VS Code.
    capitalized += [name for text, name in official.items() if " " in text and text not in terms]
    return concept_sections(cased) | written_sections(capitalized, checks, official.values())


def _spell_names(chooser: Chooser, names: dict[str, ListedName]) -> dict[str, str]:
    """By the lower-case text, with its hyphens."""
    return {it.text: name for it in names.values() if (name := chooser.listed(it.text, it.spellings))}


def _habits(samples: Iterable[Counter[str]]) -> Habits:
    uses: Counter[str] = Counter()
    capitalized: Counter[str] = Counter()
    for sample in samples:
        for spelling, documents in sample.items():
            word = spelling.lower()
            uses[word] += documents
            capitalized[word] += documents * (word != spelling)
    shares = {word: capitalized[word] / count for word, count in uses.items() if count >= FREQUENT}
    return Habits(
        # "I" and "I'm" have their capital from even the most careless writers.
        frozenset(w for w, share in shares.items() if share >= NAME_SHARE and w[1:2] not in "'’"),
        frozenset(word for word, share in shares.items() if share < PLAIN_SHARE),
    )


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").split("\n")[:-1]


def _count_discussion(brief: Path, shard: Path) -> CaseCounts:
    return count_carefully(_lines(shard), *pickle.loads(brief.read_bytes()))


def _count_packages(brief: Path, shard: Path) -> dict[str, float]:
    """Each package has one vote on a word, so that one large manual's habits do not settle it."""
    habits, phrases = pickle.loads(brief.read_bytes())
    votes: defaultdict[str, float] = defaultdict(float)
    files = zip(_lines(shard.with_suffix(".packages")), _lines(shard), strict=True)
    for _, package in groupby(files, itemgetter(0)):
        spellings = count_carefully([text for _, text in package], habits, phrases).everyone
        totals: Counter[str] = Counter()
        for spelling, count in spellings.items():
            totals[spelling.lower()] += count
        for spelling, count in spellings.items():
            votes[spelling] += count / max(FILES_PER_VOTE, totals[spelling.lower()])
    return votes
