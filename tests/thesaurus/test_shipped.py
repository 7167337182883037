"""What the builder mined from the real corpus. The cases are the paper's, and faults of earlier builds."""

import pytest

import se_lint
from se_lint.cli.thesaurus import entry_for

TABLE_V = {
    "Ubuntu": "ubunutu",
    "jQuery": "jqeury",
    "Eclipse": "eclispe eclise eclips eclipe",
    "Android": "anroid andoid andriod adroid andorid",
    "Bootstrap": "bootstarp bootstap boostrap bootsrap",
    "PostgreSQL": "postgressql postresql posgresql postgesql",
}


@pytest.fixture(scope="module")
def entry():
    thesaurus = se_lint.Thesaurus()
    return lambda query: entry_for(thesaurus, query)


@pytest.mark.parametrize(("term", "slips"), TABLE_V.items())
def test_the_papers_misspellings(entry, term, slips):
    assert set(slips.split()) <= set(entry(term)["misspellings"])
    assert {entry(slip)["term"] for slip in slips.split()} == {term}


def test_the_papers_jqeey(entry):
    assert entry("jqeey")["term"] == "jQuery"


@pytest.mark.parametrize(
    ("short", "name"),
    [
        ("js", "javascript"),
        ("msvc", "visual c++"),
        ("i18n", "internationalization"),
        ("k8s", "kubernetes"),
        ("xss", "cross site scripting"),
        ("w3c", "world wide web consortium"),
        ("db", "database"),
        ("rag", "retrieval augmented generation"),
        ("const", "constant"),
        ("postgres", "postgresql"),
        ("vba", "visual basic for applications"),
        ("ci", "continuous integration"),
    ],
)
def test_abbreviations(entry, short, name):
    assert entry(short)["expansions"][0].lower().replace("-", " ") == name


@pytest.mark.parametrize(
    "pair",
    [
        "minsdkversion/maxsdkversion",
        "bluetooth/bluetooth le",
        "bluetooth/ble",
        "ipv6/ip",
        "encode/decode",
        "python 2/python 3",
        "mysql/mysqli",
        "php/phpmailer",
        "sql/sqlite",
        "sql/sql server",
        "tsql/sqlite",
        "html/html5",
        "ubuntu/xubuntu",
        "angular/angularjs",
        "c++/visual c++",
        "asp.net/asp.net mvc",
        "docker/dockerd",
        "utf8/utf16",
        "scala/scala.js",
        "aks/eks",
    ],
)
def test_distinct_terms_stay_apart(entry, pair):
    one, other = map(entry, pair.split("/"))
    assert one["term"] not in [None, other["term"], *other["expansions"]]
    assert other["term"] not in [None, *one["expansions"]]


@pytest.mark.parametrize(
    ("term", "forms"),
    [
        ("C#", ["c sharp", "csharp"]),
        ("C++", ["cpp"]),
        (".NET", ["dotnet"]),
        ("Tailwind CSS", ["tailwind", "tailwindcss"]),
        ("Stack Overflow", ["stackoverflow"]),
        ("Hugging Face", ["huggingface"]),
        ("Windows Forms", ["windows form"]),
        *((name, [name.lower()]) for name in ["React", "MATLAB", "ESLint", "R", "htmx", "tRPC", "Debezium"]),
    ],
)
def test_the_forms_of_a_name_lead_to_its_official_spelling(entry, term, forms):
    assert {entry(form)["term"] for form in forms} == {term}


def test_a_node_is_first_of_all_itself(entry):
    assert entry("node")["term"] == "node"


@pytest.mark.parametrize("word", ["what", "your", "the", "want", "carrot", "government"])
def test_ordinary_words_are_no_terms(entry, word):
    assert entry(word)["term"] is None


@pytest.mark.parametrize(
    ("short", "context", "word"),
    [
        ("APT", "Install the Debian package with it on Ubuntu.", "advanced"),
        ("APT", "It generates Java classes from annotations in Maven.", "annotation"),
        pytest.param(
            "BCP",
            "Export the SQL Server table with it.",
            "bulk",
            marks=pytest.mark.xfail(strict=True, reason="its one informal definition is too little evidence"),
        ),
        ("POST", "The BIOS beeps, and the motherboard fails it at boot.", "power"),
    ],
)
def test_the_context_chooses_the_sense(short, context, word):
    assert se_lint.expand(short, context).term.lower().startswith(word)


@pytest.mark.parametrize(
    "text",
    [
        "Run python3 on OS X, then git commit and npm install.",
        "Edit text in the list view, and add slashes to fix the type error.",
        "The behaviour of a readonly classmethod is templated.",
        "Ask on Stack Overflow about Xubuntu, reqwest or Activiti.",
        "Django REST framework reads a URI template in the FROM clause, and will re-sort it.",
        "Set up the react-native package, and log in.",
    ],
)
def test_right_prose_is_not_normalized(text):
    assert se_lint.normalize(text) == text


def test_folding_reaches_into_phrases():
    assert se_lint.normalize("two svn repositories", fold=True) == "two Subversion repository"


def test_folding_leaves_ordinary_words_alone():
    text = "Python vs Java: a post at noon, as soap, in Android Studio"
    assert se_lint.normalize(text, fold=True) == text


def test_a_spelling_that_careful_writers_use_is_not_called_wrong():
    assert se_lint.check("We run IPsec at DreamHost, and call GetString there.") == []
