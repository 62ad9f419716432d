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
