"""What the trained models are shown, in the order in which they know it."""

from typing import NamedTuple


class RankEvidence(NamedTuple):
    """For choosing among candidates, by a weighted sum."""

    slip_rate: float
    software: float
    reference: float
    packages: float
    code_packages_in_name: float
    listed: bool
    trusted: bool
    explained: float
    two_slips: bool
    three_slips: bool
    same_start: bool
    same_letters: bool
    same_sound: bool
    two_words: bool
    name_for_lower_case: float
    name_for_capital: float
    fit_before: float
    fit_after: float


class WordEvidence(NamedTuple):
    length: int
    software: float
    general: float
    reference: float
    packages: int
    code_packages: int
    dictionary: int
    proper: bool
    capitalized: int
    meaning: int
    vowel_share: float
    stem: float
    base: float
    compound: float
    short_compound: float
    edited_share: float
    oddness: float
    oddest: int
    overregular: bool


class PairEvidence(NamedTuple):
    """About the best candidate, and how the word differs from it."""

    meant_weight: float
    meant_packages: int
    meant_dictionary: int
    meant_capitalized: int
    meant_explained: int
    distance: int
    slip_rate: float
    expected: float
    surprise: float
    software_ratio: float
    reference_ratio: float
    code_ratio: float
    same_start: int
    same_end: int
    growth: int
    slip_kind: int
    slip_vowels: int
    same_letters: bool
    meant_is_stem: bool
    two_words: bool
    added_oddness: int
    meant_software: float
    meant_length: int
    over_coinage: float
    edited_gain: float


class ContextEvidence(NamedTuple):
    place: int
    shape: int
    standing: int
    score: float
    share: float
    meant_fit_before: float
    meant_fit_after: float
    meant_fit: float
    typed_pairs: float
    shape_before: int
    shape_after: int
    name_before: int
    name_after: int
    passage_length: int
    passage_english: float
    same_sound: bool
    family: int
    beside_person: bool
    meant_in_passage: bool
    code_compound: int


FEATURES = (*WordEvidence._fields, *PairEvidence._fields, *ContextEvidence._fields)
