"""Templates shown, and tried, with a sample game's data."""

import pytest

from pbm.config import ConfigError, load_config
from pbm.demo import preview
from tests.demo.test_demo import HOSTS_CONFIG, pbm


@pytest.fixture
def own(tmp_path):
    (tmp_path / "mine/engine").mkdir(parents=True)
    (tmp_path / "pbm.toml").write_text(HOSTS_CONFIG)
    return tmp_path


def test_every_file_can_be_shown():
    with preview.sampled("curse", None) as sample:
        files = [name for name in preview.names(["curse"]) if ":" not in name]
        shown = {name: preview.show(sample, name) for name in files}
    assert [name for name, (_, body) in shown.items() if not body.text.strip()] == []
    subject, digest = shown["engine/digest.txt"]
    assert f"{subject.partition(':')[0]} ends" in digest.text and "Ada" in digest.text
    assert "Can I trust you?" in shown["engine/whisper.txt"][1].text
    assert "‹" not in shown["engine/reminder.txt"][1].text


def test_the_list_names_files_and_blocks_as_a_host_would():
    listed = pbm("preview").output.split()
    assert {"engine/digest.txt", "curse/letters/card.txt", "norman/rules.txt"} <= {*listed}
    assert listed.count("engine/news.txt:joined") == 1
    with pytest.raises(ConfigError, match=r"Did you mean engine/digest\.txt\?"):
        pbm("preview", "engine/digets.txt")


def test_the_hosts_own_block_is_shown(own):
    (own / "mine/engine/news.txt").write_text("{% block joined %}Hail {{ player }}!{% endblock %}")
    shown = pbm("preview", "engine/news.txt:joined", "--rules", "norman", "--html", "--config", own)
    assert shown.exit_code == 0 and "Hail Dov!</p>" in shown.output


def test_check_names_a_digest_that_reaches_for_a_secret(own):
    assert preview.template_faults(load_config(own / "pbm.toml"), ["curse"]) == {}
    (own / "mine/engine/digest.txt").write_text("You are a {{ view.role }}.")
    checked = pbm("check", "--config", own)
    assert checked.exit_code == 2 and "digest.txt: Line 1: 'view' is undefined" in checked.output
