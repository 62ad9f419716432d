"""The pages that `site_dir` keeps are those of a full rebuild, for less work."""

from pbm.reports import thread_news
from pbm.reports.site import write_site
from pbm.service.site_keeper import Keeper


def pages(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def test_only_new_posts_are_worded_and_the_pages_equal_a_rebuild(world, monkeypatch):
    (own := world.folder / "own/engine").mkdir(parents=True)
    world.configure('site_dir = "site"\ntemplates_dir = "own"')
    worded, told = [], thread_news.told
    monkeypatch.setattr(thread_news, "told", lambda *args: worded.append(1) or told(*args))
    site, rebuilt = world.folder / "site", world.folder / "rebuilt"

    def refresh():
        """As `pbm run --once` does. Returns how many events were put in words."""
        world.run()
        worded.clear()
        Keeper(world.context).refresh(world.cycle.tended)
        count = len(worded)
        write_site(world.context, rebuilt, [world.id])
        assert pages(site) == pages(rebuilt)
        return count

    def post(text):
        world.send("Ada", text)
        return refresh()

    world.write_game(5, "curse-table")
    refresh()
    world.run("01-07 23:01")
    refresh()
    assert post(f"Good morning. {thread_news.GAP}") == post("Anybody there?") == 1
    world.send("Bram", "VOTE Bram")
    refresh()
    world.resolve()
    assert refresh() and refresh() == 0
    for change in (
        lambda: world.host("REPLACE Cleo WITH Zoe <zoe@example.org>"),
        lambda: (own / "news.txt").write_text("{% block posted %}Hark: {{ text }}{% endblock %}"),
        lambda: (site / "games/cave/thread.html").write_text("Defaced"),
        (site / "games/cave/thread.html").unlink,
    ):
        change()
        assert refresh() > 2
