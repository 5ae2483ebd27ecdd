"""Pieces of HTML. All text is escaped, unless it is `Markup` already."""

from collections.abc import Iterable, Mapping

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


def folded(summary: str, content: str, style: str = "") -> Html:
    return element("details", element("summary", summary) + content, style) if content else Html()


def section(heading: str, *parts: str) -> Html:
    """Nothing, if it has nothing to say."""
    return element("h2", heading) + joined(parts) if any(parts) else Html()


def answer(question: str, verdict: str, text: str) -> Html:
    marked = element("strong", verdict, "verdict") + " " if verdict else ""
    return element("p", element("b", question) + " " + marked + text)


def topics(sentences: Mapping[str, list[str]]) -> Html:
    """Findings, under each question that has any."""
    return joined(
        element("h4", topic) + bullets(lines) for topic, lines in sentences.items() if lines
    )


def rendered(template: str, **values: object) -> Html:
    return Html(TEMPLATES.get_template(f"{template}.html").render(**values))
