"""Learns from labelled pairs which expansions are senses of a short form, and which is the usual one.

The rules in `abbreviations` and `shortenings` propose candidates, and each one's verdict is a feature here.
A build with no labelled pairs, or too few that its corpus has, goes by those verdicts alone.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from se_builder.concepts.abbreviations import Expansion
from se_builder.concepts.alignment import SKIPPED_LINK, alignment_cost, is_numeronym, letters_of, words_of
from se_builder.concepts.forms import Forms
from se_builder.corpus.grams import Array
from se_lint.english import singulars
from se_lint.errors import SeLintError
from se_lint.thesaurus.concept import fold

WRONG, MINOR, USUAL = range(3)
LABELS = {"wrong": WRONG, "minor": MINOR, "usual": USUAL}
LEAST_LABELLED = 500
# The probability that a sense needs: to be kept, and to be a short form's first.
SENSE, FIRST_SENSE = 0.7, 0.75
# Less will do for a term of the corpus that a table, or a rule, gives this short form.
LISTED_ALLOWANCE, TERM_ALLOWANCE = 0.4, 0.15
CLOSE_SIMILARITY = 0.55
# And for a name that a writer defined with capitals, however seldom it is meant.
DEFINED_ALLOWANCE = 0.33
# The share of a short form's uses that a sense has at least.
MINOR_SHARE = 0.03
SURE_SHARE = 0.8
TREES = 320
BOOSTING = {
    "objective": "binary", "learning_rate": 0.05, "num_leaves": 31, "min_data_in_leaf": 4, "lambda_l2": 1,
    "feature_fraction": 0.25, "max_bin": 63, "deterministic": True, "num_threads": 1, "seed": 1,
    "verbose": -1,
}  # fmt: skip

Pair = tuple[str, str]


def read_labelled_pairs(path: Path) -> dict[Pair, int]:
    """Lines of a short form, a name and a label, between tabs, after a header."""
    labels = {}
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines()[1:], 2):
        *pair, label = line.split("\t")
        if len(pair) != 2 or label not in LABELS:
            raise SeLintError(
                f"{path}:{number}: expected a short form, a name, and one of {', '.join(LABELS)}"
            )
        labels[fold(pair[0]), fold(pair[1])] = LABELS[label]
    return labels


def merge_evidence(expansions: Sequence[Expansion]) -> list[Expansion]:
    """One candidate for each pair, with all that the rules found for it."""
    merged: dict[Pair, Expansion] = {}
    for new in expansions:
        old = merged.setdefault(pair := (new.short, fold(new.name)), new)
        if old is not new:
            merged[pair] = old._replace(
                similarity=max(old.similarity, new.similarity),
                definitions=old.definitions + new.definitions,
                is_accepted=old.is_accepted or new.is_accepted,
                margin=max(old.margin, new.margin),
                meetings=max(old.meetings, new.meetings),
                rows=old.rows + new.rows,
                definition=max(old.definition, new.definition, key=lambda it: it.documents if it else 0),
            )
    return list(merged.values())


def _form_features(forms: Forms, key: str) -> list[float]:
    entry, stats = forms.lexicon.entry(key), forms.get(key)
    documents = float(forms.grams.documents[stats.grams[0]]) if stats else 0
    return [
        forms.uses(key) * 1e6 / forms.grams.total,
        forms.uses(key) / (documents + 1),
        stats.as_noun / (stats.uses + 1) if stats else -1,
        bool(stats and stats.is_term),
        forms.listed_weight(key),
        entry.dictionary or 100,
        entry.code_packages,
        (entry.general + 1) / (entry.software + 1),
        *(forms.case_shares(key) if stats else (-1, -1, -1)),
    ]


def _pair_features(forms: Forms, it: Expansion) -> list[float]:
    short, key, definition = it.short, fold(it.name), it.definition
    letters, words = letters_of(short), words_of(key)
    uses = forms.uses(key)
    return [
        it.similarity,
        forms.cosine_with_name(short, key) if short in forms else 0,
        max(-2, it.margin),
        it.is_accepted,
        it.rows,
        it.meetings,
        it.meetings / (uses + 5),
        *(
            (definition.software, definition.reference, definition.general, definition.is_formal)
            if definition
            else (0,) * 4
        ),
        it.definitions / (uses + 5),
        it.definitions / math.sqrt(forms.uses(short) + 5),
        (uses + 1) / (forms.uses(short) + 1),
        min(9, alignment_cost(short, key)),
        is_numeronym(short, key),
        len(letters),
        len(words),
        len(letters) - len(words),
        len(letters) / len(key),
        key.startswith(short),
        len(key) - len(short),
        forms.is_english(key[:-1], 35) and key[:-1] not in singulars(key),
        max(map(len, [word for word in words if word in short] or [""])),
        min(map(forms.uses, words)) * 1e6 / forms.grams.total,
        sum(map(forms.is_english, words)) / len(words),
        key.endswith("s") - short.endswith("s"),
        forms.lift(key) if key in forms and " " in key else -1,
    ]


def _among_rivals(it: Expansion, rivals: Sequence[Expansion], forms: Forms) -> list[float]:
    key, others = fold(it.name), [rival for rival in rivals if rival is not it]
    uses = forms.uses(key)
    longer = [rival for rival in others if key in fold(rival.name) and len(fold(rival.name)) > len(key) + 2]
    kin = [rival for rival in others if _are_kin(rival, it)]
    return [
        sum(rival.definitions + rival.rows for rival in kin),
        max((rival.similarity for rival in kin), default=-1),
        it.similarity * math.log1p(it.definitions + it.rows + it.meetings),
        len(others),
        it.similarity - max((rival.similarity for rival in others), default=0),
        max(-2, it.margin) - max(-2, *(rival.margin for rival in others), -2),
        (it.definitions + 0.1) / (sum(rival.definitions for rival in rivals) + 1),
        (it.meetings + 0.1) / (sum(rival.meetings for rival in rivals) + 1),
        (uses + 1) / (sum(forms.uses(fold(rival.name)) for rival in rivals if rival.is_accepted) + 1),
        sum(rival.definitions for rival in others),
        max((rival.similarity for rival in others if rival.definitions or rival.rows), default=0),
        max((rival.definitions + rival.rows for rival in longer), default=-1),
    ]


def features_of(forms: Forms, candidates: Sequence[Expansion]) -> Array:
    rivals = defaultdict(list)
    for it in candidates:
        rivals[it.short].append(it)
    of_short = {short: _form_features(forms, short) for short in rivals}
    rows = [
        of_short[it.short]
        + _form_features(forms, fold(it.name))
        + _pair_features(forms, it)
        + _among_rivals(it, rivals[it.short], forms)
        for it in candidates
    ]
    return np.array(rows, np.float32)


def probabilities(labelled: Array, labels: Array, features: Array) -> tuple[Array, Array]:
    """For each row of features: that it is a sense, and that it is the usual one."""
    import lightgbm

    def predict(wanted: Array) -> Array:
        return np.asarray(
            lightgbm.train(BOOSTING, lightgbm.Dataset(labelled, wanted), TREES).predict(features)
        )

    return predict(labels >= MINOR), predict(labels == USUAL)


def choose_senses(
    forms: Forms, candidates: Sequence[Expansion], is_sense: Array, is_usual: Array
) -> Iterator[Expansion]:
    senses, close = defaultdict(list), defaultdict(list)
    for it in candidates:
        if it.similarity >= CLOSE_SIMILARITY:
            close[it.short].append(it)
    for it, chance, usual in zip(candidates, is_sense.tolist(), is_usual.tolist(), strict=True):
        is_term = fold(it.name) in forms and forms[fold(it.name)].is_term
        is_defined = it.is_accepted and it.definition is not None and it.definition.is_formal
        allowance = is_term * (LISTED_ALLOWANCE if it.rows else TERM_ALLOWANCE * it.is_accepted)
        # A full name may be rare just because everyone abbreviates it: Really Simple Syndication.
        is_close = it.similarity >= CLOSE_SIMILARITY
        if (it.definitions and is_close) or (
            it.rows and any(_are_kin(it, other) for other in close[it.short])
        ):
            allowance = max(allowance, TERM_ALLOWANCE)
        support = chance + max(allowance, DEFINED_ALLOWANCE * is_defined)
        if support >= SENSE:
            senses[it.short].append((it._replace(share=chance * (usual + MINOR_SHARE)), support))
    for found in senses.values():
        found.sort(key=lambda sense: -sense[0].share)
        # A wrong first sense is worse than none.
        while found and found[0][1] < FIRST_SENSE:
            del found[0]
        # Where one sense is sure, a name that is merely close is a part of its topic: CSS, "child selector".
        if found and found[0][0].share >= SURE_SHARE and forms.is_widespread(found[0][0].short):
            found = [sense for sense in found if _are_kin(sense[0], found[0][0]) or _is_attested(sense[0])]
        yield from (it for it, _ in found)


def _are_kin(one: Expansion, other: Expansion) -> bool:
    """Wordings of one name, which back each other: "bulk copy", "bulk copy program"."""
    return words_of(fold(one.name))[0] == words_of(fold(other.name))[0]


def _is_attested(it: Expansion) -> bool:
    is_formal = it.definition is not None and it.definition.is_formal
    is_plain = is_formal and alignment_cost(it.short, fold(it.name)) <= SKIPPED_LINK
    return bool(it.rows or it.meetings or it.definitions > 1 or is_plain)


def judged_expansions(
    forms: Forms, expansions: Sequence[Expansion], labels: Mapping[Pair, int]
) -> list[Expansion]:
    candidates = merge_evidence(expansions)
    known = np.array([labels.get((it.short, fold(it.name)), -1) for it in candidates])
    if np.count_nonzero(known >= 0) < LEAST_LABELLED:
        return [it for it in candidates if it.is_accepted]
    features = features_of(forms, candidates)
    return list(
        choose_senses(forms, candidates, *probabilities(features[known >= 0], known[known >= 0], features))
    )
