"""Our method: typed links, groups, abbreviations with their senses, and related terms."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from se_builder.build import Build
from se_builder.mining.abbreviations import Expansion, defined_expansions, found_expansions, vector_of_name
from se_builder.mining.aliases import alias_links
from se_builder.mining.definitions import Definition, load_definitions
from se_builder.mining.forms import Forms
from se_builder.mining.groups import Group, Member, make_groups
from se_builder.mining.misspellings import find_misspellings
from se_builder.mining.paper import RELATED_TERMS
from se_builder.mining.senses import Cues, share_uses
from se_builder.mining.spellings import load_spelling_neighbours
from se_builder.mining.synonyms import inflection_links, spelling_links, squash
from se_builder.neighbours import Neighbours
from se_lint.spelling.slips import SlipRates
from se_lint.thesaurus.concept import Concept, Form, FormKind, fold
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.lexicon import Lexicon
from se_lint.thesaurus.stack import Thesaurus

# An acronym this many times commoner than its full name is a term in its own right: JSON, HTML.
ACRONYM_RATIO = 12
# A short form keeps its own concept unless this share of its uses stand for longer names.
ABBREVIATING_SHARE = 0.6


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


def typed_concepts(build: Build, words: Thesaurus) -> list[Concept]:
    neighbours = load_spelling_neighbours(build.folder("spellings"))
    forms = Forms.of(build, words.view(Lexicon), neighbours)
    slips, doubtful = find_misspellings(forms, SlipRates.of(words), neighbours)
    if build.is_overlay:
        doubtful |= {key for key in forms if FormKind.MISSPELLING in words.view(Concepts).kinds(key)}
    _demote(forms, doubtful)
    spellings = list(spelling_links(forms))
    _demote(forms, {link.form for link in spellings if link.kind is FormKind.VARIANT}, only_within=True)
    sound = [
        link
        for link in (*spellings, *inflection_links(forms), *alias_links(forms))
        if link.source not in doubtful
    ]
    groups = make_groups(forms, [*slips, *sound])

    drafts = {key: draft for draft in map(Draft, groups) for key in draft.group}
    drafts = {key: draft for key, draft in drafts.items() if any(forms[it].is_term for it in draft.group)}
    drafts |= {key: _draft_of(key) for key, it in forms.items() if it.is_term and key not in drafts}
    assembly = _Assembly(forms, drafts, doubtful)
    definitions = load_definitions(build.folder("definitions"))
    assembly.add_abbreviations(definitions, build.settings.min_documents)
    return assembly.concepts(Neighbours(build.folder("neighbours")))


def _draft_of(key: str, definition: Definition | None = None) -> Draft:
    return Draft({key: Member(FormKind.TERM, key)}, definition)


def _demote(forms: Forms, wrong: set[str], only_within: bool = False) -> None:
    """A phrase that holds a wrong form is no term: as the longer match, it would hide that form."""
    for key, candidate in forms.items():
        if candidate.is_term:
            words = key.split()
            spans = (
                " ".join(words[start : start + length]) for length in (1, 2) for start in range(len(words))
            )
            candidate.is_term = not any(span in wrong for span in spans if span != key or not only_within)


class _Assembly:
    def __init__(self, forms: Forms, drafts: dict[str, Draft], doubtful: set[str]) -> None:
        self._forms = forms
        # By the key of each member.
        self._drafts = drafts
        self._doubtful = doubtful
        # The groups of the short forms that have no concept of their own.
        self._absorbed: dict[str, Group] = {}

    def add_abbreviations(self, definitions: Sequence[Definition], min_documents: int) -> None:
        forms = self._forms
        definitions = [it for it in definitions if self._doubtful.isdisjoint(fold(it.name).split())]
        by_name = {it.name: it for it in sorted(definitions, key=lambda it: it.documents)}
        defined = sorted(
            defined_expansions(forms, definitions, min_documents), key=lambda it: -it.definitions
        )
        sound = [key for key in forms if self._doubtful.isdisjoint(key.split())]
        shorts = [key for key in sound if key in self._drafts and self._drafts[key].key == key]
        names = [key for key in sound if forms[key].is_term or (" " in key and forms[key].as_noun)]

        senses: dict[str, dict[Draft, Expansion]] = {}
        twins: dict[str, Draft] = {}
        for expansion in [*defined, *found_expansions(forms, shorts, names)]:
            known = senses.setdefault(expansion.short, {})
            key = fold(expansion.name)
            twin = squash(" ".join(word.removesuffix("s") for word in key.split()))
            if key not in self._drafts:
                if twin in twins:
                    twins[twin].group[key] = Member(FormKind.ALIAS, twins[twin].key)
                self._drafts[key] = twins.get(twin) or _draft_of(key, by_name.get(expansion.name))
            draft = twins[twin] = self._drafts[key]
            if expansion.short not in draft.group:
                before = known.get(draft, expansion._replace(definitions=0))
                known[draft] = before._replace(
                    likeness=max(before.likeness, expansion.likeness),
                    definitions=before.definitions + expansion.definitions,
                )
        expanded = {draft for known in senses.values() for draft in known}
        for short, known in senses.items():
            if known:
                self._add_senses(short, known, self._drafts.get(short) in expanded)

    def _add_senses(self, short: str, senses: dict[Draft, Expansion], is_expansion: bool) -> None:
        forms = self._forms
        draft_of = {expansion: draft for draft, expansion in senses.items()}
        shares = share_uses(forms, list(draft_of))
        for expansion, share in shares:
            draft_of[expansion].abbreviations[short] = share
        own = self._drafts.get(short)
        if own is None or own.key != short:
            return
        abbreviating = sum(share for _, share in shares)
        full_uses = sum(map(forms.uses, draft_of[shares[0][0]].group))
        is_better_known = forms.uses(short) >= ACRONYM_RATIO * full_uses
        if (
            is_better_known
            or is_expansion
            or abbreviating < ABBREVIATING_SHARE
            or forms.is_english(short, 20)
        ):
            own.own_share = 1.0 if is_better_known else 1 - abbreviating
        else:
            self._absorbed[short] = own.group
            for key in own.group:
                del self._drafts[key]

    def concepts(self, neighbours: Neighbours) -> list[Concept]:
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
            related = dict.fromkeys(term_of_gram.get(gram, term) for gram, _ in closest)
            related.pop(term, None)
            near = self._cues_of(draft, cues) if draft.abbreviations or draft.own_share is not None else ()
            concepts.append(Concept(term, listed, tuple(related)[:RELATED_TERMS], tuple(near), links))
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
                if key == short or (share >= 0.5 and key not in position and source in position):
                    kind = kind if kind is FormKind.MISSPELLING else FormKind.ABBREVIATION
                    if key not in position:
                        add(key, kind, draft.key if key == short else source, share)
        return tuple(listed), tuple(links)

    def _cues_of(self, draft: Draft, cues: Cues) -> Iterable[str]:
        forms = self._forms
        vector = (
            vector_of_name(forms, draft.definition) if draft.definition else forms.vectors([draft.key])[0]
        )
        own_words = [word for word in draft.key.split() if word in forms and forms[word].is_term]
        near = dict.fromkeys([*cues.near(vector), *own_words])
        return [word for word in near if word not in draft.group and word not in draft.abbreviations]
