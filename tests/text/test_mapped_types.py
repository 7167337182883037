"""A config says how to read files whose names do not tell, and a path may tell their language."""

import pytest

from lint_command import Folder

CODE = 'int a; // Use a seperate buffer.\nputs("The enviroment is ready");\n'


def kinds(folder, *arguments, **options):
    return [(row["path"], row["kind"]) for row in folder.rows(*arguments, **options)]


def test_a_mapped_file_is_checked_and_fixed_as_its_type(tmp_path):
    folder = Folder(tmp_path).write({"a.inc": CODE, "se-lint.toml": ""})
    assert kinds(folder) == [("a.inc", "string")] * 2
    folder.write({"se-lint.toml": '[file-types]\n"*.inc" = "c"\n'})
    assert kinds(folder) == [("a.inc", "comment"), ("a.inc", "string")]
    folder.lint("--fix")
    assert (folder / "a.inc").read_text() == CODE.replace("seperate", "separate")


def test_the_last_pattern_wins_and_may_give_data_a_reader(tmp_path):
    config = '[file-types]\n"*.log" = "md"\n"build/*" = "data"\n'
    text = "Use a seperate buffer.\n"
    folder = Folder(tmp_path).write({"a.log": text, "build/b.log": text, "se-lint.toml": config})
    assert kinds(folder) == [("a.log", "prose")]


@pytest.mark.parametrize(
    ("entry", "message"),
    [('"*.a" = "pyhton"', "unknown file type `pyhton`; did you mean `python`?"), ('"*.a" = 1', "a string")],
)
def test_a_mistake_is_named(tmp_path, entry, message):
    done = Folder(tmp_path).write({"se-lint.toml": f"[file-types]\n{entry}\n"}).lint()
    assert done.status == 2
    assert "se-lint.toml:2: " in done.err and message in done.err


def test_only_english_is_checked_in_message_files(tmp_path):
    messages = 'export default { a: "Exemple simple" }\n\nf("The enviroment is not ready for this")\n'
    catalog = 'msgid "Close the enviroment"\nmsgstr "Exemple simple"\n'
    folder = Folder(tmp_path).write({"i18n/fr-FR.ts": messages, "locale/fr.po": catalog, "se-lint.toml": ""})
    assert folder.flagged() == ["i18n/fr-FR.ts:3:enviroment", "locale/fr.po:1:enviroment"]
