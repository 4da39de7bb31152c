from base64 import b64decode

from playwright.sync_api import sync_playwright

from journal.world import facts as f
from tests.publish.awkward import PEOPLE, TITLE, Page, assert_arrived_whole, emit, plain, require, write
from tests.support import play_until

QUIET_CHROMIUM = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
FAULTS = """() => ({
    overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
    broken: [...document.images].filter(image => !image.naturalWidth || !image.alt).length,
    dangling: [...document.querySelectorAll('a[href^="#"]')].filter(a => !document.querySelector(a.hash)).length,
})"""
NO_FAULTS = {"overflow": 0, "broken": 0, "dangling": 0}
PAPER = "getComputedStyle(document.body).backgroundColor"


def test_the_page_holds_every_passage_and_links_names_to_the_lineage(export_awkward):
    page = Page(export_awkward("--to", "html"))
    assert_arrived_whole(page)
    assert page.all("title") == page.all("h1") == [plain(TITLE)]
    entries = {f"#{element['id']}": element["text"] for element in page.elements if "id" in element}
    names = [element for element in page.elements if element.get("class") == "name"]
    assert set(PEOPLE) <= {name["text"] for name in names}
    assert all(entries[name["href"]].startswith(name["text"]) for name in names)
    assert not page.all("script")


def test_each_chapter_has_the_map_as_it_stood(playing, dooms):
    playing.act("a skip", lambda turn: turn.emit(f.ChapterSkipped()) or turn.agenda.clear())
    play_until(playing, lambda campaign: len(campaign.world.chapters) == 2)
    emit(playing, f.Gained("t900", "site", "Weir", at=(1, 0), symbol="water"))
    sources = Page(dooms("export", "Twobend", "--to", "html").out).all("img", "src")
    assert [b"Weir" in b64decode(source.partition(",")[2]) for source in sources[:3]] == [False, False, True]


def test_the_page_in_chromium(export_awkward, playing, dooms, tmp_path):
    chromium = require("chromium")
    export_awkward("--to", "html", "--dice", "--out", tmp_path / "awkward.html")
    emit(playing, f.Renamed("town", "W" * 60), f.Renamed(playing.world.places()[0].id, "M" * 60))
    write(playing, "x" * 500)
    dooms("export", "twobend", "--to", "html", "--out", tmp_path / "young.html")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=QUIET_CHROMIUM).new_page()
        requests, complaints = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        addresses = [(tmp_path / name).as_uri() for name in ("young.html", "awkward.html")]
        for address in addresses:
            page.goto(address)
            for width in (375, 1280):
                page.set_viewport_size({"width": width, "height": 800})
                assert page.evaluate(FAULTS) == NO_FAULTS
        small = page.locator(".then img").first
        narrow = small.bounding_box()["width"]
        small.click()
        assert small.bounding_box()["width"] > 2 * narrow
        assert page.evaluate(FAULTS) == NO_FAULTS
        papers = []
        for media, scheme in (("screen", "light"), ("screen", "dark"), ("print", "dark")):
            page.emulate_media(media=media, color_scheme=scheme)
            papers.append(page.evaluate(PAPER))
    assert papers == ["rgb(248, 242, 230)", "rgb(27, 23, 20)", "rgb(255, 255, 255)"]
    assert [address for address in requests if not address.startswith("data:")] == addresses
    assert complaints == []
