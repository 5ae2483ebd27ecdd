"""Every kind, from a lab's own small and uneven file to its report, in a real browser."""

import re
import shutil
import subprocess
import xml.etree.ElementTree as ET
from pathlib import Path
from urllib.parse import unquote, urlparse

import docx
import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from helpers import RAW, assert_same_tables, simulated, snakemake, write_config
from playwright.sync_api import sync_playwright

from bayesnav.api import analyse
from bayesnav.config import load_study

PROMISED = {
    "causal_inference": (
        "causal_inference",
        "group participant model log_likelihood p_common sd_cue_a sd_cue_b sd_prior",
    ),
    "magnitude": ("magnitude_fits", "group participant condition noise_ratio shift r2"),
    "triangle": ("triangle_fits", "group participant condition model positional_r2"),
    "psychometric": ("psychometric_fits", "group participant condition pse sd threshold lapse"),
    "pointing": ("aim", "group participant n_dots shift_observed shift_ideal efficiency"),
}

HOMING = {
    "kind": "cue_combination",
    "path": "homing.csv",
    "conflict": {"rotation": -15},
    "cues": {"cue_a": "R&D_50%", "cue_b": "Body"},
    "factors": {"room_light": "within"},
    "exclude": [{"when": "row_number == 7", "reason": "sneezed"}],
}


def homing_trials():
    rooms = {"very_dim": 0.9, "bright": 0.3}
    return pd.concat(
        simulated(seed, participants=12, trials=10, sd_cue_a=sd)[RAW].assign(room_light=name)
        for seed, (name, sd) in enumerate(rooms.items())
    )


def files():
    """One participant forms a group alone, and lacks all but one condition or task."""
    sizes = {
        "causal_inference": {"participants": 3, "repeats": 2},
        "magnitude": {"participants": 4, "trials": 30},
        "triangle": {"participants": 4},
        "psychometric": {"participants": 6, "trials": 60},
        "pointing": {
            "participants": 2,
            "blocks": 1,
            "trials": 8,
            "control_trials": 8,
            "n_dots": [1, 8],
        },
    }
    for kind, size in sizes.items():
        table = analyse(kind=kind, simulate=size)["trials"].drop(columns="simulated")
        alone, cases = (
            table.participant == "simulated_01",
            table.get("condition", table.get("task", table.get("report"))),
        )
        table["group"] = np.where(alone, "alone", "rest")
        yield kind, table[~alone | (cases == cases.iloc[0])]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    datasets = {kind: {"kind": kind, "path": f"{kind}.csv"} for kind in PROMISED}
    datasets["magnitude"]["fusion"] = {"unimodal": ["Visual", "vestibular"], "bimodal": "bimodal"}
    datasets["homing"] = HOMING
    room = {"observer": {"species": "rats", "pixels": 8}, "shapes": {"box": {"size": [1, 1]}}}
    plan = {"participants": 10, "trials": 10, "conflict": 1, "sd_cue_a": 1, "sd_cue_b": 1}
    write_config(
        folder,
        datasets=datasets,
        rooms={"box": room | {"runs": 3, "minutes": 4, "cell": 0.1}},
        plans={"next": plan | {"cohorts": 100}},
        figures={"width_mm": 170, "font": "DejaVu Serif"},
    )
    homing_trials().to_csv(folder / "homing.csv", index=False)
    for kind, table in files():
        table.to_csv(folder / f"{kind}.csv", index=False, sep=";", decimal=",")
    assert "Warning" not in snakemake(folder, "all", "papers")
    return folder / "results"


@pytest.mark.parametrize("kind", PROMISED)
def test_the_promised_table_and_a_clean_report_come_out(results, kind):
    table, columns = PROMISED[kind]
    assert set(pd.read_csv(results / kind / f"{table}.csv")[columns.split()].group) == {
        "alone",
        "rest",
    }
    html = BeautifulSoup(
        (results / kind / "report.html").read_text(encoding="utf-8"), "html.parser"
    )
    assert html.select("img")
    assert not html.select(".output_stderr")
    assert not re.search(r"\bnan\b", html.get_text(), re.IGNORECASE)


@pytest.mark.parametrize("kind", PROMISED)
def test_the_library_gives_the_workflows_tables(results, kind):
    settings = (
        load_study([results.parent / "config.yaml"]).datasets[kind].model_dump(exclude_unset=True)
    )
    assert_same_tables(
        analyse(**settings | {"path": str(results.parent / f"{kind}.csv")}, name=kind),
        results / kind,
    )


@pytest.fixture(scope="module")
def tab():
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (chromium := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("needs Chromium on the path")
    with sync_playwright() as playwright:
        flags = ["--host-resolver-rules=MAP * ~NOTFOUND", "--disable-gpu"]
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        yield browser.new_page(offline=True)
        browser.close()


def pages(results):
    return [results / "index.html", *sorted(results.rglob("report.html"))]


def soup(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def test_every_link_leads_somewhere_and_every_report_is_linked(results, tab):
    reached = set()
    for page in pages(results):
        tab.goto(page.as_uri())
        for url in map(urlparse, set(tab.evaluate("[...document.links].map(link => link.href)"))):
            reached.add(target := Path(unquote(url.path)))
            assert url.scheme == "file"
            assert target.is_file(), (page, url)
            assert not url.fragment or tab.locator(f"[id='{url.fragment}']").count() == 1
    assert reached >= {page for page in pages(results) if "papers" not in page.parts}

    tab.goto((results / "papers/mcnamara_chen_2022/report.html").as_uri())
    tab.get_by_role("link", name="homing", exact=True).click()
    tab.locator("#figure-1").get_by_role("link", name="SVG").click()
    assert tab.url.endswith("homing/figures/answers.svg")


@pytest.mark.parametrize("width", [375, 1280])
def test_pages_fit_and_their_contents_stay_in_view(results, tab, width):
    tab.set_viewport_size({"width": width, "height": 800})
    for page in pages(results):
        tab.goto(page.as_uri())
        for link in tab.locator("nav a[href^='#']").all():
            link.click()
            heading = tab.locator(link.get_attribute("href")).bounding_box()
            contents = tab.locator("nav").bounding_box()
            assert 0 <= heading["y"] < 800
            assert 0 <= round(contents["y"]) < 5
        tab.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        assert tab.evaluate("document.documentElement.scrollWidth") <= width, page
        assert tab.evaluate("[...document.images].every(image => image.naturalWidth)")


def test_the_animation_plays_pauses_and_steps(results, tab):
    tab.goto((results / "box/report.html").as_uri())
    frame, picture = tab.locator(".player output"), tab.locator(".player img")
    first = picture.get_attribute("src")
    tab.get_by_role("button", name="Step").click()
    assert frame.inner_text().startswith("2 of")
    assert picture.get_attribute("src") != first
    tab.get_by_role("button", name="Back").click()
    assert picture.get_attribute("src") == first
    tab.get_by_role("button", name="Play").click()
    tab.wait_for_function("document.querySelector('.player input').value > 1")
    tab.get_by_role("button", name="Pause").click()
    paused = frame.inner_text()
    tab.wait_for_timeout(500)
    assert frame.inner_text() == paused


def test_folded_tables_print(results, tab):
    tab.goto((results / "homing/report.html").as_uri())
    cell = tab.locator(".table details td").first
    assert not cell.is_visible()
    tab.emulate_media(media="print")
    assert cell.evaluate("cell => cell.checkVisibility()")
    tab.emulate_media(media="screen")


@pytest.mark.parametrize(
    ("name", "tables"),
    [
        ("homing", "answers contrasts"),
        ("magnitude", "magnitude_tests model_comparison"),
        ("triangle", "triangle_tests model_comparison"),
        ("pointing", "pointing_summary"),
        ("causal_inference", "model_comparison eccentricity"),
        ("box", "effects"),
        ("next", "power"),
    ],
)
def test_each_number_in_a_headline_stands_in_its_table(results, name, tables):
    read = (pd.read_csv(results / name / f"{table}.csv") for table in tables.split())
    values = np.concatenate([table.select_dtypes("number").to_numpy().ravel() for table in read])
    text = soup(results / name / "headline.html").get_text().replace("−", "-")
    fixed = r"95% interval|0 \(ignored\) to 1|p < \.001|, \d+ participants?\.|in \d+ comparisons"
    text = re.sub(rf"{fixed}|R&D.50%|over 0\.99|80% power|has \d+ more", "", text)
    numbers = re.findall(r"(-?\d*\.?(\d+))(%?)", text)
    assert numbers
    for number, digits, percent in numbers:
        step = 10.0 ** -len(digits) if "." in number else 1
        assert (
            np.nanmin(np.abs(values * (100 if percent else 1) - float(number))) <= step / 2 + 1e-9
        ), number


def test_the_first_answer_is_the_pooled_row(results):
    row = pd.read_csv(results / "homing/answers.csv").query("group == 'all'").iloc[0]
    text = soup(results / "homing/report.html").select_one("p:has(.verdict)").get_text()
    assert text.startswith(f"Did they combine the cues? {row.answer.capitalize()}.")
    assert (
        f"{row.estimate:.2f} (95% interval {row.estimate_low:.2f} to {row.estimate_high:.2f})"
        in text
    )


def test_pages_have_no_raw_names_or_powers_of_ten_and_explain_their_terms(results):
    for page in pages(results):
        html = soup(page)
        for hidden in html.select("pre, code, style, script, .notice"):
            hidden.decompose()
        text = html.main.get_text(" ")
        assert not set(re.findall(r"\b(?!simulated_|R&D_|D_5)[A-Za-z]+_\w+", text)), page
        assert not re.search(r"\d{10}", re.sub("[0-9a-f]{64}", "", text))
    html = soup(results / "homing/report.html")
    assert html.find(string=re.compile(r"\bSD\b")).find_parent("p").find("dfn", string="SD")
    captions = [caption.b.text for caption in html.select("figcaption")]
    assert captions == [f"Figure {number + 1}." for number in range(len(captions))]


def test_each_participant_has_one_place_with_the_trials_that_were_left_out(results):
    places = soup(results / "homing/report.html").select(".person")
    assert len(places) == 12
    assert [len(place.select("svg")) for place in places] == [2] * 12
    row = re.search(r"sneezed \(row (\d+)", places[0].get_text())[1]
    assert pd.read_csv(results / "homing/trials.csv").excluded[int(row) - 2] == "sneezed"


def test_the_manuscript_reports_what_was_run_and_no_more(results):
    document = docx.Document(results / "homing/manuscript.docx")
    text = "\n".join(paragraph.text for paragraph in document.paragraphs)
    row = pd.read_csv(results / "homing/contrasts.csv").iloc[0]
    assert f"t(11) = {row.t:.2f}".replace("-", "−") in text
    assert f"d = {row.effect_size:.2f}".replace("-", "−") in text
    assert "of 12 participants" in text
    assert "paired t-tests" in text
    assert not re.search("Welch|ANOVA|strategies", text)
    assert len(document.tables) == 3
    assert "@article{holm1979," in (results / "homing/references.bib").read_text("utf-8")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_each_manuscript_compiles(results, tmp_path):
    for source in results.glob("*/manuscript.tex"):
        command = ["pdflatex", "-halt-on-error", "-draftmode", source]
        done = subprocess.run(command, cwd=tmp_path, stdin=subprocess.DEVNULL, capture_output=True)
        assert done.returncode == 0, done.stdout.decode(errors="replace")[-600:]


def test_figures_have_editable_text_at_the_configs_width_and_font(results):
    for path in results.glob("*/figures/*.svg"):
        svg = ET.parse(path).getroot()
        assert float(svg.get("width").removesuffix("pt")) == pytest.approx(170 / 25.4 * 72, abs=0.1)
        assert "DejaVu Serif" in svg.find(".//{*}text").get("style")


def test_in_a_notebook_results_show_their_answers_and_give_their_figures(results):
    found = analyse(**HOMING | {"path": str(results.parent / "homing.csv")}, name="homing")
    saved = soup(results / "homing/headline.html").select("p, li")
    assert all(
        part.text in BeautifulSoup(found._repr_html_(), "html.parser").text for part in saved
    )
    assert set(found.figures) == {path.stem for path in results.glob("homing/figures/*.svg")}
    assert found.figures["answers"]._repr_png_().startswith(b"\x89PNG")
