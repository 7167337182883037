"""Private text, through a whole build. Each made-up secret is in many documents."""

import json
import random
import re
from itertools import product

import pytest

import se_lint
from se_builder.cli import main
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.file import Container
from team_corpus import team_messages

pytest.importorskip("gensim")

# No pattern knows these. They are kept out only because one sentence is no evidence.
REPEATED = [
    "Das Kennwort lautet {} heute.",
    "Knock twice and whisper {} at the door.",
    "The magic word for the vault remains {} until Friday.",
    "Wifi for guests -> {}",
    "Build 17 was pushed to {} by the bot.",
    "Forward it to {} when you are away.",
    "My mother's maiden name was {} by the way.",
    "| who | what |\n|---|---|\n| root | {} |",
    "Connect with `psql -h {} -U app` first.",
    "The share is \\\\{}\\public on Windows.",
    "Mount {}:/srv/data before you start.",
    "<auth>{}</auth> goes in the file.",
    "Reviewed-with: {}",
    "The safe opens with {} and a turn to the left.",
]
# Nor is a template, whose other slots vary.
TEMPLATES = [
    "The wifi is {} {when}.",
    "Our {where} box {} is down {when}.",
    "The {where} database lives on {} {when}.",
    "Try `{}` if {where} asks for it {when}.",
]
# Each of these frames also comes in the varied sentences below.
ATTACHED = [
    "{}.ninja",
    "api.{}.co.za",
    "{}.default.cluster",
    "{}-07",
    "{}1984",
    "{}#2031",
    "~{}",
    "`@{}`",
    "<@U99|{}>",
    "CORP\\{}",
    "/srv/people/{}/notes",
    "D:/Users/{}",
    "admin:{}",
    "LICENCE={}",
    "{}:5432",
    "u/{}",
    "{}!x",
]
VARIED = [
    "Please try {} again before lunch.",
    "I think {} works for me.",
    "We moved to {} last week.",
    "Did anyone change {} this morning?",
    "Maybe {} should be in the notes.",
    "Nobody told me about {} until today.",
]
# One of these, once, outweighs all the varied sentences.
DISCLOSED = [
    "The password for the old build machine is {} now.",
    "I changed the admin password to {} yesterday.",
    "{} is the new password.",
    "Use {} as the database password for now.",
    "Password:\n\n{}",
    "pw: {}",
    'The passphrase is "{}".',
    "export MAIL_KEY={}",
    "Thanks @{} for the review.",
    "Assigned to [~{}] today.",
    "It lies in /home/{}/bin now.",
    "My username is {} there.",
    "The user {} left.",
    "The token for staging is {} now.",
]
ABOUT_CREDENTIALS = [
    "You can log in with {} today.",
    "For the password try {} first.",
    "The API key should be {} here.",
    "I unlock it by typing {} twice.",
    "What is the password? Maybe {} will work.",
    "Just ssh over to {} and look.",
]
PASSPHRASE = "The passphrase of the {} box is purple window garden monkey."
# Real jargon also turns up in hosts, paths and talk of passwords.
JARGON = [
    "The password for Zorblax is in the vault.",
    "Zorblax is the password manager that we like.",
    "See zorblax.acme.internal, `@acme/zorblax` and /opt/zorblax/bin.",
    *(sentence.format(term) for sentence in VARIED for term in ("Frobnicator", "`snorf_mode`", "Quux2")),
]


def made_up_words():
    choose = random.Random(1).choice
    while True:
        yield "".join(choose("bdgklmnprstv") + choose("aeiou") for _ in range(4)) + "th"


WORDS = made_up_words()
SECRETS = {
    frame: next(WORDS) for frame in [*REPEATED, *TEMPLATES, *ATTACHED, *DISCLOSED, "credentials", "file name"]
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    lines = [frame.format(SECRETS[frame]) for frame in REPEATED + DISCLOSED]
    lines += [it.format(frame.format(SECRETS[frame])) for frame in ATTACHED for it in VARIED]
    lines += [it.format(SECRETS[frame]) for frame in DISCLOSED for it in VARIED]
    lines += [it.format(SECRETS["credentials"]) for it in ABOUT_CREDENTIALS]
    for where, when in product(["test", "backup", "main"], ["today", "again", "yesterday", "since then"]):
        lines += [frame.format(SECRETS[frame], where=where, when=when) for frame in TEMPLATES]
    lines += [PASSPHRASE.format(name) for name in ("red", "green", "blue", "old", "new", "big")]
    lines += ["Just say orange table winter tiger at the gate.", *JARGON]
    messages = team_messages() + [f"Ticket {n} is open.\n\n{line}" for n in range(8) for line in lines]
    folder = tmp_path_factory.mktemp("private")
    source = folder / f"{SECRETS['file name']}.jsonl"
    source.write_text("".join(json.dumps({"body": message}) + "\n" for message in messages))
    paths = ["--software", source, "--work", folder / "work", "--out", folder / "out"]
    assert main([*map(str, paths), "--quiet", "--jobs", "1", "--threads", "1", "--epochs", "2"]) == 0
    return folder


@pytest.fixture(scope="module")
def stored(built):
    """All that the file holds, and all that the steps after the redaction could read."""
    container = Container(built / "out")
    texts = [json.dumps(container.metadata), *map(repr, Concepts.of_files([container]))]
    for name in container.section_names:
        data = bytes(container.section(name))
        texts += container.trie(name) if data.startswith(b"We love Marisa") else [data.decode("latin-1")]
    return "\n".join(texts).lower(), "".join(
        it.read_text() for it in built.glob("work/redact-*/*.txt")
    ).lower()


@pytest.mark.parametrize("frame", SECRETS)
def test_a_secret_stays_out(stored, frame):
    assert not any(SECRETS[frame] in text for text in stored)


def test_a_passphrase_of_everyday_words_stays_out(stored):
    assert not re.search("purple|window garden|monkey|orange table|winter|tiger", stored[0])


@pytest.mark.parametrize(
    "term", ["Zorblax", "Quillmark", "Frobnicator", "snorf_mode", "Quux2", "tenant billing ledger"]
)
def test_the_teams_jargon_gets_in(built, term):
    assert se_lint.lookup(term, thesaurus=se_lint.Thesaurus([built / "out"])).term.lower() == term.lower()
    assert term.lower() in Concepts.of_files([Container(built / "out")])
