"""Finds the accepted words and the directives that no longer silence anything."""

import os
import re
from collections import defaultdict

from se_lint.config.layers import Layer
from se_lint.engine.check import run_rules
from se_lint.engine.suppression import Silencer
from se_lint.findings import Finding, Severity, locate
from se_lint.project.files import open_file
from se_lint.rules.table import RULES, Context, word_key
from se_lint.run.checking import FileResult, Run
from se_lint.spelling.index import ProjectEvidence
from se_lint.storage import read_text
from se_lint.text.document import Document
from se_lint.text.spans import Kind


def find_unused(run: Run) -> list[FileResult]:
    """As findings in the files that hold them. All of them can be deleted together."""
    workspace = run.workspace
    results = [result for result in run.survey() if result.skipped or result.error]
    # Each as a word, the file that lists it, and the folder whose files it is for.
    listed: set[tuple[str, str, str]] = set()
    needed: set[tuple[str, str]] = set()
    configs: set[Layer] = set()
    for path, project in sorted(run.projects.items()):
        _, document, skipped, _ = open_file(path, project.buffer(path), workspace.mapped_type(path))
        if document is None or skipped:
            continue
        profile = workspace.profile_for(path)
        here = workspace.folder_of(path)
        configs.update(here.layers)
        evidence = ProjectEvidence(project.index(), project.name_of(path))
        context = Context(profile.settings, workspace.thesaurus_of(profile), evidence)
        words, idle = _audit(document, context, with_peers=here.import_peers is False)
        needed.update(
            (word, layer.words[word]) for layer in profile.layers for word in words if word in layer.words
        )
        results.append(FileResult(path, locate(document.text, idle, document.file_type)))
    # Whether another checker still needs a word is not for se-lint to say, also in a list that both read.
    layers = [layer for config in configs for layer in config.parts()]
    theirs = sorted(
        {(origin, layer.peer) for layer in layers if layer.peer for origin in layer.words.values()}
    )
    shared = {origin for origin, _ in theirs}.difference(layer.origin for layer in layers if not layer.peer)
    run.notices += (f"{origin}: left out the words of {peer}, which may need them" for origin, peer in theirs)
    for layer in (layer for layer in layers if not layer.peer):
        folder = workspace.folders[layer.folder].root or layer.folder
        listed.update((word, origin, folder) for word, origin in layer.words.items() if origin not in shared)
    unused = defaultdict(set)
    for word, origin, folder in sorted(listed):
        if not run.covers(folder):
            run.notices.append(
                f"{origin}: its words were not looked at, as not all of {folder}{os.sep} was checked"
            )
        elif (word, origin) not in needed:
            unused[origin].add(word)
    results += (_where_listed(origin, words) for origin, words in unused.items())
    return sorted(results, key=lambda result: result.path)


def _audit(document: Document, context: Context, with_peers: bool) -> tuple[set[str], list[Finding]]:
    """The accepted words that the document needs, and its idle directives."""
    settings = context.settings
    # What only an editor would show still needs silencing.
    rules = {"variant": Severity.INFORMATION, **settings.rules}
    bare = settings._replace(rules=rules, words=frozenset(), only_preferred=False)
    silencer = Silencer(document.text, settings)
    words: set[str] = set()
    exposed = []
    for finding in run_rules(document, context._replace(settings=bare)):
        if not silencer.is_ignored(finding):
            accepted = silencer.accepted_as(finding)
            words |= accepted
            if not accepted:
                exposed.append(finding)
    rules_not_run = RULES.keys() - rules.keys()
    idle = [
        Finding(
            start,
            end,
            document.text[start:end],
            "unused-directive",
            (),
            Kind.COMMENT,
            message="this directive silences nothing",
        )
        for start, end, _, targets, tool, *_ in silencer.idle_directives(exposed)
        if not targets & rules_not_run and (with_peers or tool == "se-lint")
    ]
    return words, idle


def _where_listed(origin: str, words: set[str]) -> FileResult:
    text = read_text(origin)
    # In a config the list follows the key `words`, and pyproject.toml may have other tools' lists before it.
    table = re.search(r"(?m)^[^#\n]*(?:tool\.se-lint|se-lint[\"']?\s*[.=])", text)
    key = re.compile(r"(?<![\w-])words[\"']?\s*=").search(text, table.end() if table else 0)
    start = key.end() if key else 0
    spans: dict[str, tuple[int, int]] = {}
    for pattern in (r"\w(?:[\w'’.+#-]*[\w+#])?", r"[^\s\"',][^\r\n\"',]*"):
        for match in re.compile(pattern).finditer(text, start):
            spans.setdefault(word_key(match[0].rstrip()), match.span())
    findings = [
        Finding(
            *spans.get(word, (0, 0)),
            word,
            "unused-word",
            (),
            Kind.STRING,
            message=f"`{word}` is no longer needed",
        )
        for word in words
    ]
    return FileResult(origin, locate(text, sorted(findings)))
