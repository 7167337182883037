from se_lint.site.related import RelatedTerms
from team_thesaurus import concept


def related_to_first(*concepts):
    return [concepts[number].term for number in RelatedTerms(concepts).of(0)]


def test_versions_are_not_shown_but_their_neighbours_are():
    assert related_to_first(
        concept("Zorb", 900, related=["Zorb 2.7", "Zorb3"]),
        concept("Quib", 500),
        concept("Zorb 2.7", 50, related=["Quib 1.0"]),
        concept("Zorb3", 40),
        concept("Quib 1.0", 10),
    ) == ["Quib"]


def test_a_short_name_with_a_number_is_no_version():
    assert related_to_first(concept("Zorb", 900, related=["S3"]), concept("s", 500), concept("S3")) == ["S3"]


def test_a_phrase_with_a_conjunction_is_not_shown():
    assert related_to_first(
        concept("Zorb", 900, related=["Zorb or Quib", "Flum"]), concept("Zorb or Quib"), concept("Flum")
    ) == ["Flum"]


def test_parallel_phrases_relate_their_names():
    assert related_to_first(
        concept("Zorb", 900),
        concept("Quib", 500),
        concept("Zorb script", related=["Quib script"]),
        concept("Quib script"),
        concept("Zorb module", related=["Quib module"]),
        concept("Quib module"),
    ) == ["Quib"]


def test_a_link_that_is_returned_beats_a_nearer_one_that_is_not():
    assert related_to_first(
        concept("Zorb", 900, related=["Flum", "Quib"]),
        concept("Flum", 800),
        concept("Quib", related=["Zorb"]),
    ) == ["Quib", "Flum"]


def test_names_come_before_words_and_narrower_terms_are_few():
    narrower = ["Zorb file", "Zorb app", "Zorb list"]
    others = [concept(term) for term in ("usr", *narrower, "Quib")]
    shown = related_to_first(concept("Zorb", 900, related=[each.term for each in others]), *others)
    assert shown == ["Quib", "Zorb file", "Zorb app", "usr"]
