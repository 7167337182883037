"""What --fix changes and what it leaves, by the reason that it gives."""

import ast
import json
import os
import signal
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import se_lint
from lint_command import COMMAND
from se_lint.engine.fixes.decision import FixDraft, decide
from se_lint.findings import Finding
from se_lint.text.document import Document
from se_lint.text.languages import LANGUAGES, comment_syntax
from se_lint.text.spans import Kind
from se_lint.thesaurus.file import Thesaurus

SENTENCE = "Each worker gets its own enviroment at the start."
THESAURUS = Thesaurus()


def verdict(text, file_type, wrong="enviroment", right="environment", kind=None, path=""):
    """The decision on the last place of a word, if a rule were sure of it and it were of that kind."""
    start = text.rindex(wrong)
    document = Document(text, file_type)
    kind = kind or next((k for low, high, k in document.spans if low <= start < high), Kind.COMMENT)
    finding = Finding(
        start, start + len(wrong), wrong, "misspelling", (right,), kind, 0.97, clear_winner=True
    )
    return decide([FixDraft(document, [finding], THESAURUS, path)])[0][0]


def reasons(folder, *arguments):
    """By path. It also holds --fix to what JSON promised."""
    rows = [row for row in folder.rows(*arguments) if row["rule"] == "misspelling"]
    before = {row["path"]: (folder / row["path"]).read_bytes() for row in rows}
    folder.lint("--fix", *arguments)
    changed = {path for path, data in before.items() if (folder / path).read_bytes() != data}
    assert changed == {row["path"] for row in rows if row["fixable"]}
    return {row["path"]: row.get("not_fixed") for row in rows}


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("file_type", [name for name, it in LANGUAGES.items() if it.syntax and it.comment])
def test_a_plain_comment_is_fixed_in_every_language(file_type, ending):
    opener, closer = comment_syntax(file_type)
    text = f"{'<?php' * (file_type == 'php')}\n\n{opener} {SENTENCE} {closer}\n".replace("\n", ending)
    findings = se_lint.check(text, file_type)
    assert se_lint.fix(text, findings) == text.replace("enviroment", "environment")


@pytest.mark.parametrize(
    ("file_type", "text"),
    [
        ("markdown", "# The enviroment\n"),
        ("markdown", "| Key | Use |\n|---|---|\n| `a` | Names the enviroment |\n"),
        ("markdown", f"- Step\n\n  ```js\n  run() // {SENTENCE}\n  ```\n"),
        ("markdown", f"```sh\n$ make\n```\n{SENTENCE}\n"),
        ("markdown", "It reads the shell/enviroment settings of the user.\n"),
        ("markdown", f"```{{index}} start\n```\n\n```{{note}}\nFirst.\n```\n\n{SENTENCE}\n"),
        ("mdx", f"import A from 'a'\n\n<A>\n  {SENTENCE}\n</A>\n"),
        ("rst", f".. note::\n\n   {SENTENCE}\n"),
        ("rst", f".. code-block:: python\n\n   a = 1\n\n{SENTENCE}\n"),
        ("asciidoc", f"[source,java]\n----\nint a;\n----\n\n{SENTENCE}\n"),
        ("html", f"<p>{SENTENCE}</p>"),
        ("html", f"<script>\n// {SENTENCE}\n</script>"),
        ("latex", f"\\section{{Start}}\n{SENTENCE}\n"),
        ("python", f'def f():\n    """{SENTENCE}"""\n'),
        (
            "python",
            'def f():\n    """Go.\n\n    Raises:\n        KeyError: if the enviroment is gone.\n    """\n',
        ),
        ("java", "/**\n * @param name the enviroment to use\n */\nclass A {}\n"),
        ("c", "/* free enviroment buffer */\n"),
        ("c", "// ---- Global enviroment ----\n"),
        ("go", "package a\n\n// TODO: enviroment should be read once\n"),
        ("perl", f"1;\n\n=head1 NAME\n\n{SENTENCE}\n\n=cut\n"),
        ("notebook", json.dumps({"cells": [{"cell_type": "code", "source": ["é = 1\n", f"# {SENTENCE}"]}]})),
    ],
)
def test_running_language_is_fixed(file_type, text):
    assert verdict(text, file_type) is None


@pytest.mark.parametrize(
    ("file_type", "text"),
    [
        ("python", f'x = """\n# {SENTENCE}\n"""\n'),
        ("python", f'x = f(\n    "{SENTENCE}"\n)\n'),
        ("ruby", f"puts <<~done\n  # {SENTENCE}\ndone\n"),
        ("javascript", f"let a = `\n// {SENTENCE}\n`\n"),
        ("cpp", f'auto a = R"x("\nint b;\n// {SENTENCE}\n")x";\n'),
        ("c", f'char *a = "\\\n// {SENTENCE}\\\n";\n'),
        ("go", f"var a = `\nb\n// {SENTENCE}\n`\n"),
        ("csharp", f'var a = @"\nb\n// {SENTENCE}\n";\n'),
        ("java", f'var a = """\nb\n// {SENTENCE}\n""";\n'),
        ("shell", f"cat <<END\n# {SENTENCE}\nEND\n"),
        ("yaml", f"a: |\n  # {SENTENCE}\n"),
        ("php", f"# {SENTENCE}\n"),
        ("mdx", f"export function A() {{\n  go()\n\n  {SENTENCE}\n}}\n"),
        ("markdown", f"<div>\n```\n{SENTENCE}\n```\n</div>\n"),
        ("markdown", f"{{% highlight text %}}\n{SENTENCE}\n{{% endhighlight %}}\n"),
        ("unknown", f"# {SENTENCE}\n"),
    ],
)
def test_a_mistake_of_our_reader_is_caught_by_the_second(file_type, text):
    assert verdict(text, file_type, kind=Kind.COMMENT) == "unconfirmed"


def test_a_template_of_settings_is_not_prose():
    assert verdict(f"motto: {SENTENCE}\n", "html", path="site.yml.erb") == "unconfirmed"
    assert verdict(f"<p>{SENTENCE}</p>\n", "html", path="site.html.erb") is None


@pytest.mark.parametrize(
    ("file_type", "text"),
    [
        ("sql", "-- name: load-enviroment\nSELECT 2;\n"),
        ("php", "<?php\n/**\n * @When the enviroment is full\n */\n"),
        ("scala", "//> using lib enviroment\n"),
        ("shell", "# REQUIRE: disks enviroment clock\n"),
        ("python", "go()  # E: Name enviroment is not known\n"),
        ("markdown", "<!-- START enviroment -->\n"),
        ("markdown", "Type this:\n\nmake enviroment\n"),
        ("markdown", "| enviroment | Where it runs |\n|---|---|\n"),
        ("rust", "// ANCHOR: enviroment\n"),
        ("go", "// @Header enviroment string true\n"),
        ("go", "//+kubebuilder:default=the enviroment\n"),
        ("cpp", "// CHECK-NEXT: no enviroment was given\n"),
        ("c", "/*\nlong enviroment;\n*/\n"),
        ("ruby", "# => the enviroment of the host\n"),
        ("python", '"""Deploy.\n\nusage:\n  deploy list enviroment\n"""\n'),
        ("python", '"""Deploy.\n\n  --to=NAME  Where it goes [default: enviroment]\n"""\n'),
        ("text", ">>> explain()\nno enviroment was given\n"),
        ("text", "error: no enviroment was given\n"),
        ("text", "The tool has a long envi-\nronment and a short enviroment-\nal one.\n"),
        ("markdown", "- enviroment: where it runs\n"),
        ("markdown", "```js\ngo()\n// TypeError: no enviroment was given\n```\n"),
    ],
)
def test_what_only_looks_like_language_is_left(file_type, text):
    assert verdict(text, file_type, kind=Kind.PROSE if file_type == "text" else None) in (
        "not-language",
        "code",
    )


@pytest.mark.parametrize(
    ("text", "wrong", "right", "is_meant"),
    [
        ("Thanks to Ms. Wich for the patch.", "Wich", "Which", True),
        ("See Alot et al. for a proof.", "Alot", "Allot", True),
        ("We asked Oksana Thier about it.", "Thier", "Their", True),
        ("Thier names are kept.", "Thier", "Their", False),
        ("Open the Configration page.", "Configration", "Configuration", False),
        ("In French, address is adresse.", "adresse", "address", True),
        ("People often type the word recieve by mistake.", "recieve", "receive", True),
        ("Docs: seperate -> separate.", "seperate", "separate", True),
        ("Rename the readEnviroment test.", "Enviroment", "Environment", True),
        ("Write separate, not seperate.", "seperate", "separate", True),
        ('It fails with "no seperate disk" at times.', "seperate", "separate", True),
        ("Fix the seperate disks, and keep them separate.", "seperate", "separate", False),
        ("The rustification of the parser is done.", "rustification", "justification", True),
        ("Pick a colour to paint with with care.", "with with", "with", True),
        ("Start with with a small file.", "with with", "with", False),
        ("Set its border-color in the theme.", "color", "colour", True),
        ("First bootsrap the compiler.", "bootsrap", "Bootstrap", True),
        ("It runs on widnows too.", "widnows", "Windows", False),
    ],
)
def test_what_may_be_meant_is_left(text, wrong, right, is_meant):
    assert verdict(text, "markdown", wrong, right) == ("deliberate" if is_meant else None)


@pytest.mark.parametrize(
    ("text", "wrong", "right", "is_guess"),
    [
        ("Then go the the left.", "the the", "the", True),
        ("Then specify the the port.", "the the", "the", False),
        ("We ship a ponyfill for it.", "ponyfill", "polyfill", True),
        ("The check is not disableable.", "disableable", "disable", True),
        ("It shutsdown the server.", "shutsdown", "shutdown", True),
        ("The *E* nvironment is set.", "nvironment", "environment", True),
        ("It is nota file.", "nota", "not", True),
        ("The limit was retuned.", "retuned", "returned", True),
        ("It is for distinguing them.", "distinguing", "distinguish", True),
        ("Ask whither it went.", "whither", "whether", True),
        ("It is an exanple of that.", "exanple", "example", False),
    ],
)
def test_a_guess_is_left(text, wrong, right, is_guess):
    assert verdict(text, "markdown", wrong, right) == ("unsure" if is_guess else None)


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("# The lock isnt' held here.\n", "# The lock isn't held here.\n"),
        ("# It loads the whole enviro-\n# nment at the start.\n", None),
    ],
)
def test_a_word_may_go_on_past_its_letters(text, fixed):
    findings = se_lint.check(text, "python")
    assert bool(findings) == ("isnt" in text)
    assert se_lint.fix(text, findings) == (fixed or text)


def test_a_mentioned_name_is_fixed_if_the_right_one_is_known(folder):
    files = {
        "known.md": "The client is written in TypeScirpt now.\n",
        "ours.md": "Then the readEnviroment function is called.\n",
        "theirs.md": "Then the showSeperator function is called.\n",
        "lib.js": "function readEnvironment() {}\n",
    }
    assert reasons(folder.write(files)) == {"known.md": None, "ours.md": None, "theirs.md": "code"}
    assert "TypeScript" in (folder / "known.md").read_text()


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("vendor/lib/a.go", "vendored"),
        ("src/third-party/a.go", "vendored"),
        ("deps/zlib/a.go", "vendored"),
        ("pkg/borrowed/a.go", "vendored"),
        ("theme/a.go", "vendored"),
        ("plugins/one/a.go", "vendored"),
        ("js/slider-2.1.0.js", "vendored"),
        ("libs/zip-1.4.2/a.go", "vendored"),
        ("COPYING.txt", "legal"),
        ("testdata/a.go", "test-data"),
        ("tests/cases/page.md", "test-data"),
        ("examples/novel.txt", "test-data"),
        ("help.expected.txt", "test-data"),
        ("db/migrate/20240101_add.go", "migration"),
        ("app/vendor/a.go", None),
        ("pkg/ours/a.go", None),
        ("deps/resolve.go", None),
        ("license.go", None),
        ("tests/README.md", None),
        ("tests/a_test.go", None),
        ("docs/migration/2.0.md", None),
        ("docs/fixtures/use.md", None),
        ("migrations/runner.go", None),
    ],
)
def test_only_the_projects_own_writing_is_fixed_even_if_named(folder, path, reason):
    folder.write(
        {
            "se-lint.toml": "",
            "LICENSE": "Copyright (c) 2020 Orchard Labs\n",
            "pkg/ours/LICENSE": "Copyright 2023 The Orchard Authors\n",
            "pkg/borrowed/LICENSE": "Copyright (c) 2009 Quarry Systems\n",
            "deps/zlib/LICENSE": "",
            ".gitattributes": "theme/** linguist-vendored\napp/vendor/** -linguist-vendored\n",
            ".gitmodules": '[submodule "one"]\n\tpath = plugins/one\n',
            path: f"{'// ' * path.endswith(('.go', '.js'))}{SENTENCE}\n",
        }
    )
    assert reasons(folder, path) == {path: reason}


def test_a_borrowed_file_is_told_by_its_copyright(folder):
    header = "/* Copyright (C) 2021 {} */\n// " + SENTENCE + "\n"
    ours = {f"{name}.c": header.format("Ada Orchard") for name in "abcdefghij"}
    theirs = {f"tests/frame/{name}.c": header.format("Frame Makers") for name in "abcd"} | {
        "tests/frame/README.md": SENTENCE,
        "zip.c": header.format("Ada Quarry"),
        "tar.c": f"// Tarlet 2.8, under the MIT licence\n// {SENTENCE}\n",
    }
    folder.write(ours | theirs | {"LICENSE": "Copyright 2021 Ada Orchard\n"})
    assert reasons(folder) == dict.fromkeys(ours) | dict.fromkeys(theirs, "vendored")


def test_a_file_that_asks_not_to_be_edited_is_left(folder):
    text = f"// Version 3\n// Generated: Monday\n// You should not edit it by hand.\n\n// {SENTENCE}\n"
    assert reasons(folder.write({"all.c": text})) == {"all.c": "generated"}


def test_someone_elses_files_are_skipped_unless_named(folder):
    folder.write({"vendor/a.md": SENTENCE, "LICENSE": SENTENCE, "a.md": "Fine.\n"})
    done = folder.lint()
    assert done.status == 0
    assert "vendor: skipped as someone else's" in done.err
    assert reasons(folder, "vendor") == {"vendor/a.md": "vendored"}


@pytest.mark.parametrize(
    ("text", "other", "content", "is_tied"),
    [
        (
            "It prints that no enviroment was chosen.\n",
            "a.py",
            'log("error: no enviroment was chosen")',
            True,
        ),
        ("It prints that no\nenviroment was chosen.\n", "skip/out.log", "no enviroment was chosen", True),
        ("It stops on a bad enviroment, sadly.\n", "a.go", 'var e = New("bad enviroment: %s")', True),
        ("Pass the enviroment to it.\n", "a.py", "def run(enviroment): ...", True),
        ("Look in the enviroment folder.\n", "enviroment/a.txt", "", True),
        ("## Node.js enviroment\n", "b.md", "[Go](guide.md#nodejs-enviroment-1)", True),
        ("## Get the the tool\n", "skip/b.html", '<a href="guide#get-the-the-tool">Go</a>', True),
        ("Make the enviroment is all we say.\n", "a.py", 'log("Sadly the enviroment is too old")', False),
        ("Then read the enviroment again.\n", "a.py", "def read_enviroment(): ...", False),
        (SENTENCE, "b.md", SENTENCE, False),
    ],
)
def test_a_phrase_that_stays_elsewhere_is_left(folder, text, other, content, is_tied):
    folder.write({"se-lint.toml": 'exclude = ["skip/"]', "guide.md": text, other: content + "\n"})
    assert reasons(folder, "guide.md").get("guide.md", "repeated") == ("repeated" if is_tied else None)


def test_a_message_changes_only_with_all_that_repeat_it(folder):
    files = {
        "se-lint.toml": "",
        "app.py": 'def go():\n    raise KeyError("There is no enviroment of that name")\n',
        "test_app.py": 'assert "There is no enviroment" in error\n',
        "guide.md": "It says that there is no enviroment of that name.\n",
    }
    folder.write(files).lint("--fix-strings", "app.py", "guide.md")
    assert {name: (folder / name).read_text() for name in files} == files
    assert folder.lint("--fix-strings").status == 0


@settings(derandomize=True, deadline=None, max_examples=80, database=None)
@given(
    st.sampled_from(["'", '"', "'''", '"""']),
    st.sampled_from(["", "r"]),
    st.sampled_from(["def f():\n    {}\n", "x = [1, {}]\n", "x = 'a' + {}  # It isnt long.\n"]),
    st.sampled_from(["It doesnt wait for the lock.", "It isnt set, and doesnt wait for it."]),
)
def test_an_apostrophe_never_ends_a_literal(quote, prefix, frame, sentence):
    text = frame.format(prefix + quote + sentence + quote)
    findings = [found._replace(clear_winner=True) for found in se_lint.check(text, "python")]
    reasons = decide([FixDraft(Document(text, "python"), findings, THESAURUS)], kinds=set(Kind))[0]
    for finding, reason in reversed(list(zip(findings, reasons, strict=True))):
        assert reason == ("syntax" if quote == "'" and finding.kind is not Kind.COMMENT else None)
        text = text if reason else text[: finding.start] + finding.suggestions[0] + text[finding.end :]
    assert findings and ast.parse(text)


@pytest.mark.parametrize(
    ("name", "text", "chosen"),
    [
        ("a.js", "log('The cache isnt ready yet')\n", "isn\\'t"),
        ("a.yml", "hint: 'The cache isnt ready yet'\n", "isn''t"),
        ("a.sh", "echo 'The cache isnt ready yet'\n", "isnt"),
    ],
)
def test_a_chosen_apostrophe_is_escaped_or_refused(folder, name, text, chosen):
    folder.write({name: text}).lint("--fix-strings")
    assert (folder / name).read_text() == text
    folder.lint("-i", stdin=b"1\n")
    assert (folder / name).read_text() == text.replace("isnt", chosen)


def test_the_summary_counts_what_is_left_by_reason(folder):
    code = 'a = "It is in a seperate file"\nb = "The disk is availabe again"\n'
    done = folder.write({"a.py": code, "testdata/a.md": SENTENCE}).lint("--fix")
    assert "Not fixed: 2 in strings (see --fix-strings); 1 in test data." in done.err


def test_a_check_of_a_larger_project_loads_no_second_reader(folder):
    folder.write({"a.js": f"// {SENTENCE}\n" + "go()\n" * 10_000})
    program = "import sys; from se_lint.cli.lint import main; main([]); print('pygments' in sys.modules)"
    done = folder.run(sys.executable, "-c", program)
    assert done.stdout.endswith("False\n")
    assert "--fix would correct up to 1." in done.stderr


def test_a_diff_in_colour_cannot_drive_the_terminal(folder):
    folder.write({"a\x9b.md": f"{SENTENCE}\x1b]0;hello\x07\n"})
    shown = folder.lint("--diff", "--color", "always").out
    assert "environment" in shown and not {"\x07", "\x9b"}.intersection(shown)
    assert "\x1b]0;hello\x07" in folder.lint("--diff").out


@pytest.mark.skipif(os.name != "posix", reason="Windows has no polite kill")
def test_a_terminated_fix_finishes_its_file_and_leaves_no_scratch(folder):
    folder.write({"a.md": SENTENCE})
    program = (
        "import os, signal; from se_lint.cli.lint import main\n"
        "os.fsync = lambda _: signal.raise_signal(signal.SIGTERM)\n"
        "main(['--fix'])"
    )
    assert subprocess.run([sys.executable, "-c", program], cwd=folder.path).returncode == -signal.SIGTERM
    assert os.listdir(folder.path) == ["a.md"]
    assert folder.run(COMMAND).returncode == 0


@pytest.mark.parametrize(
    ("text", "file_type", "reason"),
    [
        (f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n{SENTENCE}\n", "text", "signed"),
        (f"# {SENTENCE}\nGet-Date\n# SIG # Begin signature block\n# MIIE\n", "powershell", "signed"),
        (f"<html><p>{SENTENCE}</p><p>Generated by <a>a tool</a></p></html>", "html", "generated"),
        (f'<html><meta name="generator" content="a tool"><p>{SENTENCE}</p></html>', "html", "generated"),
        (f"<html><p>{SENTENCE} It is generated by a tool.</p></html>", "html", None),
        (f"id,text\n1,{SENTENCE}\n2,It is fine.\n3,So is this.\n", "text", "not-language"),
        (f"// BUG: Diagnostic contains: {SENTENCE}\nint x;\n", "java", "not-language"),
        (f"First, one thing.\nThen, another.\n{SENTENCE[:-1]}, too.\nLast, this.\n", "text", None),
    ],
)
def test_text_that_a_signature_or_a_program_depends_on(text, file_type, reason):
    assert verdict(text, file_type) == reason


def test_a_new_word_on_the_stem_of_its_correction_is_left():
    assert (
        verdict("This is meant for the subclassers of it.", "text", "subclassers", "subclasses") == "unsure"
    )
    assert verdict("This has occured in the past.", "text", "occured", "occurred") is None
