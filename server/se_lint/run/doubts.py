"""Judges a large project's words before any file is checked, as a word's verdict is the same in all."""

import marshal
from collections import defaultdict
from typing import TYPE_CHECKING

from se_lint.config.resolver import Resolver
from se_lint.project.project import Project
from se_lint.spelling.index import ProjectEvidence, ProjectIndex, Worked
from se_lint.spelling.suspects import Prefilter
from se_lint.text.document import Doubts
from se_lint.thesaurus.file import Thesaurus

if TYPE_CHECKING:
    from se_lint.spelling.speller import Speller

# Whether a word is in doubt, and the answers of the index that this rests on, packed.
WordVerdict = tuple[bool, bytes]
# Checking so much text takes as long as judging a word.
WORD_BYTES = 2000
LEAST_BATCH = 60 * WORD_BYTES
# Judging more leaves the speller with tens of megabytes, which checking the files does not need.
WORDS_THAT_FILL_CACHES = 5000


def find_doubts(project: Project, paths: list[str]) -> dict[str, Doubts]:
    """For those of the files that are in the index's table."""
    index, resolver = project.index(), project.resolver
    if not index.table:
        return {}
    groups: dict[Thesaurus, list[str]] = defaultdict(list)
    for path in filter(index.is_checked_from_table, paths):
        profile = resolver.profile_for(path)
        if "misspelling" in profile.settings.rules:
            groups[resolver.thesaurus_of(profile)].append(path)
    doubts: dict[str, Doubts] = {}
    for thesaurus, some in groups.items():
        doubts |= index.table.uses(_doubted_words(project, thesaurus, some), some)
    return doubts


def _doubted_words(project: Project, thesaurus: Thesaurus, paths: list[str]) -> list[str]:
    index = project.index()
    assert index.table
    verdicts: dict[str, WordVerdict] = project.verdicts.get(thesaurus.fingerprint) or {}
    words = {word: verdicts.get(word) for word in index.table.unusual_words(paths, thesaurus.view(Prefilter))}
    verdicts = {
        word: verdict for word, verdict in verdicts.items() if word not in words and index.count_holders(word)
    }
    common, sizes = (index, paths[0]), dict.fromkeys(words, WORD_BYTES)
    batches = project.workers.run("judging", _judge, project.resolver, common, words, sizes, LEAST_BATCH)
    if len(words) > WORDS_THAT_FILL_CACHES:
        thesaurus.clear_caches()
    for judged, candidates in batches:
        verdicts |= judged
        if candidates:
            index.derived[_speller(thesaurus).candidates] |= candidates
    project.verdicts.put(thesaurus.fingerprint, verdicts)
    return sorted(word for judged, _ in batches for word, (is_doubted, _) in judged.items() if is_doubted)


def _speller(thesaurus: Thesaurus) -> "Speller":
    from se_lint.spelling.speller import Speller

    return thesaurus.view(Speller)


def _judge(
    resolver: Resolver, common: tuple[ProjectIndex, str], earlier: dict[str, WordVerdict | None]
) -> tuple[dict[str, WordVerdict], dict[str, Worked]]:
    """With the candidates of the words that are newly in doubt, which their uses will need."""
    index, path = common
    assert index.table
    thesaurus, evidence = resolver.thesaurus_of(resolver.profile_for(path)), ProjectEvidence(index)
    prefilter, verdicts, new = thesaurus.view(Prefilter), {}, []
    for word, verdict in earlier.items():
        if index.table.is_judged(word, prefilter):
            if verdict and evidence.confirms(marshal.loads(verdict[1])):
                verdicts[word] = verdict
            else:
                new.append(word)
    if not new:
        return verdicts, {}
    speller = _speller(thesaurus)
    for word, (is_doubted, answers) in zip(new, index.work_out(speller.are_in_doubt, new), strict=True):
        verdicts[word] = is_doubted, marshal.dumps(answers)
    del index.derived[speller.are_in_doubt]
    candidates = index.derived.pop(speller.candidates, {})
    return verdicts, {word: candidates[word] for word in new if verdicts[word][0]}
