import fnmatch
import ntpath
import os
import re
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lint_command import Folder
from se_lint.config import patterns, resolver
from se_lint.config.patterns import ByPath, PathPatterns, expand_braces
from se_lint.engine import user_patterns
from se_lint.engine.user_patterns import PatternError, find_spans, pattern_fault

seeded = settings(derandomize=True, database=None, deadline=None)
GLOBS = st.lists(
    st.sampled_from(["a", "b", "abc", ".", "*", "*", "?", "/", "**/", "[!a]", "{a,bc}"]),
    min_size=1,
    max_size=6,
).map("".join)
PATHS = st.lists(st.sampled_from(["a", "b", "abc", "a.b", "abcabc", "bc"]), min_size=1, max_size=4).map(
    "/".join
)
SLOW = "(a|aa)+$"
SLOW_TEXT = "Use a seperate folder. " + "a" * 80 + "!\n"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(user_patterns, "RESERVE_SECONDS", 0.2)
    monkeypatch.setattr(user_patterns, "_reserves", {})


@settings(seeded, max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(["", "", "!"]), GLOBS).map("".join), min_size=1, max_size=3))
def test_any_patterns_agree_with_git(tmp_path_factory, lines):
    lines = [line.replace("{a,bc}", "[[:lower:]]") for line in lines]
    # git takes these literally, or takes `a**/` for `a` and `**/`.
    lines = [line for line in lines if not re.search(r"^!?\./|//|[^/!*]\*\*", line)]
    paths = ["abc", "a.b", "a/b", "a/abc/a", "a/abc/b/a.b", "b/a/abc", "b/b"]
    folder = Folder(tmp_path_factory.mktemp("tree")).write(dict.fromkeys(paths, ""))
    folder.git("init")
    folder.write({".git/info/exclude": "\n".join(lines)})
    ours = PathPatterns(str(folder.path), lines)
    ignored = folder.git("ls-files", "--others", "--ignored", "--exclude-standard").split()
    assert {path for path in paths if ours.matches(str(folder / path))} == set(ignored)


@seeded
@given(st.text("ab*?", min_size=1, max_size=8), st.text("ab", min_size=1, max_size=8))
def test_a_name_matches_as_in_the_shell(glob, name):
    assert PathPatterns("/top", [glob]).matches(f"/top/{name}") == fnmatch.fnmatchcase(name, glob)


@settings(seeded, max_examples=30)
@given(st.lists(GLOBS, min_size=70, max_size=80), st.lists(PATHS, min_size=5, max_size=10))
def test_the_index_of_many_overrides_loses_none(globs, paths):
    entries = [(PathPatterns("/top", [glob]), number) for number, glob in enumerate(globs)]
    for path in (f"/top/{path}" for path in paths):
        assert ByPath(entries).matching(path) == [number for some, number in entries if some.matches(path)]


def test_the_index_tries_few_of_many_globs():
    globs = PathPatterns("/top", [f"pkg{number}/**" for number in range(2000)]).globs
    assert len(patterns.GlobIndex([(glob, None) for glob in globs]).candidates("/pkg1234/a.md/")) < 30


@pytest.mark.parametrize(
    ("pattern", "choices"),
    [("a{b,c{d,}}", ["ab", "acd", "ac"]), ("{a}", ["{a}"]), ("{a,b", ["{a,b"]), (r"\{a,b}", [r"\{a,b}"])],
)
def test_braces(pattern, choices):
    assert expand_braces(pattern) == choices


def test_globs_that_would_backtrack_end_or_are_refused_by_name():
    assert not PathPatterns("/top", ["*a" * 40 + "b"]).matches("/top/ab" + "a" * 200)
    assert not PathPatterns("/top", ["**/a/" * 30 + "b"]).matches("/top/a/b/" + "a/" * 200 + "c")
    with pytest.raises(PatternError, match=r"`{a,b}{a,b}.*` has more than"):
        PathPatterns("/top", ["{a,b}" * 60])


@pytest.mark.parametrize("pattern", ["x{s}", r"\${d}", "a{2}", "a{,2}b", "[{]s}", r"(?i)\N{DIGIT ONE}|X"])
def test_a_pattern_means_what_it_does_in_python(pattern):
    text = "x{s} ${d} aab 1"
    assert find_spans(pattern, text) == [match.span() for match in re.finditer(pattern, text)]


def test_a_pattern_that_would_fill_the_memory_is_refused():
    assert pattern_fault("((a{1000}){1000}){1000}") == "it repeats too often"
    assert pattern_fault("a{1000}b{1000}c{1000}") is None


def test_a_sound_pattern_is_not_blamed_for_a_busy_machine(monkeypatch):
    stalled = Mock(**{"finditer.side_effect": [TimeoutError, re.finditer("b", "ab")]})
    monkeypatch.setattr(user_patterns, "_compiled", lambda pattern: stalled)
    assert find_spans("b", "ab") == [(1, 2)]


def test_a_slow_pattern_is_stopped_in_any_thread(impatient):
    with ThreadPoolExecutor() as pool, pytest.raises(PatternError, match=re.escape(SLOW)):
        pool.submit(find_spans, SLOW, SLOW_TEXT).result()


@pytest.mark.parametrize(
    "config",
    [
        {"se-lint.toml": f"ignore-patterns = ['{SLOW}']"},
        {"typos.toml": f"default.extend-ignore-re = ['(?m){SLOW}']"},
        {".codespellrc": f"[codespell]\nignore-regex = {SLOW}"},
        {"cspell.json": '{"includeRegExpList": ["(a|aa)+$"]}'},
    ],
)
def test_a_slow_pattern_in_a_config_is_refused_by_name(tmp_path, impatient, config):
    done = Folder(tmp_path).write({"a.md": SLOW_TEXT, "b.md": SLOW_TEXT} | config).lint()
    assert (done.status, done.err.count("\n")) == (2, 1)
    assert re.match(r"se-lint: a\.md: the pattern `.*\(a\|aa\)\+.*` takes too long", done.err)


def test_a_slow_pattern_in_a_directive_stops_only_its_file(tmp_path, impatient):
    files = {"a.md": f"<!-- cspell:ignoreRegExp {SLOW} -->\n{SLOW_TEXT}", "b.md": SLOW_TEXT}
    done = Folder(tmp_path).write(files).lint()
    assert (done.status, done.out[:5]) == (2, "b.md:")
    assert f"a.md: not checked: the directive's pattern `{SLOW}` takes too long" in done.err


@pytest.fixture
def windows(monkeypatch):
    """Only its paths."""
    for module in (patterns, resolver):
        monkeypatch.setattr(module, "os", SimpleNamespace(path=ntpath, sep="\\", curdir=os.curdir))
    monkeypatch.setenv("USERPROFILE", r"C:\Users\Ann")


def test_windows_paths_match_whatever_the_case_of_the_drive(windows):
    excluded = PathPatterns(r"C:\work", ["docs/old/**"])
    assert ByPath([(excluded, 1)]).matching(r"c:\work\docs\old\a.md") == [1]
    assert not excluded.matches(r"D:\work\docs\old\a.md")
    assert PathPatterns("\\\\host\\share\\", ["/a.md"]).matches(r"\\host\share\a.md")
    assert [resolver.is_too_wide(it) for it in (r"c:\Users\Ann", "d:\\", r"c:\Users\Ann\app")] == [
        True,
        True,
        False,
    ]
    assert patterns.parent_of(r"C:\a.md") == "C:\\"


def test_a_path_on_another_drive_stays_absolute(windows):
    assert patterns.short_path(r"D:\docs\a.md", r"C:\work") == "D:/docs/a.md"
    assert patterns.short_path(r"c:\work\docs\a.md", r"C:\work") == "docs/a.md"
