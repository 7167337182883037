"""The arguments of se-lint, with their defaults."""


class Arguments:
    paths: list[str]

    def __init__(self) -> None:
        self.fix = self.diff = self.interactive = self.fix_strings = self.fix_names = False

        self.select: list[str] | None = None
        self.extend_select: list[str] = []
        self.exclude: list[str] = []
        self.changed_since: str | None = None
        self.baseline: str | None = None
        self.no_baseline = False
        self.stdin_filename: str | None = None

        self.config: str | None = None
        self.isolated = self.no_cache = False
        self.thesaurus: list[str] = []
        self.locale: str | None = None
        self.jobs: int | None = None

        self.format = "text"
        self.color = "auto"
        self.quiet = False

        self.write_baseline = self.report_unused = self.list_files = False
        self.explain: str | None = None
        self.add_word: list[str] = []


def parse_arguments(argv: list[str]) -> Arguments:
    # Plain paths need no parser, which takes a twentieth of a small run.
    if all(argument and not argument.startswith("-") for argument in argv):
        args = Arguments()
        args.paths = argv or ["."]
        return args
    from se_lint.cli.parser import parse_options

    return parse_options(argv)
