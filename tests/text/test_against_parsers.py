"""Whatever we take for a comment gets rewritten, so an independent parser must take it for one too.

Programs are generated from each language's literals, filled with what could end them or open a comment.
Those that the parser rejects are dropped. Documents are generated from blocks and what nests in them.
"""

# ruff: noqa: E501

import io
import json
import random
import re
import subprocess
import tokenize
import warnings
from itertools import accumulate
from pathlib import Path

import pytest
from tree_sitter_language_pack import get_parser

from se_lint.text.extract import extract
from se_lint.text.languages import LANGUAGES
from se_lint.text.spans import SAFE_TO_REWRITE

WORDS = "some plain words"
TRAPS = [*"\"'`\\/#%{}()[]$<>;| a", '\\"', "\\'", "\\\\", '""', "''", "${", "#{", "*/", "--", "//"]
PROGRAMS = 200
QUOTES = "\"§\" ¦ '§'"
LONG_QUOTES = "\"§\" ¦ '§' ¦ \"a\n§\" ¦ 'a\n§'"
TRIPLE = '"""\n§\n"""'
C = "\"§\" ¦ '\"' ¦ '\\'' ¦ '/' ¦ a / b ¦ 1'000 ¦ \"§\" \"§\""
JS = (
    f"{QUOTES} ¦ `§` ¦ `a\n§` ¦ `§${{f(¤)}}§` ¦ /a§/ ¦ /[§]/ ¦ a /2 ¦ (a) / b ¦ a++ / b ¦ a.in / b ¦ {{a: 1}} / b ¦ "
    "() => { if (a) /a§/.test(b) } ¦ /* a */ /a§/"
)
JSX = ' ¦ <a b="§">§</a> ¦ <b>(a): §</b> ¦ <a b={¤}><c/>§{¤}</a>'

# A program around its statements, a statement around its values, and the values. § is text and ¤ a value.
GRAMMARS = {
    "python": ("¶", "f(¤, ¤)", f"{QUOTES} ¦ r'§' ¦ b\"§\" ¦ {TRIPLE} ¦ f\"§{{g(a):#x}}§\" ¦ f'{{a[\"#\"]!r:#>{{b}}}}§' ¦ rf'§{{a}}'"),
    "javascript": ("¶", "f(¤, ¤);", JS + JSX),
    "typescript": ("¶", "f(¤, ¤);", JS + " ¦ a! / b ¦ <T>a ¦ g<T>(¤)"),
    "tsx": ("¶", "f(¤, ¤);", JS + JSX + " ¦ a! / b ¦ <T,>(a: T) => ¤ ¦ a as <T>(b: T) => T"),
    "java": ("class A { void a() {\n¶} }", "f(¤, ¤);", f"\"§\" ¦ '\"' ¦ '\\'' ¦ a / b ¦ {TRIPLE}"),
    "kotlin": ("fun a() {\n¶}", "f(¤, ¤)", f"\"§\" ¦ '\"' ¦ \"§${{g(¤)}}§\" ¦ {TRIPLE} ¦ `a'b`"),
    "scala": ("object A {\n¶}", "f(¤, ¤)", f"\"§\" ¦ '\"' ¦ s\"a${{g(¤)}}\" ¦ {TRIPLE} ¦ \"${{§\""),
    "groovy": ("¶", "f(¤, ¤)", "\"a§\" ¦ 'a§' ¦ '''\n§\n''' ¦ $/a§a/$ ¦ a / b"),
    "dart": ("void a() {\n¶}", "f(¤, ¤);", f"{QUOTES} ¦ r'§' ¦ '§${{g(¤)}}' ¦ {TRIPLE}"),
    "go": ("package a\nfunc a() {\n¶}", "f(¤, ¤)", "\"§\" ¦ `a\n§` ¦ '\"' ¦ '`' ¦ a / b"),
    "rust": ("fn a() {\n¶}", "f(¤, ¤);", "\"a\n§\" ¦ r\"§\" ¦ r#\"§\"# ¦ br##\"§\"## ¦ '\"' ¦ g::<'a>(¤) ¦ b'\\''"),
    "c": ("void a() {\n¶}", "f(¤, ¤);", C + " ¦ 'a//b'"),
    "cpp": ("void a() {\n¶}", "f(¤, ¤);", C + ' ¦ R"(§)" ¦ u8R"x(§)x"'),
    "csharp": ("class A { void a() {\n¶} }", "f(¤, ¤);", f"\"§\" ¦ @\"§\" ¦ $\"{{g():y//M}}§\" ¦ $@\"{{g(¤)}}§\" ¦ {TRIPLE} ¦ '\"'"),
    "swift": ("¶", "f(¤, ¤)", f'"§" ¦ #"§"# ¦ "a\\(g(¤))§" ¦ {TRIPLE} ¦ ##{TRIPLE}## ¦ a / b'),
    "zig": ("fn a() void {\n¶}", "f(¤, ¤);", "\"§\" ¦ '\"' ¦ \\\\a \"\n"),
    "protobuf": ('syntax = "proto3";\n¶', "option a = ¤;", QUOTES),
    "solidity": ("contract A { function a() public {\n¶} }", "f(¤, ¤);", f'{QUOTES} ¦ unicode"§" ¦ a / b'),
    "ruby": ("¶", "f(¤, ¤)", f"{LONG_QUOTES} ¦ \"§#{{g(¤)}}\" ¦ %q(§) ¦ %w[§] ¦ %r{{§}} ¦ %^§^ ¦ /a§/ ¦ ?# ¦ ?\" ¦ $' ¦ 4 /2 ¦ g {{ 1 }} / 2 ¦ (1 <<b) ¦ g(<<text)\n§\ntext\n ¦ g(<<~A)\n§\n  A\n"),
    "php": ("<p>a # b</p><?php\n¶", "f(¤, ¤);", f"{LONG_QUOTES} ¦ \"{{$a['#']}}§\" ¦ <<<A\n§\nA ¦ <<<'A'\n  a§\n  A"),
    "perl": ("¶", "f(¤, ¤);", f"{LONG_QUOTES} ¦ 'a'.q[§] ¦ qq{{§}} ¦ q#a§# ¦ m/a§/ ¦ s/a/§/ ¦ $#a ¦ $a /2 ¦ $a{{s}} ¦ g(<<a)\n§\na\n"),
    "lua": ("¶", "f(¤, ¤)", f'{QUOTES} ¦ [[§]] ¦ [==[§]==] ¦ "a\\z\n  §"'),
    "r": ("¶", "f(¤, ¤)", f"{LONG_QUOTES} ¦ r'(§)' ¦ R\"-[§]-\" ¦ r\"{{§}}\" ¦ `a#b` ¦ a %#% b"),
    "julia": ("¶", "f(¤, ¤)", f"\"§\" ¦ raw\"$(§\" ¦ \"$(g(¤))§\" ¦ {TRIPLE} ¦ '\"' ¦ '#' ¦ a'"),
    "elixir": ("¶", "f(¤, ¤)", f'{LONG_QUOTES} ¦ "#{{g(¤)}}§" ¦ {TRIPLE} ¦ ~S{TRIPLE} ¦ ~s(§) ¦ ~r/§/ ¦ ~S"#{{§" ¦ ?# ¦ ?"'),
    "erlang": ("a() ->\n¶ok.", "f(¤, ¤),", f'{LONG_QUOTES} ¦ $% ¦ $" ¦ $\\\' ¦ {TRIPLE} ¦ ~S"a§"'),
    "haskell": ("¶", "x = f (¤) (¤)", "\"§\" ¦ '\"' ¦ g' '\"' ¦ [q|§|] ¦ a --> b ¦ \"a\\\n  \\§\""),
    "ocaml": ("¶", "let x = f (¤) (¤)", "\"§\" ¦ '\"' ¦ g' '\"' ¦ {|§|} ¦ {a|§|a} ¦ a * b ¦ (* \"*)\" *) a"),
    "lisp": ("¶", "(f ¤ ¤)", '"§" ¦ #\\; ¦ #\\" ¦ \'a'),
    "nix": ("[\n¶]", "(f (¤) (¤))", "\"§\" ¦ ''a§'' ¦ ''a''${§'' ¦ ''${g (¤)}§'' ¦ \"$${§\" ¦ a'' ¦ a // b"),
    "shell": ("¶", "f ¤ ¤", f'{LONG_QUOTES} ¦ $\'§\' ¦ "$(g ¤)§" ¦ a#b ¦ $# ¦ ${{a#b}} ¦ \\# ¦ $((1<<2)) ¦ <<A\n§\nA\nf'),
    "fish": ("¶", "f ¤ ¤", f"{LONG_QUOTES} ¦ 'a\\'§' ¦ \\#"),
    "powershell": ("¶", "f (¤) (¤)", f"{LONG_QUOTES} ¦ \"a`\"§\" ¦ @\" \n§\n\"@ ¦ @'\n§\n'@"),
    "sql": ("¶", "SELECT ¤, ¤;", "'§' ¦ 'a''§' ¦ E'a\\'§' ¦ $a1$§$a1$ ¦ $$§$$ ¦ \"a--b\""),
    "css": ("a {\n¶}", "b: ¤ ¤;", f"{QUOTES} ¦ url(a/b.png) ¦ url('§')"),
    "scss": ("a {\n¶}", "b: ¤ ¤;", f"{QUOTES} ¦ url(http://a.org/b) ¦ url('§')"),
    "yaml": ("¶", "k: ¤", f"{QUOTES} ¦ a§ ¦ a\n  'b§ ¦ |\n  a§\n  # {WORDS}\nk: a ¦ [a 'b, '§'] ¦ {{a: \"§\",\n  b: c}} ¦ \n  - >\n    §\nk: a"),
    "toml": ("¶", "k = [¤, ¤]", f"{QUOTES} ¦ {TRIPLE} ¦ '''§''' ¦ \"\"\"§\"\"\"\""),
    "json": ("[\n¶1]", "¤, ¤,", '"§" ¦ {"§": "§"}'),
    "ini": ("[a]\n¶", "k = ¤\n", f"{QUOTES} ¦ a§"),
    "dockerfile": ("FROM a\n¶", "RUN f ¤\n", f"{QUOTES} ¦ <<A\n§\nA"),
    "make": ("¶", "¤\n", f"X = $(shell f \"a # {WORDS}\") ¦ X = ${{f $(g ${{h a # {WORDS}}})}} ¦ X = $(f a \\\n # {WORDS}) ¦ X = a\\#b ¦ a:\n\tf '§'\n ¦ define a\n§\nendef\n"),
    "cmake": ("¶", "f(¤ ¤)", '"§" ¦ [[§]] ¦ [=[§]=] ¦ a\\#b'),
    "terraform": ("¶", "k = [¤, ¤]", '"§" ¦ "${g(¤)}§" ¦ <<A\n§\nA\n ¦ <<-A\n§\nA.\n§\n  A\n'),
    "graphql": ("{\n¶}", "f(a: ¤, b: ¤)", f'"§" ¦ {TRIPLE}'),
}  # fmt: skip


# Traps that the grammar itself falls into.
MISREAD = {
    **dict.fromkeys(("kotlin", "groovy", "dart", "scss"), "${\"'\\"),
    **dict.fromkeys(("protobuf", "css", "erlang"), "\"'"),
    **{"shell": "\\", "powershell": '\\`"/$', "sql": "\\$", "cmake": "]", "graphql": '"#'},
}


def generate(file_type, chance):
    program, statement, values = GRAMMARS[file_type]
    comment = LANGUAGES[file_type].comment or "//"
    opener, _, closer = comment.partition(" ")

    marks = [trap for trap in TRAPS if not set(trap) & set(MISREAD.get(file_type, ""))]

    def text(_):
        traps = ["".join(chance.choices(marks, k=chance.randint(0, 2))) for _ in range(2)]
        return f"{traps[0]} {opener} {WORDS} {closer}{traps[1]}"

    def value(_):
        return re.sub("¤", value, re.sub("§", text, chance.choice(values.split(" ¦ "))))

    lines = [re.sub("¤", value, statement), re.sub("¤", value, statement)]
    remarks = [
        chance.choice(["", f" {opener} {WORDS} {closer}", f" {opener} it's {WORDS} {closer}"]) for _ in lines
    ]
    return (
        program.replace(
            "¶", "".join(f"{line}{remark}\n" for line, remark in zip(lines, remarks, strict=True))
        )
        + "\n"
    )


def tree_sitter_stretches(grammar, text, kinds):
    root = get_parser(grammar).parse(text.encode()).root_node
    found, nodes = [], [root]
    while nodes:
        node = nodes.pop()
        nodes += node.children
        if re.search(kinds, node.type):
            found.append((node.start_byte, node.end_byte))
    return None if root.has_error else found


def python_comments(text):
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(text, "", "exec")
    except SyntaxError:
        return None
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    tokens = [
        token
        for token in tokenize.generate_tokens(io.StringIO(text).readline)
        if token.type == tokenize.COMMENT
    ]
    return [tuple(starts[line - 1] + column for line, column in (token.start, token.end)) for token in tokens]


def comments_of(file_type, text):
    """None if the parser rejects the text."""
    if file_type == "python":
        return python_comments(text)
    return tree_sitter_stretches(LANGUAGES[file_type].tree_sitter, text, "comment|marginalia|haddock")


def places_within(stretches, text):
    places = [found.start() for found in re.finditer("plain", text)]
    return {place for place in places if any(start <= place < end for start, end in stretches)}


def rewritable(text, file_type):
    return places_within([span[:2] for span in extract(text, file_type) if span[2] in SAFE_TO_REWRITE], text)


def test_every_language_with_a_parser_is_compared():
    assert {name for name, language in LANGUAGES.items() if language.syntax and language.tree_sitter} == set(
        GRAMMARS
    )


@pytest.mark.parametrize("file_type", GRAMMARS)
def test_comments_agree_with_an_independent_parser(file_type):
    chance = random.Random(0)
    found = real = 0
    for _ in range(PROGRAMS):
        text = generate(file_type, chance)
        comments = comments_of(file_type, text)
        if comments is not None:
            ours, theirs = rewritable(text, file_type), places_within(comments, text)
            assert ours <= theirs, text
            found, real = found + len(ours), real + len(theirs)
    assert real >= 20
    # Some comments come to look like code or an example, and are left out as such.
    assert found >= 0.85 * real


# The nodes that hold no prose, the blocks, and what stands within a line. § is words, ¤ a line and ¶ a block.
DOCUMENTS = {
    "markdown": ("code_block", "¤ ¦ # ¤ ¦ - ¤\n  ```\n  §\n\n  §\n  ``` ¦ ````\n```\n§\n```` ¦ ~~~\n§\n~~~ ¦ a\n\n    § ¦ > ```\n> §\n> ```", "§ ¦ *§* ¦ [§](a)"),
    "rst": ("literal|doctest|interpreted_text", "¤ ¦ a::\n\n    §\n\n    §\n\nb ¦ >>> a\n§ ¦ - ¤", "§ ¦ ``§`` ¦ :a:`§` ¦ *§* ¦ ``a`§``"),
    "html": ("raw_text|attribute$", "<p>¤</p> ¦ <div>¶</div> ¦ <script>a = '</p>§'</script> ¦ <style>a { b: '§' }</style>", "§ ¦ <b>§</b> ¦ <a b='>§'>§</a> ¦ <br a=\"§\">"),
    "xml": ("AttValue|CData|^PI$", "<para>¤</para> ¦ <a>¶</a> ¦ <![CDATA[<para>§</para>]]> ¦ <?a § ?>", "§ ¦ <b c='>§'>§</b>"),
    "latex": ("verbatim|formula|equation|math_env|label_def|listing_env", "¤ ¦ \\section{¤} ¦ \\begin{verbatim}\n% §\n\\end{verbatim} ¦ \\begin{equation}§\\end{equation} ¦ \\begin{quote}¶\\end{quote}", "§ ¦ \\emph{¤} ¦ $§$ ¦ \\[§\\] ¦ \\$ § ¦ \\label{§} ¦ \\footnote{¤}"),
    "typst": ("raw|math|string|ident", "¤ ¦ = ¤ ¦ #let plain = [¤] ¦ #set a(b: \"]§\") ¦ #{\n  plain\n  [¤]\n} ¦ #if plain [¤] else { plain } ¦ ```\n§\n```", "§ ¦ *§* ¦ `§` ¦ $ \"$\" § $ ¦ #a(plain, [¤])[¤] ¦ #a.plain ¦ \\# § ¦ \\$ § ¦ https://a.org//b §"),
    "org": ("^block$|property_drawer|tag_list", "¤ ¦ * ¤ :plain: ¦ * a\n:PROPERTIES:\n:A: §\n:END: ¦ #+begin_src a\n§\n\n§\n#+end_src ¦ #+BEGIN_EXAMPLE\n§\n#+END_EXAMPLE", "§ ¦ *§* ¦ /§/"),
}  # fmt: skip
MDX = (
    "¤ ¦ # ¤ ¦ import plain\n  from '§' ¦ export function plain() {\n  a('}')\n\n  return plain\n} ¦ <A>\n¶\n</A> ¦ "
    "<A\n  b={<c>§</c>}\n\n  d='>§'>\n      ¤\n</A> ¦ ```js\n§\n\n§\n``` ¦ - ¤\n  ~~~\n  §\n  ~~~ ¦ {a.map(b => {\n\n  return plain\n})} ¦ ¤\nimport §",
    "§ ¦ _§_ ¦ `<§{` ¦ ``a`§`` ¦ {plain} ¦ {`}§`} ¦ <b c='§'>¤</b> ¦ \\{ § ¦ \\< § ¦ a < § ¦ [§](a)",
)


def generate_document(blocks, inlines, chance):
    def expand(source):
        choices = {"¶": blocks.split(" ¦ "), "¤": [f"a {inline} b" for inline in inlines.split(" ¦ ")]}
        return re.sub("[¶¤]", lambda mark: expand(chance.choice(choices[mark[0]])), source)

    return expand("¶\n\n¶\n\n¶\n").replace("§", WORDS)


@pytest.mark.parametrize("file_type", DOCUMENTS)
def test_prose_agrees_with_an_independent_parser(file_type):
    code, blocks, inlines = DOCUMENTS[file_type]
    chance = random.Random(0)
    compared = 0
    for _ in range(PROGRAMS):
        text = generate_document(blocks, inlines, chance)
        text = f"<para>{text}</para>" if file_type == "xml" else text
        stretches = tree_sitter_stretches(file_type, text, code)
        if stretches is not None:
            prose = places_within([(0, len(text))], text) - places_within(stretches, text)
            assert rewritable(text, file_type) == prose, text
            compared += 1
    assert compared > PROGRAMS / 2


@pytest.mark.e2e
def test_mdx_agrees_with_its_compiler():
    chance = random.Random(0)
    texts = [generate_document(*MDX, chance) for _ in range(5 * PROGRAMS)]
    script = Path(__file__).with_name("mdx") / "prose.mjs"
    parsed = json.loads(subprocess.check_output(["node", script], input=json.dumps(texts), text=True))
    assert sum(prose is not None for prose in parsed) > len(texts) / 2
    for text, prose in zip(texts, parsed, strict=True):
        assert prose is None or rewritable(text, "mdx") == places_within(prose, text), text
