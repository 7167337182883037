"""The finer tags of Olney, Hill, Thurber and Lemma, with adjectives, participles and particles."""

from collections.abc import Sequence

from se_lint.names.profiles import Form
from se_lint.names.words import Word, is_adjective

PRONOUNS = {
    "it",
    "me",
    "you",
    "them",
    "us",
    "we",
    "my",
    "your",
    "our",
    "its",
    "their",
    "his",
    "her",
    "itself",
}
PARTICLES = {"up", "down", "out", "off", "back", "away", "over", "through"}
RENAMED = {"NPL": "NP", "PRE": "UN"}


def refine(words: Sequence[Word], tags: Sequence[str]) -> list[str]:
    return [_refine(word, tag, before) for word, tag, before in zip(words, tags, ["", *tags], strict=False)]


def _refine(word: Word, tag: str, tag_before: str) -> str:
    forms = Form(word.profile.forms)
    if word.lower in PRONOUNS and (tag == "DT" or tag_before in ("V", "P")):
        return "PN"
    if word.lower in PARTICLES and tag in ("P", "VM") and tag_before == "V":
        return "VPR"
    if tag in ("V", "NM") and word.kind == "past":
        return "PP"
    if tag == "V":
        if word.kind == "gerund" or Form.THIRD_PERSON in forms:
            return "V3"
        return "PP" if Form.PAST in forms and Form.VERB not in forms else "V"
    if tag == "N" and tag_before == "V" and is_adjective(word.profile) and Form.NOUN not in forms:
        return "ADJ"
    if tag == "NM":
        if is_adjective(word.profile) or word.kind in ("determiner", "preposition"):
            return "ADJ"
        if word.kind == "gerund" and Form.NOUN not in forms:
            return "V3"
        return "NP" if word.kind == "plural" else "N"
    return RENAMED.get(tag, tag)
