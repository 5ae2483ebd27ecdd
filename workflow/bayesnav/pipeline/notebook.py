"""Run a parameterised notebook, and turn it into a page that needs no network."""

import ast
import io
from collections.abc import Iterator
from contextlib import redirect_stderr
from pathlib import Path
from typing import Any

import mistune
import nbformat
import papermill
from nbformat.v4 import new_output
from papermill.engines import Engine, papermill_engines

from bayesnav.reports.navigation import whole_page
from bayesnav.reports.page import element


class InThisProcess(Engine):
    """A job is a fresh process already, and a kernel takes longer to start than a report to run.

    A cell shows its last expression, which is `Html` or None.
    """

    @classmethod
    def execute_managed_notebook(cls, nb_man: Any, kernel_name: str, **_: Any) -> None:
        names: dict[str, Any] = {}
        cells = (cell for cell in nb_man.nb.cells if cell.cell_type == "code")
        for count, cell in enumerate(cells, 1):
            code, place = ast.parse(cell.source), f"<cell {count}>"
            last = code.body.pop() if isinstance(code.body[-1], ast.Expr) else None
            with redirect_stderr(io.StringIO()) as warned:
                exec(compile(code, place, "exec"), names)
                if isinstance(last, ast.Expr) and (
                    shown := eval(compile(ast.Expression(last.value), place, "eval"), names)
                ):
                    cell.outputs = [new_output("display_data", {"text/html": shown._repr_html_()})]
            if warned.getvalue():
                cell.outputs.append(new_output("stream", name="stderr", text=warned.getvalue()))
            cell.execution_count = count


papermill_engines.register("in_this_process", InThisProcess)


def _as_html(cells: list[Any]) -> Iterator[str]:
    for cell in cells:
        if cell.cell_type == "markdown":
            yield str(mistune.html(cell.source))
        for output in cell.get("outputs", []):
            is_warning = output.output_type == "stream"
            yield (
                element("pre", output.text, "output_stderr")
                if is_warning
                else output.data["text/html"]
            )


def render(
    notebook: Path, parameters: dict[str, Any], executed: Path, home: str
) -> tuple[str, str]:
    """The report's HTML, and that of its cells tagged `headline`. `home` leads to the index."""
    result = papermill.execute_notebook(
        notebook, None, parameters, engine_name="in_this_process", progress_bar=False
    )
    del result.metadata["papermill"]  # it holds paths
    nbformat.write(result, executed)
    headline = [cell for cell in result.cells if "headline" in cell.metadata.get("tags", [])]
    return whole_page("\n".join(_as_html(result.cells)), home), "".join(_as_html(headline))
