"""A name has one answer, checked over the forms of the shipped thesaurus's commonest names."""

import random
from heapq import nlargest

import pytest

import se_lint
from se_lint import FormKind
from se_lint.thesaurus.concepts import Concepts

RULES = ["misspelling", "term-case", "variant"]
SENTENCE = "We have been using {} since last year."
COMMONEST = 4000


@pytest.fixture(scope="module")
def names():
    concepts = se_lint.Thesaurus().view(Concepts)
    (file,) = concepts.files
    numbers = nlargest(COMMONEST, range(len(file.ranks)), key=file.ranks.__getitem__)
    found = (concepts.lookup(file.keys.restore_key(number)) for number in numbers)
    return [concept for concept in found if not concept.term.islower()]


@pytest.fixture(scope="module")
def spellings(names):
    """Each name in three cases, and some of its other forms in one."""
    choose = random.Random(7)
    cases = [str.lower, str.title, str.upper]
    own = [case(concept.term) for concept in names for case in cases]
    others = (concept.forms[1:] for concept in names)
    return own + [
        choose.choice(cases)(it.text) for forms in others for it in choose.sample(forms, min(2, len(forms)))
    ]


def text_of(spellings):
    return "\n\n".join(map(SENTENCE.format, spellings))


def test_asking_about_the_answer_gives_the_same_answer(spellings):
    answers = set(map(se_lint.written_form, spellings))
    assert len(answers) > 500
    assert [it for it in answers if se_lint.written_form(it) != it] == []


def test_a_names_variants_have_the_answer_of_its_term(names):
    for concept in names:
        for text in concept.texts(FormKind.VARIANT):
            answer = se_lint.written_form(text)
            if answer.lower() != text.lower() and se_lint.lookup(text) == concept:
                assert answer == se_lint.written_form(concept.term)


def test_no_correction_is_underlined(spellings):
    corrections = sorted(
        {
            found.suggestions[0]
            for found in se_lint.check(text_of(spellings), select=RULES)
            if found.rule != "variant" or not found.suggestions[0].islower()
        }
    )
    assert len(corrections) > 200
    assert [found.text for found in se_lint.check(text_of(corrections), select=RULES)] == []


@pytest.mark.parametrize("fold", [False, True])
def test_normalizing_twice_changes_nothing_more(spellings, fold):
    text = text_of(spellings)
    once = se_lint.normalize(text, fold=fold)
    assert once != text
    assert se_lint.normalize(once, fold=fold).splitlines() == once.splitlines()


def test_a_name_is_the_same_in_every_place():
    text = "My nodejs app is slow. I installed nodejs today. NodeJS and node js are one."
    assert se_lint.normalize(text).count("Node.js") == 4
    assert {found.suggestions[0] for found in se_lint.check(text, select=RULES)} == {"Node.js"}
    assert se_lint.written_form("nodejs") == se_lint.lookup("nodejs").term == "Node.js"
