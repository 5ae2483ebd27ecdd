"""Run a parameterised notebook, and turn it into a page that needs no network."""

import os
import tempfile
from pathlib import Path
from typing import Any

import papermill
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbconvert import HTMLExporter

from bayesnav.reports.page import page


def render(
    notebook: Path, parameters: dict[str, Any], executed: Path, home: str
) -> tuple[str, str]:
    """The report's HTML, and that of its cells tagged `headline`. `home` leads to the index."""
    with tempfile.TemporaryDirectory() as sockets:

        class OwnKernel(AsyncKernelManager):
            """This interpreter, whatever kernels the user has, and no TCP ports to race for."""

            def __init__(self, **settings: Any) -> None:
                if os.name == "posix":
                    settings |= {"transport": "ipc", "ip": f"{sockets}/kernel"}
                super().__init__(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), **settings)

        result = papermill.execute_notebook(
            notebook,
            executed,
            parameters,
            kernel_name="python3",
            progress_bar=False,
            request_save_on_cell_execute=False,
            kernel_manager_class=OwnKernel,
            shutdown_kernel="immediate",  # a graceful one can print an interrupt as an error
        )
    exporter = HTMLExporter(
        template_name="basic",
        exclude_input=True,
        exclude_output_prompt=True,
        exclude_anchor_links=True,
    )
    body, _ = exporter.from_notebook_node(result)
    headline = "".join(
        output.data["text/html"]
        for cell in result.cells
        if "headline" in cell.metadata.get("tags", [])
        for output in cell.outputs
    )
    return page(body, home), headline
