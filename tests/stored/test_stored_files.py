"""What users stored with an earlier release opens whole. Release 0.1 wrote or edited each file in 0.1/.

Never write them again: a change that fails here needs a migration.
"""

import json
import shutil
from pathlib import Path

import pytest

import se_lint
from lint_command import Folder
from se_lint.project.baseline import Baseline
from se_lint.project.workspace import Workspace
from se_lint.text.spans import Kind
from se_lint.thesaurus.concepts import Concepts

STORED = Path(__file__).with_name("0.1")
# The text for which the baseline was recorded.
NOTES = "Use a seperate folder.\n\nUse a seperate folder.\n\nWe host the enviroment on Github.\n"
PAGES = {"notes.md": NOTES, "docs/menu du café.md": "The café is definately open.\n"}


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setattr("se_lint.config.resolver.user_words_path", lambda: str(STORED / "user/words.txt"))
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    return Folder(tmp_path).write(PAGES)


def test_the_thesaurus_has_every_concept_as_0_1_read_it():
    thesaurus = se_lint.Thesaurus([str(STORED / "team.thesaurus")])
    layer = thesaurus.layers[0]
    concepts = sorted(Concepts.of_files([layer]), key=lambda concept: concept.term)
    read = [[it.term, it.forms, it.related, it.cues, it.links] for it in concepts]
    assert list(map(json.dumps, read)) == (STORED / "team-concepts.jsonl").read_text().splitlines()
    assert layer.metadata["notice"] == "An invented team's chat"
    assert se_lint.lookup("quill mark", thesaurus=thesaurus).term == "Quillmark"
    assert se_lint.expand("TBL", "under an audit", thesaurus=thesaurus).term == "tenant billing ledger"


def test_the_thesaurus_s_words_and_written_forms_are_in_force():
    thesaurus = se_lint.Thesaurus([str(STORED / "team.thesaurus")])
    for name in ("Quillmark", "Zorblax", "Zorbalx"):
        assert se_lint.written_form(name.lower(), thesaurus=thesaurus) == name
    text = "After a failover, Zorblax sends the TBL to Quillmark.\n\nThen Quillmrak renders it.\n"
    findings = se_lint.check(text, select=["misspelling", "unknown-word"], thesaurus=thesaurus)
    assert [(found.text, found.suggestions[0]) for found in findings] == [("Quillmrak", "Quillmark")]


def test_the_configs_and_word_lists_give_every_setting(project):
    workspace = Workspace()
    top, docs, app = (workspace.config_for(str(project / it)) for it in ("a.md", "docs/a.md", "app/a.py"))
    words = {"countrecieved", "pygls", "recieved", "café au lait", "zorblaxian", "naïveté"}
    assert [it.settings.words for it in (top, docs, app)] == [
        words,
        words | {"availabe"},
        words | {"quilmark"},
    ]
    rules = {"misspelling": "error", "term-case": "error", "abbreviation": "information"}
    assert [top.settings.rules, docs.settings.rules] == [rules, rules | {"misspelling": "warning"}]
    assert [top.settings.locale, docs.settings.locale] == ["en-GB", "en-US"]
    kinds = {Kind.PROSE, Kind.COMMENT, Kind.DOC_COMMENT, Kind.STRING, Kind.NAME}
    assert [kinds - it.settings.kinds for it in (top, app)] == [{Kind.STRING}, {Kind.STRING, Kind.COMMENT}]
    assert top.settings.ignore_patterns == (r"TICKET-\w+",)
    assert top.settings.preferred == {"front end": "frontend"}
    assert top.settings.forbidden == {"whitelist": ("allowlist",), "simply": ()}
    assert top.baseline == str(project / "known.json")
    assert (
        se_lint.lookup("zorblax", thesaurus=workspace.thesaurus_for(str(project / "a.md"))).term == "Zorblax"
    )
    project.write({".codespellrc": "[codespell]\nskip = *"})
    project.write(dict.fromkeys(["old/a.md", "a.adoc", "a.rst", "keep.rst"], "It is definately open.\n"))
    assert project.flagged("old", "a.adoc", "a.rst", "keep.rst") == ["keep.rst:1:definately"]


def test_the_baseline_keeps_every_entry_and_knows_each_one_s_line(project):
    Baseline(str(project / "known.json")).write()
    assert json.loads((project / "known.json").read_text()) == json.loads((STORED / "known.json").read_text())
    assert len(project.flagged("--no-baseline", *PAGES)) == 5
    assert project.flagged(*PAGES) == []
    project.write({"notes.md": "Keep a seperate list for the enviroment.\n\n" + NOTES})
    assert project.flagged(*PAGES) == ["notes.md:1:seperate", "notes.md:1:enviroment"]
