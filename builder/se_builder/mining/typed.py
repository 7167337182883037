"""Our method: typed links, groups, abbreviations with their senses, and related terms."""

from collections import Counter

from se_builder.build import Build
from se_builder.mining.abbreviations import Expansion, defined_expansions
from se_builder.mining.aliases import alias_links
from se_builder.mining.assembly import Assembly
from se_builder.mining.definitions import Definition, load_definitions
from se_builder.mining.forms import Forms
from se_builder.mining.groups import make_groups
from se_builder.mining.misspellings import find_misspellings
from se_builder.mining.owners import owner_links
from se_builder.mining.paraphrases import paraphrase_links
from se_builder.mining.shortenings import found_expansions
from se_builder.mining.spellings import load_spelling_neighbours
from se_builder.mining.synonyms import Link, inflection_links, spelling_links
from se_builder.neighbours import Neighbours
from se_lint.thesaurus.concept import Concept, FormKind, fold
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.lexicon import Lexicon
from se_lint.thesaurus.stack import Thesaurus


def typed_concepts(build: Build, words: Thesaurus) -> list[Concept]:
    neighbours = load_spelling_neighbours(build.folder("spellings"))
    forms = Forms.of(build, words.view(Lexicon), neighbours)
    slips, doubtful = find_misspellings(forms, words, neighbours)
    if build.is_overlay:
        doubtful |= {key for key in forms if FormKind.MISSPELLING in words.view(Concepts).kinds(key)}
    _demote(forms, doubtful)
    spellings = list(spelling_links(forms))
    _demote(forms, {link.form for link in spellings if link.kind is FormKind.VARIANT}, only_within=True)
    inflections, aliases = list(inflection_links(forms)), [*alias_links(forms), *owner_links(forms)]

    definitions = load_definitions(build.folder("definitions"))
    definitions = [it for it in definitions if doubtful.isdisjoint(fold(it.name).split())]
    expansions = _expansions(forms, definitions, doubtful, inflections, build.settings.min_documents)
    if build.is_overlay:
        # A guess from a small corpus's vectors must not overrule what the default thesaurus knows.
        def is_new(key: str) -> bool:
            return key not in words.view(Concepts) and not forms.is_english(key, 70)

        linked = {link.form for link in (*spellings, *inflections)}
        for key in forms.keys() - linked:
            kinds = words.view(Concepts).kinds(key)
            forms[key].is_term &= FormKind.TERM in kinds or FormKind.INFLECTION not in kinds
        aliases = [link for link in aliases if is_new(link.source)]
        expansions = [it for it in expansions if it.definitions or is_new(it.short)]
    links = (*spellings, *inflections, *aliases, *paraphrase_links(forms, expansions, aliases))
    groups = make_groups(forms, [*slips, *(link for link in links if link.source not in doubtful)])

    assembly = Assembly(forms, groups)
    assembly.add_abbreviations(expansions, definitions)
    return assembly.concepts(Neighbours(build.folder("neighbours")))


def _expansions(
    forms: Forms,
    definitions: list[Definition],
    doubtful: set[str],
    inflections: list[Link],
    min_documents: int,
) -> list[Expansion]:
    defined = list(defined_expansions(forms, definitions, min_documents))
    # `Postgres` is no plural, though some write `postgre`.
    inflected = {it.form for it in inflections if 10 * forms.uses(it.source) >= forms.uses(it.form)}
    sound = [key for key in forms if doubtful.isdisjoint(key.split())]
    shorts = [
        key for key in sound if key not in inflected and (forms[key].is_term or not forms.is_english(key))
    ]
    # "Converting" would offer letters that "convert" lacks.
    names = [key for key in sound if " " in key or key not in inflected or key.endswith(("ion", "ment"))]
    found = [*defined, *found_expansions(forms, shorts, names)]
    # "Bluetooth (BLE)" gives only the start of the name that others give in full.
    starts: Counter[tuple[str, str]] = Counter()
    for short, name, _, documents in defined:
        words = fold(name).split()
        starts.update({(short, " ".join(words[:end])): documents for end in range(1, len(words))})
    return [it for it in found if starts[it.short, fold(it.name)] <= it.definitions + 1]


def _demote(forms: Forms, wrong: set[str], only_within: bool = False) -> None:
    """A phrase that holds a wrong form is no term: as the longer match, it would hide that form."""
    for key, candidate in forms.items():
        if candidate.is_term:
            words = key.split()
            spans = (
                " ".join(words[start : start + length]) for length in (1, 2) for start in range(len(words))
            )
            candidate.is_term = not any(span in wrong for span in spans if span != key or not only_within)
