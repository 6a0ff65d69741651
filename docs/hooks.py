"""MkDocs hooks: the README as the home page, the API reference, and TeX as MathML.

Browsers typeset MathML themselves, so the mathematics needs neither a script nor the network.
"""

import html
import json
import re
from enum import EnumType
from importlib import import_module
from itertools import groupby
from pathlib import Path

from latex2mathml.converter import convert
from markdown import Extension
from markdown.preprocessors import Preprocessor
from mkdocs.exceptions import PluginError
from mkdocs.plugins import event_priority
from mkdocs.structure.files import File

DOCS = Path(__file__).resolve().parent
ROOT = DOCS.parent
LINK = re.compile(r"\[([^\]]+)\]\((\.\./[^)#]+)\)")
FORMULA = re.compile(r'(class="arithmatex">)\\([(\[])(.*?)\\[)\]](?=</)', re.DOTALL)

# Where the converter's spacing is not TeX's.
SPACING = {
    r"<mo>&#x0002F;</mo>": '<mo lspace="0" rspace="0">/</mo>',
    r"<mo>&#x0221E;</mo>": '<mi mathvariant="normal">∞</mi>',
    r"<m[io]>(~|&#x0007E;)</m[io]>": "<mo>∼</mo>",
    r"<mi>(log|exp|arctan)</mi>(?!<mo)": r'<mo lspace="0.1em" rspace="0.17em">\1</mo>',
}


class Examples(Extension, Preprocessor):
    """Fences a docstring's example, which Markdown would read as a quotation."""

    def extendMarkdown(self, md):
        md.preprocessors.register(self, "examples", 100)

    def run(self, lines):
        blocks = "\n".join(lines).split("\n\n")
        fenced = (f"```pycon\n{b}\n```" if b.startswith(">>> ") else b for b in blocks)
        return "\n\n".join(fenced).split("\n")


@event_priority(100)  # Before mkdocstrings copies the list.
def on_config(config):
    config.markdown_extensions.append(Examples())


def on_files(files, config):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    home = re.sub(r'(\]\(|src=")docs/', r"\1", readme)
    files.append(File.generated(config, "index.md", content=home))
    return files


def on_page_markdown(markdown, page, **_):
    def on_site(link):
        """A file of the repository outside docs/ is not on the site, so its path is given."""
        target = (DOCS / page.file.src_uri).parent.joinpath(link[2]).resolve()
        if target.is_relative_to(DOCS) or not target.exists():
            return link[0]
        return f"`{target.relative_to(ROOT).as_posix()}`"

    if "<!-- api -->" in markdown:
        markdown = markdown.replace("<!-- api -->", "\n\n".join(_reference()))
    return LINK.sub(on_site, markdown)


def _reference():
    pinned = json.loads((ROOT / "tests/released/api.json").read_text(encoding="utf-8"))
    names = sorted(name.rpartition(".")[::2] for name in pinned["python"])
    for module, members in groupby(names, key=lambda pair: pair[0]):
        yield f"## {module}"
        for _, name in members:
            value = getattr(import_module(module), name)
            # A record's fields are in its signature; an enumeration's values have to be listed.
            bare = isinstance(value, EnumType) or not callable(value) or not value.__doc__
            home = getattr(value, "__module__", module)
            yield f"::: {home}.{name}\n    options: {{show_if_no_docstring: {bare}}}"


def on_page_content(content, page, **_):
    def typeset(formula):
        tex = html.unescape(formula[3]).strip()
        mathml = convert(tex, display="block" if formula[2] == "[" else "inline")
        if "\\" in mathml:  # The converter passes on a command that it does not know.
            raise PluginError(f"{page.file.src_uri}: cannot typeset {tex}")
        for pattern, better in SPACING.items():
            mathml = re.sub(pattern, better, mathml)
        return formula[1] + mathml

    content = FORMULA.sub(typeset, content)
    prose = re.sub(r"<code.*?</code>", "", content, flags=re.DOTALL)
    if stray := re.search(r".{0,40}\$.{0,40}", prose):
        raise PluginError(f"{page.file.src_uri}: a formula is not closed, near {stray[0]}")
    return content
