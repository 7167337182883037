"""Each example marks the words that must lie in spans, and no others.

⟦prose⟧ «comment» ‹doc comment› “string” ⟨name⟩
"""

# ruff: noqa: E501

import re

import pytest

from se_lint.text.extract import extract
from se_lint.text.spans import SECONDARY_KINDS, Kind

KINDS = {"⟦": Kind.PROSE, "«": Kind.COMMENT, "‹": Kind.DOC_COMMENT, "“": Kind.STRING, "⟨": Kind.NAME}
CLOSERS = "⟧»›”⟩"

DOCUMENTS = [
    ("markdown", "⟦See⟧ <img src='a.png' alt='“A black cat”'> ⟦here.⟧"),
    ("markdown", "⟦export default values as you like⟧\n\nexport default function Page() {}"),
    ("markdown", "```{note}\n⟦Mind the⟧ `code` ⟦here.⟧\n```\n```{math}\nalpha beta\n```"),
    ("latex", "\\begin{frame}[fragile]{⟦Some title⟧} ⟦one⟧&⟦two⟧"),
    ("text", "⟦Plain `text` is # all prose.⟧"),
    ("markdown", "# ⟦A title⟧ {#anchor}\n\n⟦Some⟧ `code` ⟦and a⟧ [⟦link⟧](target '⟦title⟧')⟦.⟧"),
    ("markdown", "**A**pplication ⟦and⟧ caf&eacute; ⟦and⟧ `item`s ⟦and⟧ snake\\_case ⟦and⟧ __init__"),
    ("markdown", "⟦👩‍💻 Naïve⟧ `code` ⟦café⟧ *⟦here⟧*"),
    ("markdown", "[⟦text⟧][label] [“own label”] [⟦more⟧][elsewhere]\n\n[label]: url\n[own label]: url"),
    ("markdown", "---\ntitle: “Getting started”\nslug: start\n---\n⟦Body⟧"),
    ("markdown", "+++\ntitle = '“Getting started”'\n+++\n⟦Body⟧"),
    ("markdown", "| ⟦one⟧ | ⟦two⟧ |\n|--|--|\n| `code` | ⟦cell⟧ |"),
    (
        "markdown",
        "⟦Press⟧ <kbd>Ctrl</kbd> <b class='wide'>⟦now⟧</b>\n\n<div>\n⟦Block⟧ <code>code</code>\n</div>",
    ),
    (
        "markdown",
        "- ⟦item⟧\n\n  ```py\n  name = 'two words'  # «a remark»\n  ```\n\n⟦Then⟧\n\n    indented # code",
    ),
    ("markdown", "```console\n# apt update\n```\n```sh\n# apt-get install -y foo\n```\n```\n# unknown"),
    ("markdown", "!!! note\n    ⟦An admonition.⟧\n\n{{ page.name }} ⟦and⟧ $x_{ab}$ {% include foo %}"),
    ("markdown", "<!-- «A remark» -->\n\n<!-- toc -->\n\n⟦Say⟧ <span lang='fr'>bonjour</span>"),
    (
        "mdx",
        "import Tabs from './tabs'\n\n<Tabs group={{a: 'b c'}}>\n\n"
        "    ⟦Indented⟧ {props.name} ⟦text⟧\n\n</Tabs>",
    ),
    ("rst", "⟦Use⟧ ``code``, :func:`name`, |sub|, target_ ⟦and⟧ :ref:`⟦the guide⟧ <label>`."),
    (
        "rst",
        "⟦Example⟧::\n\n    literal block\n\n⟦After⟧\n\n>>> call()\noutput\n\n.. _label:\n\n.. «a remark»",
    ),
    ("rst", ".. note:: ⟦Mind this.⟧\n\n.. code-block:: python\n\n   run()  # «a remark»\n\n⟦End⟧"),
    (
        "rst",
        ".. function:: spam(eggs)\n   :noindex:\n\n   :param eggs: ⟦how many⟧\n\n.. toctree::\n\n   intro",
    ),
    ("rst", "⟦See⟧ `“the site” <https://example.org>`_ ⟦and⟧ **A**\\ pplication"),
    ("asciidoc", "= ⟦Title⟧\n:toc: left\n\n_⟦Two words⟧_ `code` link:page.html[⟦the text⟧] <<label>> {attr}"),
    (
        "asciidoc",
        "[source,java]\n----\nint count; // «a remark»\n----\n// «another»\n....\nliteral\n....\n⟦End⟧",
    ),
    (
        "html",
        "<p class='wide'>⟦Use⟧ <code>code</code>&nbsp;⟦or⟧ <b>A</b>pp</p><pre><code>a &lt; b</code></pre>",
    ),
    ("html", "<img alt='“A black cat”' src='cat.png'><!-- «a remark» -->⟦one⟧<br>⟦two⟧ {{ user.name }}"),
    ("html", "<script>\n// «a remark»\nif (a<b) go()\n</script><style>p { color: red }</style>⟦Text⟧"),
    ("html", "<select><option>one<option>two</select>\n<p>⟦Still read⟧</p>"),
    ("xml", "<a><id>token</id><t>“Two words”</t><t xml:lang='fr'>Deux mots</t><!-- «a remark» --></a>"),
    ("xml", "<para>⟦Run⟧ <command>make</command></para>"),
    (
        "latex",
        "\\section{⟦Some title⟧}\\label{sec:one} \\emph{⟦Really⟧} caf\\'e $x_{ab}$ \\cite{key} % «a remark»",
    ),
    (
        "latex",
        "\\begin{verbatim}\ncode % here\n\\end{verbatim}\n50\\% ⟦done⟧ \\textbf{A}pplication \\verb|a b|",
    ),
    (
        "man",
        '.TH LS 1\n.SH ⟦NAME⟧\n⟦Use⟧ \\fB\\-\\-all\\fR ⟦on⟧ \\fIfile\\fP\n.nf\ncode\n.fi\n.\\" «a remark»',
    ),
    ("pod", "=head1 ⟦NAME⟧\n\n⟦Call⟧ C<< $a->b >> ⟦or⟧ L<Foo::Bar>\n\n    verbatim code\n\n=cut"),
    (
        "commit",
        "fix(scope): ⟦subject⟧\n\n⟦Body⟧ `code`\n\n    output\n\nSigned-off-by: Some One\n# Please enter",
    ),
    ("commit", "⟦Subject⟧\n# ------------------------ >8 ------------------------\ndiff --git a b\n+added"),
    ("unknown", 'key = value\n# “some remark here”\nsay "“Hello there”"'),
    ("latex", "⟦See⟧ \\ref {label} ⟦and⟧ \\includegraphics[width=3cm]\n{figure} \\input chapter"),
    (
        "html",
        '<meta name="description" content="“A short guide”"><!-- ko if: shown --><!-- include header -->',
    ),
    ("html", '{% if mark == "}" and shown %} ⟦Text⟧\n@if (a) {\n  var total = count;\n  <p>⟦More⟧</p>'),
    ("markdown", "⟦It is⟧ __“needed”__ ⟦for⟧ __init__ ⟦and⟧ __main__.py\n\n[label]: url '⟦The title⟧'"),
    ("markdown", "---\n\nlayout: page\ntitle: “Two words”\n---\n⟦Body⟧"),
    ("markdown", "Title: “Two words”\nSlug: page\n\n⟦Body⟧"),
    ("markdown", '{\n  "layout": "page"\n}\n⟦Body⟧'),
    ("markdown", "```{figure} load.png\n:name: load\n:alt: ⟦A chart⟧\n⟦The load.⟧\n```"),
    (
        "markdown",
        "```admonish warning ⟦Take care⟧\n⟦Hot parts.⟧\n```\n:::{tip}\n:class: dropdown\n⟦Text⟧\n:::",
    ),
    ("markdown", "```{r}\n#| label: fig-load\n#| fig-cap: “The daily load”\n⟨total⟩ <- 1 # «a remark»\n```"),
    (
        "markdown",
        '```js title="“The first step”"\nrun()\n```\n{{< figure src="a.png" caption="“A black cat”" >}}',
    ),
    ("mdx", "export function ⟨Box⟩() {\n  let a = 1\n\n  return other // «a remark»\n}\n\n⟦Text⟧"),
    ("mdx", "import thing\n  from 'y'\n\n⟦Text to⟧\n⟦import later⟧"),
    ("mdx", "<Tabs>\n<Tab label='“First step”'>\n```js\none()\n\ntwo()\n```\n</Tab>\n</Tabs>\n\n⟦After⟧"),
    (
        "mdx",
        "<Aside\n  icon={<b a='>' />}\n\n  kind='tip'>\n      ⟦It is⟧ _⟦needed⟧_ `{code`"
        "\n</Aside> {/* «a remark» */}",
    ),
    ("mdx", "⟦The⟧ {count}th {list.map((a) => {\n\n  return other\n})} ⟦item⟧ \\{⟦too⟧"),
    ("astro", "---\n// «a remark»\nconst ⟨title⟩ = other\n---\n<h1>{title}</h1>⟦Text⟧"),
    ("astro", "{items.map((⟨item⟩) => (\n  <li>⟦It's⟧<br>{item.name} {on && <b>⟦ready⟧</b>}</li>\n))} ⟦End⟧"),
    (
        "html",
        '{% translate "“Welcome back”" %} {{ _("“Sign in now”") }} {# «a remark» #} {{!-- «one more» --}}',
    ),
    ("html", '<%# «a remark» %><%= t("“Sign in now”") %> @* «one more» *@ {#if shown}⟦Text⟧{/if}'),
    ("html", '<Card label="“Two words”" :title="some code" class="wide card">'),
    (
        "rst",
        ".. image:: a.png\n   :alt: ⟦A black cat⟧\n   :class: wide\n\n.. dropdown:: ⟦More⟧\n   :name: label",
    ),
    ("asciidoc", "image::a.png[⟦A black cat⟧,200]"),
    ("text", "⟦Try it:⟧\n\n>>> print(name)\nsome output\n\n⟦Done⟧"),
    ("typst", '= ⟦Title⟧ <intro>\n*⟦Bold⟧* _⟦and more⟧_ `code` $x_"a $ b"$ @intro ⟦end⟧ // «a remark»'),
    (
        "typst",
        '#set page(paper: "a4")\n#let ⟨box⟩(it) = {\n  it + [⟦Some text⟧]\n}\n⟦After⟧ /* «a /* nested */ one» */',
    ),
    ("typst", '#figure(image("a.png", alt: "“A black cat”"), caption: [⟦The cat⟧]).body ⟦and⟧ #name ⟦too⟧'),
    (
        "typst",
        "#if shown [⟦Yes⟧] else if other { hidden } else [⟦No⟧] ⟦then⟧\n```py\nrun() # «a remark»\n```",
    ),
    (
        "org",
        "#+TITLE: ⟦Notes⟧\n#+options: toc:nil\n* ⟦Plans⟧ :work:\n:PROPERTIES:\n:ID: some id\n:END:\n# «a remark»",
    ),
    (
        "org",
        "⟦Use⟧ =a = b= ⟦or⟧ ~code~, /⟦two words⟧/, /usr/lib/ [[file:a.org][⟦the guide⟧]] [[target]] src_sh{ls}",
    ),
    (
        "org",
        "#+begin_src python\nrun()  # «a remark»\n#+end_src\n: output\n#+BEGIN_QUOTE\n⟦Said⟧\n#+END_QUOTE",
    ),
    (
        "latex",
        "\\section{⟦Title⟧}\n<<fit, echo=FALSE>>=\n⟨total⟩ <- a %in% b # «a remark»\n@\n⟦It is⟧ \\Sexpr{total}.",
    ),
    (
        "latex",
        "\\blockcquote[see][4]{key}{⟦Quoted⟧} \\multicolumn{2}{c}{⟦Cell⟧} \\only<2>{⟦Shown⟧} \\[ x \\text{ ⟦if so⟧} \\]",
    ),
    ("latex", "\\mynote{label}{“This is the end” \\ref{other}} \\label{the end of it}"),
    (
        "gettext",
        'msgid ""\nmsgstr "Language: fr\\n"\n\n#: a.c\nmsgctxt "menu"\nmsgid "“Close”"\nmsgstr "Fermer"',
    ),
    (
        "gettext",
        'msgid ""\nmsgstr ""\n"Language: en_GB\\n"\n\nmsgid ""\n"“One” lo"\n"ng “day”"\nmsgstr[0] "“A day”"',
    ),
    ("commit", "#12 ⟦Fix the bug⟧\n\n; own template"),
    ("commit", "⟦Subject⟧\n# ⟦Kept⟧\n; Lines starting\n; with ';' will be ignored.\n;\tmodified: file"),
    ("commit", "⟦Subject⟧\nREM Zeilen, die mit 'REM' beginnen\nREM Auf Branch main"),
    (
        "commit",
        "⟦Subject⟧\n-- On branch main\n-- ------------------------ >8 ------------------------\nadded",
    ),
    ("markdown", "````{tab-set}\n```{tab-item} ⟦First⟧\n⟦Some text⟧\n```\n````\n[[page|“the label”]]"),
    ("rst", ".. |name| replace:: ⟦the tool⟧\n\n:guilabel:`“Open file”` :func:`name`"),
    (
        "html",
        """<a title="{{ _('“close”') }}" :label="on ? '“Sign in now”' : other"><input value="some data">""",
    ),
    ("html", """<input value="“Send now”" type="submit"> {on ? "“Sign in now”" : other}"""),
    ("latex", "  <<fit>>= \nrun()\n  @ %def fit\n\\entry{name=a,description={“This is the end”}}"),
    ("data", "some words,more words"),
]

COMMENTS = [
    (
        "javascript",
        "// «call the» `close()` «method»\n// «when done»\nf()\n// import other\ng()\n// noqa here",
    ),
    (
        "javascript",
        "/**\n * @file ‹Tools for dates›\n * @see Other#name ‹for more›\n * @see ‹the long guide›\n */",
    ),
    ("python", "#!/usr/bin/env python\n# -*- coding: utf-8 -*-\nrun()  # noqa: E501\nrun()  # «a remark»"),
    ("python", "# «Old way:»\n# result = compute(values)\n# import os\n# «TODO(ann): fix this»"),
    ("python", "# /// script\n# dependencies = [\n#   'requests',\n# ]\n# ///"),
    ("python", '"""‹Use› :func:`name`.\n\n>>> call()\noutput\n\n:param size: ‹how big›\n:rtype: int\n"""'),
    ("python", 'def f():\n    """‹Summary.›\n\n    ‹Args:›\n        size (int): ‹how big›\n    """'),
    ("python", '"""‹Example›::\n\n    literal block\n\nsize : int\n    ‹How big.›\n"""'),
    (
        "java",
        "/**\n * ‹Wraps› {@link Foo} ‹and› <code>bar</code>.\n * @param size ‹how big›\n * @author Ann\n */",
    ),
    ("java", "/** {@link Foo ‹the other one›} <pre>\n * some code\n * </pre> */"),
    ("java", "/*\n * «A licence header»\n *\n *   «indented words of a sentence»\n */"),
    ("javascript", "/**\n * @param {Object} options ‹the settings›\n * @example\n * some example\n */"),
    ("javascript", "// eslint-disable-next-line no-eval -- «a reason»\n// @ts-expect-error «wrong type»"),
    ("php", '<?php\n/** @param int $size ‹how big›\n * @Route("/some path") */'),
    ("rust", "/// ‹Makes a› [`Foo`].\n///\n/// ```\n/// some example\n/// ```\n// «a remark»"),
    ("go", "//go:build linux\n\n// «Example:»\n//\n//\tclient.Get(url)\n//go:embed static"),
    ("go", '/*\nint twice(int a);\n*/\nimport "C"\n// Output:\n// expected text'),
    (
        "python",
        'x = []  # type: Items\n"""‹A tool.›\n\nUsage:\n  tool fetch <name>\n  tool list\n\n‹More›"""',
    ),
    ("python", 'def ⟨p_sum⟩(p):\n    "sum : left PLUS right"'),
    ("php", "<?php\n/**\n * @group slow\n * @return ‹nothing›\n */"),
    ("go", "// swagger:model account\n// «todo:tidy this»"),
    ("python", "#: «An attribute»"),
    ("shell", "#PBS -N job\n# Provides: daemon"),
    ("c", "/* «Quoted» `name' «and» `other' «here» */"),
]

# What looks like a comment must never be taken for one, since comments get rewritten.
LOOK_ALIKES = [
    ("python", "f('# “not this”', f\"{a['#']} {b:#x}\", f'{c[\"#\"]}')  # «this»"),
    ("python", 'f(\n    """“An argument, not a docstring”"""\n)\nd = {\n    1:\n    """“Nor this one”"""\n}'),
    ("python", 'f(a +\n  """“Not a docstring”"""\n  )'),
    ("javascript", "f(/[/'\"]\\/\\/ x/, a / b, `${`// x`} ${{a: 1}.a} /* x */`) // «this»"),
    ("javascript", "if (a) /\\/* x/.test(b) // «this»"),
    ("tsx", "f(<a b={c > d}>“Don't go // there” {/* «this» */}<br/></a>, <T,>(a: T) => a) // «and this»"),
    ("typescript", "f(<Foo>a, b < c) // «this»"),
    ("c", 'f(\'"\', "\\" // x", 1\'000) // «this»\n#include <sys//x.h>'),
    ("cpp", 'f(R"end(" )" // x\n)end") // «this»'),
    ("csharp", 'f(@"\\", @"""// x", $"{g("//")}", """\n" // x\n""") // «this»'),
    ("java", 'f("""\n// x\n""", \'"\') // «this»'),
    ("kotlin", 'f("${g("//")}", """\\""") /* «this /* nests */ too» */'),
    ("swift", 'f("\\(g("//"))", #"" // x"#) // «this»'),
    ("go", "f(`\n// x\\`, '\"') // «this»"),
    ("rust", 'f::<\'a>(r#"" // x"#, \'"\', "\n// x") // «this»'),
    ("ruby", 'f("#{g("#")}", %w[# x], /# x/, ?#, <<~A, <<B)\n  # x\n  A\n# x\nB\n# «this»'),
    ("ruby", "=begin\n«a block»\n=end\n__END__\n# data"),
    (
        "perl",
        "f($#a, q{ {#} # x}, s/a/# x/r, m# x#);\nprint <<A;\n# x\nA\n# «this»\n\n=pod\n\n‹Some POD›\n\n=cut",
    ),
    ("perl", "s,[^/]+,# x,; # «this»"),
    ("shell", "echo $((((a) + 1) << 2)) # «this»"),
    ("php", "<p># x</p><?php #[Attribute]\nf(<<<A\n  // x\n  A); // «this» ?> // x"),
    ("shell", 'echo a#b $# ${a#b} \\# a\\ #b "$(echo "#") # x" $((1<<n)) # «this»'),
    ("shell", "cat <<A\n# x\n A\n# x\nA\ncat <<-'B'\n\t# x\n\tB\n# «this»"),
    ("lua", "f([==[ ]] -- x ]==]) --[[ «this» ]] -- «and this»"),
    ("sql", "select 'it''s --x', \"--x\", $$ --x $$ /*+ some hint */ -- «this»"),
    ("css", "a { b: url(/*x) } /* «this» */ // x"),
    ("yaml", "a: b#c\nd: it's # «this»\ne: |\n  # x\nf:\n  - '# x'\n  - >\n    # x\n# «and this»"),
    ("toml", "a = '''\n# x\n''' # «this»"),
    ("dockerfile", "# syntax=docker/dockerfile:1\n# «this»\nRUN echo # x\nRUN <<A\n# x\nA"),
    ("make", "a: # «this»\n\techo '# x'\ndefine b\n# x\nendef"),
    ("ini", "; «this»\na = b # x"),
    ("list", "# «this»\nfile # x"),
    ("powershell", '<# «this» #> f "`"# x" @"\n# x\n"@'),
    ("swift", 'f(#"""\n "# // x\n """#) // «this»'),
    ("ruby", "puts <<eos\n# x\neos\nf(%=# x=); a %= 2 # «this»"),
    ("sql", "# it's MySQL\nselect '--x', [a--x], q'[it's --x]' -- «this»"),
    ("r", 'f(r"(" # x)") # «this»'),
    ("yaml", "? |\n  # x\n# «this»\n--- |\n  # x"),
    ("make", "a: ; echo ' # x'\nexport define b\n# x\nendef\n# «this»"),
    ("python", 'f"{g(a):#x} “is not set”"  # «this»'),
    ("javascript", 'f(4 /2, "a/ // x", /* «c» */ /"/) // «this»'),
    ("kotlin", 'f($$"""\n${ // x\n""") // «this»'),
    ("groovy", "f($/\n// x\n/$, '${') // «this»"),
    ("sql", "COPY t FROM stdin;\n1\t-- x\n\\.\nDO $$ BEGIN -- «this»\nEND $$; -- name: get-all"),
    ("sql", "CREATE FUNCTION f() AS $$ a --x $$ LANGUAGE plv8; -- «this»"),
    ("php", "<p>#1: x</p>"),
    ("make", ".RECIPEPREFIX = >\na:\n> b ' # x'\nc = ${d $(e \\\n # x)} # «this»"),
    ("just", 'a := "#x" # «this»\n⟨build⟩ b=":":\n    c "#x"\n\n    # “not a comment”\n# «and this»'),
    ("yaml", "a: |\n{{- if b }}\n  # x\n{{- end }}\nc: >- # «this»\n  d"),
    ("go", '// int x;\nimport (\n\t"C"\n)\n// @Param name «query»\nimport (\n\t/* int y; */\n\t"C"\n)'),
    ("rust", '/// ```\n#[doc = "use a;"]\n/// if a {\n///     return b\n/// ```\n/// ‹Then this.›'),
    (
        "rust",
        '#[cfg_attr(a, doc = "```")]\n#[cfg_attr(b, doc = "```ignore")]\n/// some code\n/// ```\n/// ‹Then this.›',
    ),
    ("ocaml", "(** [size q] ‹is the size of› {!Queue.t}. {[ let a = b ]} *)\nval ⟨size⟩ : t -> int"),
    ("nix", "{\n  ⟨description⟩ = ''\n    “Sets the” `port` “of” ${name}. ''${x}\n  ''; # «this»\n}"),
    ("c", "/* never closed\nf(a);"),
]

STRINGS = [
    ("c", '#error “This isn\'t supported” // «a remark»\nputs("%“s failed”");'),
    ("go", 'f("“received %d items”", "“failed: %v”", "%s/%s")'),
    ("python", 'f("“Done.”\\n“Saved the file.”", "token", "caf\\xe9 “is open”", {"some key": 1})'),
    ("python", 'f(f"“Read” {count}th “of the” pre{name}", "“Received” {}")'),
    ("python", 'f(r"^some words\\s+here", "SELECT name FROM some table", "git commit --amend")'),
    ("javascript", 'f(`“Hello” ${g(a)}s, “come in”`, "btn large btn-primary")'),
    ("javascript", 'f("abs acos asin atan ceil cos exp floor log")'),
    ("python", 'f("“Spaces\xa0that\xa0never\xa0break”")'),
    ("json", '["{count, plural, one {“One new message”} other {# “new messages for” {name}}}"]'),
    ("json", '["{role, select, admin {“All”} guest {{name} “may read”} other {“None”}}"]'),
    ("kotlin", '// log("“Two flags were given”")'),
    ("json", '{"some key": "“A short description”", "main": "index.js"}'),
    ("yaml", "a: “Two words”\n⟨run⟩: echo hello there\nb: >\n  “Folded text here”"),
]

NAMES = [
    ("java", "class ⟨Box⟩ { int ⟨size⟩; void ⟨fill⟩() { int ⟨total⟩ = 0; used = total; } }"),
    ("typescript", "import { type Other } from 'x'\nif (a) { const ⟨total⟩ = { key: value }; }"),
    (
        "python",
        "import os\nclass ⟨Box⟩(Base):\n    ⟨size⟩: int\n"
        "    def ⟨fill⟩(self, ⟨amount⟩: Dict[str, int] = f(aaa, bbb)):",
    ),
    (
        "python",
        "⟨total⟩ = call(\n    keyword=1,\n    other=2)\nself.⟨field⟩ = used\n"
        "for ⟨key⟩, ⟨value⟩ in pairs: pass",
    ),
    ("python", "@override\ndef inherited(self): pass\nother.attribute = 1"),
    (
        "javascript",
        "const ⟨total⟩ = used, fs = 1\nconst http = require('http')\nfunction ⟨add⟩(⟨left⟩, {key}) {}",
    ),
    (
        "typescript",
        "class ⟨Box⟩ {\n  private ⟨size⟩ = 1;\n  async ⟨fill⟩(⟨amount⟩: number) {}\n  override draw() {}\n}",
    ),
    ("typescript", "interface ⟨Box⟩ {\n  ⟨size⟩?: number;\n}\ncall({\n  key: value,\n}, (⟨item⟩) => item)"),
    (
        "c",
        "#define ⟨LIMIT⟩ 1\nint declared(int size);\n"
        "static char *⟨copy⟩(const char *⟨from⟩, void) {\n  int ⟨one⟩, ⟨two⟩;\n  return used;\n}",
    ),
    (
        "cpp",
        "enum ⟨Colour⟩ { ⟨RED⟩ = OTHER, ⟨GREEN⟩ };\nvoid draw() override {}\nstd::map<int, int> ⟨table⟩;",
    ),
    (
        "java",
        "class ⟨Box⟩ extends Base {\n  private List<String> ⟨items⟩;\n  @Override\n"
        "  public void draw() {}\n  <T> T ⟨fill⟩(int[] ⟨sizes⟩) {}\n}",
    ),
    ("csharp", "public int ⟨Size⟩ { get; }\npublic override void Draw() {}\nvar ⟨total⟩ = Call(named: 1);"),
    ("kotlin", "data class ⟨Box⟩(val ⟨size⟩: Int)\nfun Box.⟨fill⟩(⟨amount⟩: Int) {}\noverride fun draw() {}"),
    ("swift", "func ⟨load⟩(from ⟨source⟩: URL) {}\noverride func viewDidLoad() {}\nlet ⟨total⟩ = used"),
    (
        "go",
        "type ⟨Box⟩ struct {\n\tsync.Mutex\n\t⟨size⟩ int\n}\n"
        "func (b *Box) ⟨Fill⟩(⟨amount⟩ int) {\n\t⟨total⟩, ⟨err⟩ := used()\n}",
    ),
    (
        "rust",
        "struct ⟨Box⟩ { pub ⟨size⟩: u8 }\nimpl Display for Box {\n    fn fmt(&self) {}\n}\n"
        "fn ⟨fill⟩(mut ⟨amount⟩: u8) {}",
    ),
    ("ruby", "class ⟨Box⟩ < Base\n  attr_reader :⟨size⟩\n  def ⟨fill⟩(⟨amount⟩)\n    @⟨total⟩ = used"),
    ("php", "<?php\nclass ⟨Box⟩ {\n  private int $⟨size⟩;\n  public function ⟨fill⟩(Type $⟨amount⟩) {}\n}"),
    (
        "typescript",
        "class ⟨Box⟩ {\n  ⟨size⟩ = 0\n  ⟨fill⟩() {\n    used = 1\n  }\n}\ntype ⟨Lid⟩ = {\n  ⟨width⟩: number\n}",
    ),
    ("javascript", "let ⟨one⟩, ⟨two⟩\nconst $⟨menu⟩ = ({ key, ...⟨rest⟩ }) => used"),
    ("rust", 'extern "C" {\n    fn theirs();\n}\npub extern "C" fn ⟨ours⟩() {}'),
    ("typescript", "type ⟨Box⟩ = { ⟨size⟩: number, ⟨name⟩?: string }"),
    ("rust", "macro_rules! ⟨twice⟩ { ($⟨value⟩:expr) => { $value } }"),
    ("tsx", "f(<ul>{list.map(⟨item⟩ => <li>{item}</li>)}</ul>)"),
    ("kotlin", "fun `⟨gives⟩ an ⟨empty⟩ ⟨list⟩`() = use { ⟨item⟩ -> `other name`(item) }"),
    ("c", "#define ⟨CLAMP⟩(⟨value⟩) ((value) + 1)\nint ⟨one⟩ = f(p->a, USED), *⟨two⟩;"),
    ("java", "enum ⟨Mode⟩ {\n  ⟨FAST⟩(1),\n  ⟨SLOW⟩(2);\n  void ⟨run⟩() {\n    USED(3);\n  }\n}"),
    ("go", "⟨tests⟩ := []struct {\n\t⟨want⟩ string\n}{\n\t{used: func(⟨input⟩ int) {}},\n}"),
    ("rust", "impl Add for Box {\n    fn add(self) {\n        let ⟨total⟩ = a.map(|⟨item⟩| used);\n    }\n}"),
    ("python", "⟨sizes⟩ = [f(item) for ⟨item⟩ in used if (⟨size⟩ := g(lambda ⟨key⟩: 1))]"),
    (
        "solidity",
        "contract ⟨Bank⟩ {\n  uint public ⟨total⟩;\n  function ⟨send⟩(address ⟨target⟩) public {}\n}",
    ),
    ("shell", "⟨build⟩() {\n  local ⟨target⟩=$used\n  CFLAGS=-g make\n}"),
    ("sql", "CREATE TABLE ⟨users⟩ (⟨name⟩ VARCHAR(9), PRIMARY KEY (name));\nSELECT used FROM other;"),
    ("css", ".⟨nav⟩-⟨bar⟩ {\n  --⟨accent⟩: red;\n  color: var(--used);\n}"),
    ("yaml", "⟨retry⟩-⟨count⟩: 3\ndependencies:\n  package: any"),
    ("toml", "⟨timeout⟩ = 3\n[dependencies]\nreqwest = '1'"),
    ("dockerfile", "FROM image AS ⟨builder⟩\nARG ⟨VERSION⟩"),
]

EXAMPLES = [*DOCUMENTS, *COMMENTS, *LOOK_ALIKES, *STRINGS, *NAMES]


def unmark(marked):
    text, spans = "", []
    for character in marked:
        if character in KINDS:
            start, kind = len(text), KINDS[character]
        elif character in CLOSERS:
            spans.append((start, len(text), kind))
        else:
            text += character
    return text, spans


def words_in(text, spans):
    word = re.compile(r"[^\W\d_]+")
    return [
        (found[0], found.start(), kind)
        for start, end, kind in spans
        if kind not in SECONDARY_KINDS
        for found in word.finditer(text, start, end)
    ]


@pytest.mark.parametrize(("file_type", "marked"), EXAMPLES)
def test_spans_hold_the_marked_words(file_type, marked):
    for variant in (
        marked,
        marked + "\n",
        marked.replace("\n", "\r\n"),
        marked.replace("\n", "\r"),
        "\ufeff" + marked,
    ):
        text, expected = unmark(variant)
        assert words_in(text, extract(text, file_type)) == words_in(text, expected)


@pytest.mark.parametrize(
    ("file_type", "text"), [("markdown", "> one line\n> and the next"), ("c", "// one line\n// and the next")]
)
def test_a_paragraph_is_one_span(file_type, text):
    assert len(extract(text, file_type)) == 1


@pytest.mark.parametrize(
    ("file_type", "text", "expected"),
    [
        ("markdown", "Call `pipe.run()` or `x`able.", {"inline-code": "pipe run", "fragment": "able"}),
        (
            "markdown",
            "See [it](docs/setup.md#install) or [this](https://a.org/b).",
            {"link": "docs setup md install"},
        ),
        (
            "markdown",
            "```\nmake all  # build it all\n```",
            {"example": "make all", "example-comment": "build it all"},
        ),
        ("markdown", "Run:\n\n    make all", {"example": "make all"}),
        ("markdown", "```py\nrun(fast)  # a remark\n```", {"example": "run fast"}),
        (
            "markdown",
            "```mermaid\nA[Load data] -->|if ready| B\n```",
            {"example": "A B", "label": "Load data if ready"},
        ),
        ("rst", "Use ``run``::\n\n    make all", {"inline-code": "run", "example": "make all"}),
        ("html", "<code>run</code><pre><b>make</b> all</pre>", {"inline-code": "run", "example": "make all"}),
        (
            "rust",
            "/// ```\n/// run(); // do it now\n/// ```",
            {"example": "run", "example-comment": "do it now"},
        ),
        (
            "java",
            "/** @param size how big, as {@link Box} has it */",
            {"parameter": "size", "inline-code": "Box"},
        ),
        (
            "python",
            '"""Fills it.\n\n:param int size: how big\ndepth (int): how deep\n"""',
            {"parameter": "size depth"},
        ),
        (
            "python",
            "# total = add(one)  # sum them up",
            {"commented-code": "total add one", "example-comment": "sum them up"},
        ),
        ("json", '{"Close": "Cancel", "id": "token"}', {"label": "Cancel"}),
        ("yaml", "a: Cancel\nb: 'Close'\nc: token", {"label": "Cancel Close"}),
    ],
)
def test_secondary_spans_say_what_they_are(file_type, text, expected):
    found = {}
    for start, end, kind in extract(text, file_type):
        if kind in SECONDARY_KINDS:
            found.setdefault(kind, []).extend(re.findall("[A-Za-z]+", text[start:end]))
    assert {kind: " ".join(words) for kind, words in found.items()} == expected
