"""Puts groups of forms and the senses of short forms together as concepts."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from se_builder.concepts.abbreviations import SAME_SIMILARITY, Cues, Expansion, share_uses
from se_builder.concepts.contexts import unit
from se_builder.concepts.definitions import Definition
from se_builder.concepts.forms import Forms
from se_builder.concepts.groups import Group, Member
from se_builder.concepts.paper import RELATED_TERMS
from se_builder.terms.vectors import NearestTerms
from se_lint.english import LINKING_WORDS, squash, verb_stems
from se_lint.thesaurus.concept import BY_CHANGE, Concept, Form, FormKind, fold

# An acronym this many times commoner than its full name is a term in its own right: JSON, HTML.
ACRONYM_RATIO, SHORT_FORM_RATIO = 2, 12
# A short form keeps its own concept unless this share of its uses stand for longer names.
ABBREVIATING_SHARE = 0.6
# Tables list a name this many times more often than its nickname.
NICKNAME_RATIO = 2.5
WELL_SEEN_USES = 20
TELLING_WORDS = 8
WORD_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|ies|[esy])$")
# Five letters would make one word of "internal" and "intermediate".
STEM = 6
# A concept with fewer uses keeps fewer related terms, as they are most of the file's size.
WELL_RELATED_RATE, FEW_RELATED = 2e-6, 5


@dataclass(eq=False, slots=True)
class Draft:
    """A concept in the making."""

    group: Group
    # For a name known only from definitions: the first of them.
    definition: Definition | None = None
    # Each short form's key, with the share of its uses that have this sense.
    abbreviations: dict[str, float] = field(default_factory=dict)
    # If the term is a short form: the share of its uses that stand for nothing longer.
    own_share: float | None = None

    @property
    def key(self) -> str:
        return next(iter(self.group))


def _draft_of(key: str, definition: Definition | None = None) -> Draft:
    return Draft({key: Member(FormKind.TERM, key)}, definition)


def _outline(key: str) -> str:
    """What wordings of one name share: "user define function" and "user defined functions"."""
    words = re.findall(r"[a-z]+|\d+", key.replace("ll", "l"))
    stems = (WORD_ENDING.sub("", word)[:STEM] for word in words if word not in LINKING_WORDS)
    return " ".join(stems) if " " in key else key


class Assembly:
    def __init__(self, forms: Forms, groups: Iterable[Group]) -> None:
        self._forms = forms
        # A typo or an odd spelling is rare in general text, which does not make its group a term.
        kept = (Draft(group) for group in groups if any(map(self._vouches, group.items())))
        # By the key of each member.
        self._drafts = {key: draft for draft in kept for key in draft.group}
        self._drafts |= {k: _draft_of(k) for k, it in forms.items() if it.is_term and k not in self._drafts}
        # The groups of the short forms that have no concept of their own.
        self._absorbed: dict[str, Group] = {}
        # The words around the definitions of each name, by its outline.
        self._contexts: defaultdict[str, dict[str, None]] = defaultdict(dict)

    def _vouches(self, entry: tuple[str, Member]) -> bool:
        key, member = entry
        forms = self._forms
        is_usual = 20 * forms.uses(key) >= forms.uses(member.source)
        return forms[key].is_term and member.kind is not FormKind.MISSPELLING and is_usual

    def add_abbreviations(self, expansions: Iterable[Expansion], definitions: Sequence[Definition]) -> None:
        by_name = {it.name: it for it in sorted(definitions, key=lambda it: it.documents)}
        for definition in definitions:
            self._contexts[_outline(fold(definition.name))].update(dict.fromkeys(definition.context))
        senses: dict[str, dict[Draft, Expansion]] = {}
        twins: dict[tuple[str, str], Draft] = {}
        # The commonest wording of a name goes first, and the others join it.
        ordered = sorted(expansions, key=lambda it: (-self._forms.uses(fold(it.name)), -it.definitions))
        for short, name, *_ in ordered:
            key = fold(name)
            self._detach_if_narrower(short, key)
            draft = self._drafts.setdefault(key, _draft_of(key, by_name.get(name)))
            for outline in (_outline(key), squash(key)):
                self._merge(self._drafts[key], self._drafts[twins.setdefault((short, outline), draft).key])
        for expansion in ordered:
            known, draft = senses.setdefault(expansion.short, {}), self._drafts[fold(expansion.name)]
            if expansion.short not in draft.group:
                before = known.get(draft, expansion._replace(definitions=0, rows=0))
                known[draft] = before._replace(
                    similarity=max(before.similarity, expansion.similarity),
                    definitions=before.definitions + expansion.definitions,
                    rows=before.rows + expansion.rows,
                    share=max(before.share, expansion.share),
                )
        expanded = {draft for known in senses.values() for draft in known}
        for short, known in senses.items():
            if known:
                self._add_senses(short, known, self._drafts.get(short) in expanded)

    def _detach_if_narrower(self, short: str, key: str) -> None:
        """DOM does not stand for "DOM tree", nor RHEL for "Red Hat", whatever linked their full names."""
        if (draft := self._drafts.get(key)) and draft.key != key:
            is_longer = key.startswith(draft.key + " ") and key.count(" ") > draft.key.count(" ") + 1
            # OTLP is OpenTelemetry's protocol, though "the OpenTelemetry protocol" may mean no more than it.
            is_longer |= key in (
                f"{draft.key} {kind}" for kind in ("protocol", "api") if kind[0] == short[-1]
            )
            if is_longer or (" " in draft.key and short in draft.key.split()):
                moved = [key]
                for member_key, member in draft.group.items():
                    if member.source in moved:
                        moved.append(member_key)
                own = Draft({it: draft.group.pop(it) for it in moved})
                own.group[key] = Member(FormKind.TERM, key)
                self._drafts |= dict.fromkeys(own.group, own)

    def _merge(self, draft: Draft, into: Draft) -> None:
        if draft is not into:
            for key, (kind, source) in draft.group.items():
                kind = max(kind, FormKind.ALIAS, key=BY_CHANGE.index)
                into.group[key] = Member(kind, into.key if source == key else source)
                self._drafts[key] = into

    def _add_senses(self, short: str, senses: dict[Draft, Expansion], is_expansion: bool) -> None:
        forms = self._forms
        draft_of = {expansion.name: draft for draft, expansion in senses.items()}
        shares = share_uses(forms, list(senses.values()))
        for expansion, share in shares:
            draft_of[expansion.name].abbreviations[short] = share
        own, full = self._drafts.get(short), draft_of[shares[0][0].name]
        if own and own.key != short == squash(own.key) and self._is_nickname(own.key, full, *shares[0]):
            # VS Code is the official spelling of `vscode`, and stands for what that does.
            respelled = own.key
            own.group = {short: Member(FormKind.TERM, short), respelled: Member(FormKind.VARIANT, short)} | {
                key: member for key, member in own.group.items() if key not in (short, respelled)
            }
            is_nickname = True
        elif own and own.key == short:
            is_nickname = self._is_nickname(short, full, *shares[0]) and not forms.is_english(short)
        else:
            return
        abbreviating = sum(share for _, share in shares)
        is_acronym = " " in full.key and len(short) > 2 and forms.is_in_capitals(short)
        ratio = ACRONYM_RATIO if is_acronym else SHORT_FORM_RATIO
        is_better_known = forms.uses(short) >= ratio * sum(map(forms.uses, full.group))
        # Whatever Knative once stood for, it is the name.
        is_better_known |= len(short) > 3 and forms.listed_weight(short) > forms.listed_weight(full.key)
        # A clipping that is conjugated has become a word: "syncing".
        is_verb = any(short in verb_stems(key) and forms.is_english(key) for key in own.group)
        if is_nickname:
            full.abbreviations[short] += 1 - abbreviating
        if not is_nickname and (
            is_better_known
            or is_expansion
            or is_verb
            or abbreviating < ABBREVIATING_SHARE
            or forms.is_english(short, 20)
        ):
            own.own_share = 1.0 if is_better_known else 1 - abbreviating
        else:
            # Only its plural and its spellings follow it: "JS framework" is not JavaScript.
            self._absorbed[short] = {}
            for key, member in own.group.items():
                del self._drafts[key]
                is_plural = squash(key).removesuffix("s") == squash(short).removesuffix("s")
                is_other_word = key != short and forms.is_plain_word(key, 20)
                # "Ads" is the plural of the word, not of the initials.
                is_other_word |= key != short and forms.is_plain_word(key, 35) and " " in full.key
                if (is_plural and not is_other_word) or member.kind is FormKind.MISSPELLING:
                    self._absorbed[short][key] = member
                elif key in forms and forms[key].is_term:
                    self._drafts[key] = _draft_of(key)

    def _is_nickname(self, key: str, full: Draft, sense: Expansion, share: float) -> bool:
        """Postgres is listed, but as a second name."""
        weight_of = self._forms.listed_weight
        is_meant = share >= ABBREVIATING_SHARE or sense.similarity >= SAME_SIMILARITY
        return is_meant and 0 < NICKNAME_RATIO * weight_of(key) <= weight_of(full.key)

    def concepts(self, neighbours: NearestTerms, topics_of: Callable[[str], list[str]]) -> list[Concept]:
        forms = self._forms
        drafts = [
            draft
            for draft in dict.fromkeys(self._drafts.values())
            if draft.abbreviations or any(key in forms and forms[key].is_term for key in draft.group)
        ]
        terms = {draft: self._texts(draft.key, draft)[0][0] for draft in drafts}
        term_of_gram = {
            gram: term
            for draft, term in terms.items()
            for key in draft.group
            if key in forms
            for gram in forms[key].grams
        }
        cues = Cues(forms, [key for key, it in forms.items() if it.is_term])
        concepts = []
        for draft, term in terms.items():
            listed, links = self._forms_of(draft)
            closest = neighbours.of(forms[draft.key].grams[0]) if draft.key in forms else []
            topics = (self._drafts.get(topic) for key in draft.group for topic in topics_of(key))
            related = dict.fromkeys(terms[topic] for topic in topics if topic in terms)
            related |= dict.fromkeys(term_of_gram.get(gram, term) for gram, _ in closest)
            related.pop(term, None)
            near = self._cues_of(draft, cues) if draft.abbreviations or draft.own_share is not None else ()
            is_rare = forms.uses(draft.key) < WELL_RELATED_RATE * forms.grams.total
            most = FEW_RELATED if is_rare else RELATED_TERMS
            concepts.append(Concept(term, listed, tuple(related)[:most], tuple(near), links))
        return sorted(concepts)

    def _texts(self, key: str, draft: Draft) -> list[tuple[str, int]]:
        if key in self._forms:
            return self._forms.texts(key)
        definition = draft.definition
        return [(definition.name, definition.documents) if definition and key == draft.key else (key, 1)]

    def _forms_of(self, draft: Draft) -> tuple[tuple[Form, ...], tuple[tuple[int, int], ...]]:
        listed: list[Form] = []
        links: list[tuple[int, int]] = []
        position: dict[str, int] = {}

        def add(key: str, kind: FormKind, source: str, share: float = 1.0) -> None:
            position[key] = len(listed)
            for text, uses in self._texts(key, draft):
                if listed:
                    links.append((len(listed), position[source]))
                listed.append(Form(text, kind, max(1, round(share * uses))))
                kind, source = FormKind.VARIANT if kind is FormKind.TERM else kind, key

        for key, (kind, source) in draft.group.items():
            add(
                key,
                kind,
                source,
                draft.own_share if key == draft.key and draft.own_share is not None else 1.0,
            )
        for short, share in draft.abbreviations.items():
            group = self._absorbed.get(short) or _draft_of(short).group
            for key, (kind, source) in group.items():
                # What is made from a short form goes only to its main sense.
                if key == short + "s" and self._forms.listed_weight(draft.key) and " " not in draft.key:
                    continue
                if key == short or (share >= 0.5 and key not in position and source in position):
                    kind = kind if kind is FormKind.MISSPELLING else FormKind.ABBREVIATION
                    if key not in position:
                        add(key, kind, draft.key if key == short else source, share)
        return tuple(listed), tuple(links)

    def _cues_of(self, draft: Draft, cues: Cues) -> Iterable[str]:
        forms = self._forms
        own_words = [word for word in draft.key.split() if word in forms and forms[word].is_term]
        # A rare name that only adds "tool" to "annotation processing" is used where that is.
        key, start = draft.key, draft.key.rpartition(" ")[0]
        if forms.uses(key) < WELL_SEEN_USES <= forms.uses(start) and " " in start and forms[start].is_term:
            key = start
        if forms.uses(key) >= WELL_SEEN_USES or not (context := self._contexts[_outline(draft.key)]):
            vector = forms.vectors([key])[0] if key in forms else forms.vector_of_words(own_words)
            near = [*cues.near(vector), *own_words]
        else:
            # A rare name's own contexts say little. Those of its definitions say more, by the names in them.
            terms = (word for word in context if word in forms and forms[word].is_term and len(word) > 2)
            rare = [word for word in terms if not forms.is_frequent(word) and word not in draft.abbreviations]
            names = list(filter(forms.is_name, rare))
            telling = names[:TELLING_WORDS]
            vector = forms.vector_of_words(telling) + forms.vector_of_words(rare) / 2
            vector += forms.vector_of_words(draft.key.split()) / 2
            if draft.key in forms:
                vector += 2 * forms.reliability(draft.key) * forms.vectors([draft.key])[0]
            near = [*telling, *cues.near(unit(vector.astype(np.float32))), *own_words]
        return [
            word
            for word in dict.fromkeys(near)
            if word not in draft.group and word not in draft.abbreviations
        ]
