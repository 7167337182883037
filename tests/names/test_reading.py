import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import se_lint
from se_lint import SeLintError, Thesaurus, read_name, split_name
from se_lint.names.parts import CONTEXTS
from se_lint.names.tagger import TAGS
from team_thesaurus import concept, write_thesaurus


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("httpserver", "http server"),
        ("XMLHttpRequest", "XML Http Request"),
        ("utf8string", "utf8 string"),
        ("MAXBUFSIZE", "MAX BUF SIZE"),
        ("GPSstate", "GPS state"),
        ("getIPv6Address", "get IPv6 Address"),
        ("point2", "point 2"),
        ("m_windowwidth", "m window width"),
        ("information", "information"),
        ("notification", "notification"),
        ("get httpserver", "get httpserver"),
    ],
)
def test_splitting(name, expected):
    assert split_name(name) == expected.split()


@pytest.mark.parametrize(
    ("name", "context", "expected"),
    [
        ("fireEvent", "function", "V N"),
        ("showInputDialog", "function", "V NM N"),
        ("startSocket", "function", "V N"),
        ("startTime", "attribute", "NM N"),
        ("processRequest", "function", "V N"),
        ("ProcessMonitor", "class", "NM N"),
        ("convertToString", "function", "V P N"),
        ("removeAllListeners", "function", "V DT NPL"),
        ("saveAndClose", "function", "V CJ V"),
        ("m_itemCount", "attribute", "PRE NM N"),
        ("gtk_widget_set_name", "function", "PRE N V N"),
        ("buffer2", "parameter", "N D"),
        ("int2str", "function", "N P N"),
        ("fireEvent", None, "V N"),
        ("MAX_RETRY_COUNT", None, "NM NM N"),
    ],
)
def test_tagging(name, context, expected):
    assert read_name(name, context).tags == expected.split()


def test_the_context_decides_between_verb_and_modifier():
    assert read_name("updateInterval", "function").tags == ["V", "N"]
    assert read_name("updateInterval", "attribute").tags == ["NM", "N"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("getEmptyLists", "V ADJ NP"),
        ("isEmpty", "V3 ADJ"),
        ("containsKey", "V3 N"),
        ("getSelectedItem", "V PP N"),
        ("setUp", "V VPR"),
        ("doIt", "V PN"),
    ],
)
def test_fine_tags(name, expected):
    assert read_name(name, "function", fine=True).tags == expected.split()


@pytest.mark.parametrize(
    ("name", "context", "expected"),
    [
        ("getUsrCfg", "function", "get user configuration"),
        ("dirPath", "parameter", "directory path"),
        ("sortDir", "parameter", "sort direction"),
        ("RegExp", "class", "regular expression"),
        ("initBuf", "function", "initialize buffer"),
        ("initVal", "parameter", "initial value"),
        ("outStream", "parameter", "output stream"),
        ("timeOut", "parameter", "time out"),
        ("m_count", "attribute", "member count"),
        ("M_PI", "declaration", "m pi"),
        ("p1", "parameter", "p 1"),
        ("postMessage", "function", "post message"),
    ],
)
def test_expansion(name, context, expected):
    assert read_name(name, context).phrase == expected


@pytest.mark.parametrize(
    ("name", "nearby", "expected"),
    [
        ("res", "HttpResponse response = fetch();", "response"),
        ("gzw", "GzipZoneWriter _ = open();", "gzip zone writer"),
        ("wdgCount", "for widget in widgets:", "widget count"),
    ],
)
def test_the_words_around_a_name_expand_it(name, nearby, expected):
    assert read_name(name, nearby=nearby).phrase == expected
    assert read_name(name).phrase != expected


def test_a_teams_abbreviation_comes_before_the_usual_one(tmp_path):
    concepts = [concept("control flow graph", abbreviation={"cfg": 40})]
    team = Thesaurus([write_thesaurus(tmp_path / "team.thesaurus", concepts)])
    assert read_name("buildCfg", thesaurus=team).phrase == "build control flow graph"


def test_bad_input_is_refused():
    with pytest.raises(SeLintError, match="unknown context 'method'"):
        read_name("run", "method")
    with pytest.raises(SeLintError, match="1,000 characters"):
        se_lint.split_name("a" * 1001)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text("getusrcfIDXs08_$.éÉ名\udcff", max_size=30), st.sampled_from([None, *CONTEXTS]), st.booleans())
def test_any_name_keeps_its_letters_and_gets_a_tag_for_each_word(text, context, has_nearby):
    name = read_name(text, context, nearby=text * has_nearby)
    assert "".join(name.words) == "".join(filter(str.isalnum, text))
    assert len(name.words) == len(name.tags) == len(name.expansions)
    assert set(name.tags) <= set(TAGS)
    assert len(read_name(text, context, fine=True).tags) == len(name.words)
