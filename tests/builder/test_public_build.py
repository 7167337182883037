"""The path that builds the default thesaurus, which stands alone: `--public --word-lists --reference`."""

import re

import pytest

import se_lint
from se_builder.cli import main
from se_lint.spelling import trees
from se_lint.thesaurus.file import Container
from se_lint.thesaurus.lexicon import BRITISH, OFFENSIVE, Lexicon, Ngrams
from team_corpus import team_messages, write_json_lines

pytest.importorskip("gensim")

GENERAL = ["We saw that the garden is in colour, and so the children remember each summer."] * 40
MANUAL = "Then the Wide Ingest Template Ledger (WITL) seals the flange, as WITL needs.\n"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("public")
    messages = team_messages(2500)
    english = set(re.findall(r"\b[a-z]+\b", " ".join(messages + GENERAL).lower()))
    files = {
        "scowl/english-words.10": "\n".join(english - {"zorblax", "quillmark", "tbl", "colour"}),
        "scowl/british-words.10": "colour",
        "scowl/american-words.10": "color",
        "scowl/misc/offensive.1": "smeg",
        **{f"packages/p{n}/manual{m}.md": MANUAL for n in range(3) for m in range(2)},
        "names.jsonl": '{"name": "FlumboDB"}\n{"name": "Garden"}\n',
        "packages/p0/tool.py": "def tighten_sprocket(): pass\n",
        "packages/p1/tool.py": "def loosen_sprocket(): pass\n",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    typos = ["It seems the templtae engine renders wide tables.", "So the tenant biling ledger rounds."] * 2
    paths = {
        "--software": write_json_lines(folder / "software.jsonl", messages + typos),
        "--general": write_json_lines(folder / "general.jsonl", GENERAL),
        "--reference": folder / "packages",
        "--word-lists": folder / "scowl",
        "--names": folder / "names.jsonl",
        "--work": folder / "work",
        "--out": folder / "out",
    }
    options = "--public --quiet --jobs 1 --threads 1 --dimensions 16 --epochs 2"
    with pytest.MonkeyPatch.context() as patch:
        # The speller's model is trained on the thesaurus, so such a build must do without it.
        patch.setattr(trees, "MODEL_FOLDER", str(folder / "absent"))
        trees.load_model.cache_clear()
        assert main([*(str(part) for pair in paths.items() for part in pair), *options.split()]) == 0
    return se_lint.Thesaurus(default=str(folder / "out"))


def test_it_has_every_section_of_the_shipped_thesaurus(built):
    shipped = Container(se_lint.Thesaurus().layers[-1].path)
    assert set(shipped.section_names) <= set(built.layers[-1].section_names)


def test_entries_draw_on_every_source(built):
    entry = built.view(Lexicon).entry
    assert entry("zorblax").software > 100 and not entry("zorblax").dictionary
    assert entry("garden").general > 30 and entry("garden").dictionary == 10
    assert (entry("flange").packages, entry("sprocket").code_packages) == (3, 2)
    assert entry("colour").flags & BRITISH and entry("smeg").flags & OFFENSIVE


def test_runs_of_words_are_counted(built):
    count = built.view(Ngrams).count
    assert count("the garden is") == pytest.approx(len(GENERAL), rel=0.1)
    assert count("wide tables") > 100 and count("tables wide") == 0


def test_an_official_name_passes_and_is_a_correction_though_no_text_has_it(built):
    findings = se_lint.check("The FlumboDB engine renders wide flubmodb tables.", thesaurus=built)
    assert [(found.text, found.suggestions[0]) for found in findings] == [("flubmodb", "FlumboDB")]


def test_it_checks_spelling_on_its_own(built):
    findings = se_lint.check("The templtae engine renders wide tables.", thesaurus=built)
    assert [(found.text, found.suggestions[0]) for found in findings] == [("templtae", "template")]


def test_edited_text_gives_definitions(built):
    assert se_lint.lookup("WITL", thesaurus=built).term.lower() == "wide ingest template ledger"
