import gzip
import io
import re
from urllib.parse import urljoin

from PIL import Image

from tests.webapp.pages import words
from threesomes.webapp.http.navigation import local_url, this_page

GZIP = {"Accept-Encoding": "gzip"}
HTMX = {"HX-Request": "true", "HX-Boosted": "true"}


def static_files(page):
    return set(re.findall(r'(?:href|src)="(/static/[^"]+)"', page))


def with_imports(client, urls):
    found, waiting = set(), list(urls)
    while waiting:
        if (url := waiting.pop()) not in found:
            found.add(url)
            imports = re.findall(r'from "(\./.*?)"', client.get(url).text) if url.endswith(".js") else ()
            waiting += [urljoin(url, name) for name in imports]
    return found


def test_the_first_page_is_under_100_kb_with_all_that_it_loads(client):
    page = client.get("/", headers=GZIP)
    files = with_imports(client, static_files(gzip.decompress(page.data).decode()))
    replies = [client.get(url, headers=GZIP) for url in files]
    assert all(any(name in url for url in files) for name in ("htmx", "taps.js"))
    assert {reply.status_code for reply in replies} == {200}
    assert len(page.data) + sum(len(reply.data) for reply in replies) < 100_000


def test_static_files_are_kept_for_good_scripts_are_checked_and_pages_are_never_kept(client):
    page = client.get("/hand")
    assert page.headers["Cache-Control"] == "no-store"
    caching = {url: client.get(url).headers["Cache-Control"] for url in static_files(page.text)}
    assert all("no-cache" in rule if url.endswith(".js") else "immutable" in rule for url, rule in caching.items())


def test_the_manifest_starts_at_home_and_has_its_icons(client):
    url = next(url for url in static_files(client.get("/").text) if "manifest" in url)
    manifest = client.get(url).json
    assert (urljoin(url, manifest["start_url"]), manifest["display"]) == ("/", "standalone")
    sizes = [Image.open(io.BytesIO(client.get(urljoin(url, icon["src"])).data)).size for icon in manifest["icons"]]
    assert sizes == [(192, 192), (512, 512)]


def test_a_form_sent_by_htmx_is_told_where_to_go_next(client):
    reply = client.post("/hand", data={"cards": "3H 4D 5C 5S 6H 8H 9H"}, headers=HTMX)
    assert "8 points" in words(client.get(reply.headers["HX-Location"]))


def test_a_refusal_takes_the_form_that_the_caller_can_use(client):
    page, sentence, json = client.get("/nothing"), client.get("/nothing", headers=HTMX), client.get("/api/v1/nothing")
    assert {page.status_code, sentence.status_code, json.status_code} == {404}
    assert sentence.text == json.json["error"]
    assert sentence.text in words(page)
    assert 'href="/">Home' in page.text


def test_a_wrong_method_is_told_the_right_ones(client):
    reply = client.get("/api/v1/recognise")
    assert (reply.status_code, "POST" in reply.headers["Allow"], "error" in reply.json) == (405, True, True)


def test_a_crash_shows_a_way_on_and_none_of_the_code(app):
    app.add_url_rule("/crash", "crash", lambda: 1 / 0)
    reply = app.test_client().get("/crash")
    assert reply.status_code == 500
    assert "try again" in reply.text
    assert "ZeroDivision" not in reply.text


def test_a_page_knows_its_own_address_under_a_path(app):
    with app.test_request_context("/rules/é?back=/a%26b&x=1", base_url="http://localhost/club"):
        assert this_page() == "/club/rules/%C3%A9?back=/a%26b&x=1"
        assert local_url(this_page()) == this_page()
