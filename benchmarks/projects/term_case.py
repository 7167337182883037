"""Measures how many of term-case's findings are right, inside whole projects.

    python benchmarks/projects/term_case.py TREES

TREES has the validation projects, as trees.py unpacks them.
The sample is the findings whose places have the lowest hashes, so it changes little when the rule does.
Those that case_labels.tsv lacks are printed, and count as wrong.
"""

import argparse
from pathlib import Path
from zlib import crc32

from trees import folder_name, read_projects, read_table

import se_lint

SAMPLE = 200


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trees", type=Path)
    args = parser.parse_args()
    findings = {}
    rows = read_table("case_labels.tsv")
    for repo in read_projects(["validation"]):
        tree = args.trees.resolve() / folder_name(repo)
        for result in se_lint.check_paths(tree, select=["term-case"], cache=False):
            path = Path(result.path).resolve().relative_to(tree).as_posix()
            for found in result.findings:
                findings[repo, path, str(found.line), str(found.column), found.finding.suggestions[0]] = found
    columns = ("repo", "path", "line", "column", "suggestion")
    labels = {tuple(row[it] for it in columns): row["label"] for row in rows}
    sample = sorted(findings, key=lambda place: crc32("\t".join(place).encode()))[:SAMPLE]
    for place in sorted(set(sample).difference(labels)):
        found = findings[place]
        print(*place, f"{found.before[-50:]}[{found.finding.text}]{found.after[:35]}".strip(), sep="\t")
    right = sum(labels.get(place) == "right" for place in sample)
    print(f"{len(findings)} findings; {right} of a sample of {len(sample)} are right")


if __name__ == "__main__":
    main()
