"""A person plays among the bots, through the real command."""

import re
import shutil
import signal
import subprocess
import sysconfig
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.servers import needs

QUIET = [
    "--disable-background-networking", "--disable-component-update", "--disable-sync",
    "--no-pings", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]  # fmt: skip


@contextmanager
def inbox(folder, *options):
    pbm = shutil.which("pbm", path=sysconfig.get_path("scripts"))
    command = [pbm, "demo", "--play", *options]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as demo:
        try:
            yield re.search(r"http://\S+", demo.stdout.readline())[0]
        finally:
            demo.send_signal(signal.SIGINT)
            last_words = demo.communicate(timeout=30)[0]
    assert demo.returncode == 0 and "mail/index.html" in last_words


def fetch(url, **form):
    with build_opener(ProxyHandler({})).open(url, urlencode(form).encode() or None) as answer:
        return answer.read().decode()


def test_a_person_joins_votes_with_a_button_and_sees_the_result(tmp_path):
    from playwright.sync_api import expect, sync_playwright

    chromium = needs("chromium")
    with inbox(tmp_path) as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page(viewport={"width": 360, "height": 740})
        mail = page.frame_locator("iframe")
        page.goto(url)
        page.get_by_role("link", name="Join the game").click()
        page.get_by_role("button", name="Send").click()
        expect(mail.locator("body")).to_contain_text("Robin")

        page.get_by_role("button", name="Skip to deadline").click()
        expect(page.locator("h2")).to_contain_text("Day 1")
        page.wait_for_load_state()
        mail.get_by_role("link", name=re.compile("Bram")).click()
        expect(page.get_by_label("Message")).to_have_value("VOTE Bram")
        page.get_by_role("button", name="Send").click()
        expect(mail.locator("body")).to_contain_text("Bram")

        page.get_by_role("button", name="Skip to deadline").click()
        expect(page.locator("h2")).to_contain_text("Night 1")
        tally = mail.get_by_role("listitem").filter(has_text=re.compile(r"^\s*Bram.*Robin", re.S))
        expect(tally.first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

        with page.expect_popup() as opened:
            page.get_by_role("link", name="Game page").click()
        expect(opened.value.locator("main")).to_contain_text("Night 1")


def test_a_double_tap_acts_once_whether_or_not_the_next_page_has_loaded(tmp_path):
    from playwright.sync_api import expect, sync_playwright

    chromium = needs("chromium")
    with inbox(tmp_path, "--players", "9") as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page(viewport={"width": 360, "height": 740}, has_touch=True)

        def tap_twice(name, action):
            """The browser drops its first request for the second, but the server has both."""
            with page.expect_request(url + action) as first:
                page.get_by_role("button", name=name).tap()
            page.wait_for_url("**/read?*")
            again = page.request.post(url + action, data=first.value.post_data)
            assert again.url == page.url

        page.goto(url)
        page.get_by_role("link", name="Join the game").tap()
        tap_twice("Send", "send")
        assert fetch(url).count("Sent: ") == 1
        page.goto(url)
        tap_twice("Skip to deadline", "skip")
        assert "Day 1, until" in fetch(url)

        # With the page's clock stopped, the second tap comes at once however slow the machine is.
        skip = page.get_by_role("button", name="Skip to deadline")
        expect(skip).to_be_enabled()
        page.clock.install(time=0)
        page.clock.pause_at(60)
        with page.expect_navigation():
            skip.tap()
        skip.tap(force=True)
        page.clock.resume()
        expect(skip).to_be_enabled()
        assert "Night 1, until" in fetch(url)


def test_rules_closed_to_newcomers_seat_the_person_and_the_inbox_keeps_to_its_key(tmp_path):
    with inbox(tmp_path, "--rules", "curse-advanced") as url:
        assert "Join the game" not in fetch(url)
        assert "Day 1" in fetch(url + "skip", go=1)
        assert "&gt; " in fetch(url + "write?answers=0")
        assert "TIMEZONE" in fetch(url + "send", answers=0, subject="Re: hi", body="HELP")
        fetch(url + "send", subject="<i>Zoë</i>\nagain", body="<i>Olá</i>")
        assert "&lt;i&gt;Zoë" in fetch(url) and "<i>" not in fetch(url)

        keyless = url.rsplit("/", 2)[0]
        for wrong, form in [
            (keyless + "/", {}),
            (keyless + "/other/skip", {"go": 1}),
            (url + "skip", {}),
            (url + "read?mail=999", {}),
            (url + "site/../pbm.toml", {}),
        ]:
            with pytest.raises(HTTPError, match="404") as refusal:
                fetch(wrong, **form)
            refusal.value.close()
        assert "Day 1, until" in fetch(url)
