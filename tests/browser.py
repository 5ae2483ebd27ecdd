"""Open pages in Chromium, with no network, and measure them as they are laid out."""

import html
import json
import os
import re
import shutil
import subprocess

CHROMIUM = (
    shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
)
MEASURE = """<script>
onload = () => document.title = JSON.stringify(Array.from(frames, frame => {
  const page = frame.document, root = page.documentElement;
  page.querySelectorAll("details:has(table)").forEach(folded => folded.open = true);
  return {
    overflow: root.scrollWidth - root.clientWidth,
    broken: [...page.images].filter(image => !image.naturalWidth).length,
    code: page.querySelectorAll(".input_area, .output_stderr").length,
    digits: page.body.innerText.replace(/[0-9a-f]{64}/g, "").match(/\\d{10}/g),
  };
}))</script>"""


def browse(pages, width, scratch):
    frames = "".join(f'<iframe width="{width}" src="{path.as_uri()}"></iframe>' for path in pages)
    (scratch / "frames.html").write_text(frames + MEASURE)
    switches = "headless disable-gpu no-first-run disable-background-networking disable-sync"
    switches += " disable-component-update allow-file-access-from-files dump-dom"
    flags = [f"--{switch}" for switch in switches.split()]
    flags += ["--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={scratch / 'profile'}"]
    flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    done = subprocess.run(
        [CHROMIUM, *flags, (scratch / "frames.html").as_uri()],
        capture_output=True,
        text=True,
        timeout=120,
    )
    return json.loads(html.unescape(re.search("<title>(.*?)</title>", done.stdout)[1]))
