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
        ("rest", "representational state transfer"),
        ("vram", "video random access memory"),
        ("rss", "really simple syndication"),
        ("ir", "intermediate representation"),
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
        "node/node.js",
        "docker/dockerd",
        "vba/visual basic",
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
        ("PostgreSQL", ["postgres"]),
        ("Visual Studio Code", ["vscode", "vs code"]),
        *((name, [name.lower()]) for name in ["RAG", "DITA", "Skaffold", "reqwest", "ShellCheck"]),
        *((name, [name.lower()]) for name in ["React", "MATLAB", "ESLint", "R", "htmx", "tRPC", "Debezium"]),
    ],
)
def test_the_forms_of_a_name_lead_to_its_official_spelling(entry, term, forms):
    assert {entry(form)["term"] for form in forms} == {term}


@pytest.mark.parametrize(
    ("short", "name"),
    [("ads", "Active Directory"), ("tho", "thought"), ("css", "child selector")],
)
def test_letters_that_merely_fit_are_no_abbreviation(entry, short, name):
    assert name.lower() not in map(str.lower, entry(short)["expansions"])


def test_lookup_resolves_a_typo_that_the_corpus_never_made(entry):
    assert entry("opneai")["term"] == "OpenAI"


def test_a_node_is_first_of_all_itself(entry):
    assert entry("node")["term"] == "node"


@pytest.mark.parametrize("word", ["what", "your", "the", "want", "banana", "carrot", "government"])
def test_ordinary_words_are_no_terms(entry, word):
    assert entry(word)["term"] is None


@pytest.mark.parametrize(
    ("short", "context", "word"),
    [
        ("APT", "Install the Debian package with it on Ubuntu.", "advanced"),
        ("APT", "It generates Java classes from annotations in Maven.", "annotation"),
        ("BCP", "Export the SQL Server table with it.", "bulk"),
        ("DP", "Solve the knapsack problem with it, by recursion and memoization.", "dynamic programming"),
        ("GPT", "It is a stack of transformers, trained to predict the next token.", "generative"),
        ("GPT", "The disk has it in place of an MBR, and boots with UEFI.", "guid"),
        ("tf", "Run it with the prod.tfvars file.", "terraform"),
        ("tf", "Train the Keras model with it.", "tensorflow"),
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


@pytest.mark.parametrize(
    ("text", "normalized"),
    [
        ("We call openai through langchain.", "We call OpenAI through LangChain."),
        ("It seems that opneai is slow.", "It seems that OpenAI is slow."),
        ("It runs on mac OS with Vue js.", "It runs on macOS with Vue.js."),
        ("I edit it in vscode.", "I edit it in VS Code."),
        ("We train it with Tensorflow.", "We train it with TensorFlow."),
    ],
)
def test_names_in_prose_get_their_official_spelling(text, normalized):
    assert se_lint.normalize(text) == normalized
    assert se_lint.check(normalized) == []


def test_folding_corrects_names_and_joins_no_words():
    assert (
        se_lint.normalize("The file is in the bucket on github.", fold=True)
        == "The file is in the bucket on GitHub."
    )


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("Upload the file to the server over SFTP, which is a secure protocol.", "SFTP"),
        ("An NFT is a token on a blockchain.", "NFT"),
        ("The disk has GPT in place of an MBR, and boots with UEFI.", "GUID Partition"),
    ],
)
def test_a_well_known_acronym_is_spelled_out_only_where_it_means_another_thing(text, term):
    assert f" {term}" in se_lint.normalize(text, fold=True)


def test_everyday_short_forms_need_no_spelling_out():
    assert se_lint.check("Clone the repo and edit the config.", select=["abbreviation"]) == []


def test_a_known_name_that_looks_like_a_typo_passes():
    assert (
        se_lint.check(
            "The manual is in DITA. We use reqwest, skaffold and deepseekr1.", select=["misspelling"]
        )
        == []
    )


def test_folding_reaches_into_phrases():
    assert se_lint.normalize("two svn repositories", fold=True) == "two Subversion repository"


def test_folding_leaves_ordinary_words_alone():
    text = "Python vs Java: a post at noon, as soap, in Android Studio"
    assert se_lint.normalize(text, fold=True) == text


def test_a_spelling_that_careful_writers_use_is_not_called_wrong():
    assert se_lint.check("We run IPsec at DreamHost, and call GetString there.") == []
