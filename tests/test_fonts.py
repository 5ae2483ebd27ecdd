"""Labels in scripts that our font lacks."""

from pathlib import Path

import matplotlib
from matplotlib import font_manager

from bayesnav.pipeline.drawing import save_figures
from bayesnav.reports import fonts, style


def save(folder, label):
    fonts._covering.cache_clear()
    figures = [style.panels(1, 1, 2, 2) for _ in range(2)]
    for _, (ax,) in figures:
        ax.bar([label], [1])
    save_figures([style.Captioned("f", figure, "", "") for figure, _ in figures], folder)
    return figures[0][1][0].get_xticklabels()[0].get_fontfamily()


def test_an_installed_font_fills_in(tmp_path, monkeypatch, caplog):
    stix = Path(matplotlib.get_data_path(), "fonts/ttf/STIXGeneral.ttf")
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: [str(stix)])
    assert save(tmp_path, "の") == [style.FONT, "STIXGeneral"]
    assert not caplog.records


def test_without_a_font_there_is_one_notice_and_no_warning(tmp_path, monkeypatch, caplog, recwarn):
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    save(tmp_path, "高齢者")
    assert ["No installed font" in record.message for record in caplog.records] == [True]
    assert not recwarn
