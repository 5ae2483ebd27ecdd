"""Pieces of HTML. All text is escaped, unless it is `Markup` already."""

import base64
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

TEMPLATES = Environment(
    loader=PackageLoader("bayesnav.reports"), autoescape=True, trim_blocks=True, lstrip_blocks=True
)
SIMULATED = "Simulated participants. These results show the method, and say nothing about people."


class Html(Markup):
    """Markup that a notebook displays."""

    def _repr_html_(self) -> str:
        return str(self)

    def __repr__(self) -> str:
        return "Html"


def joined(parts: Iterable[str]) -> Html:
    return Html("\n").join(parts)


def element(name: str, content: str, style: str = "") -> Html:
    opening = Html('<{} class="{}">').format(name, style) if style else Html("<{}>").format(name)
    return opening + content + Html("</{}>").format(name)


def link(text: str, target: str) -> Html:
    return Html('<a href="{}">{}</a>').format(target, text)


def bullets(items: Iterable[str]) -> Html:
    return element("ul", joined(element("li", item) for item in items))


def folded(summary: str, content: str) -> Html:
    return element("details", element("summary", summary) + content)


def topics(heading: str, sentences: Mapping[str, list[str]]) -> Html:
    """A group's findings, under each question that has any."""
    answers = (element("h4", topic) + bullets(lines) for topic, lines in sentences.items() if lines)
    return element("h3", heading) + joined(answers)


def figure(path: Path, caption: str, width: int) -> Html:
    image = base64.b64encode(path.read_bytes()).decode()
    file = path.with_suffix(".pdf") if path.suffix == ".png" else path
    return Html(
        '<figure><img src="data:image/{};base64,{}" alt="{}" width="{}">'
        "<figcaption>{} (figures/{})</figcaption></figure>"
    ).format(path.suffix[1:], image, caption.partition(". ")[0], width, caption, file.name)


def page(body: str, home: str = "") -> str:
    """A whole page around `body`, which is HTML. Its first heading is the title."""
    title = re.search("<h1.*?>(.*?)</h1>", body, re.DOTALL)
    return TEMPLATES.get_template("page.html").render(
        title=Html(title[1] if title else "bayesnav"), home=home, body=Html(body)
    )
