"""Run a parameterised notebook, and turn it into a page that needs no network."""

import os
import tempfile
from pathlib import Path
from typing import Any

import nbformat
import papermill
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbconvert import HTMLExporter

from bayesnav.reports.navigation import whole_page


def render(
    notebook: Path, parameters: dict[str, Any], executed: Path, home: str
) -> tuple[str, str]:
    """The report's HTML, and that of its cells tagged `headline`. `home` leads to the index."""
    # A socket's path may have only about 100 characters.
    with tempfile.TemporaryDirectory(dir="/tmp" if os.name == "posix" else None) as sockets:
        # Neither the user's IPython settings nor a pandas.py in the study may reach the kernel.
        os.environ.update(IPYTHONDIR=sockets, PYTHONSAFEPATH="1")

        class OwnKernel(AsyncKernelManager):
            """This interpreter, whatever kernels the user has, and no TCP ports to race for."""

            def __init__(self, **settings: Any) -> None:
                if os.name == "posix":
                    settings |= {"transport": "ipc", "ip": f"{sockets}/kernel"}
                super().__init__(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), **settings)

        result = papermill.execute_notebook(
            notebook,
            None,
            parameters,
            kernel_name="python3",
            progress_bar=False,
            request_save_on_cell_execute=False,
            extra_arguments=[
                "--InteractiveShellApp.ignore_cwd=True",
                "--HistoryManager.enabled=False",
            ],
            kernel_manager_class=OwnKernel,
            shutdown_kernel="immediate",  # a graceful one can print an interrupt as an error
        )
    del result.metadata["papermill"]  # it holds paths
    nbformat.write(result, executed)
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
    return whole_page(body, home), headline
