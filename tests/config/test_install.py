from pathlib import Path

import pytest

from pbm.config import Contact, find, password
from pbm.config.providers import PROVIDERS
from tests.config.files import IMAP, SMTP, TOP, config_in, faults_of

LOGIN = '[imap]\npassword = "hunter2"\n'


def with_password(folder, line):
    return config_in(folder, TOP + IMAP.replace('password = "hunter2"', line) + SMTP).imap


def test_defaults(tmp_path):
    config = config_in(tmp_path)
    assert (config.name, config.data_dir) == ("The Storyteller", tmp_path / "data")
    assert config.hosts == (Contact("Zed", ("zed@example.org",)),)
    imap, smtp = config.imap, config.smtp
    assert (imap.port, imap.security, imap.username) == (993, "tls", "st@example.org")
    assert (smtp.port, smtp.security, smtp.username) == (587, "starttls", None)
    assert (config.daily_limit, config.trusted_authserv_id) == (None, None)
    assert "hunter2" not in repr(config)


def test_port_and_security_follow_each_other(tmp_path):
    assert config_in(tmp_path, TOP + IMAP + SMTP + "port = 465").smtp.security == "tls"
    assert config_in(tmp_path, TOP + IMAP + SMTP + 'security = "SSL"').smtp.port == 465


@pytest.mark.parametrize("name", PROVIDERS)
def test_a_provider_needs_only_a_password(tmp_path, name):
    config = config_in(tmp_path, f'provider = "{name.title()}"\n' + TOP + LOGIN)
    assert (config.smtp.username, config.smtp.secret()) == ("st@example.org", "hunter2")
    assert config.smtp.auth == ("xoauth2" if name in ("outlook", "microsoft365") else "password")


def test_a_key_that_is_set_beats_the_providers(tmp_path):
    text = 'provider = "gmail"\n' + TOP + LOGIN
    config = config_in(tmp_path, text)
    assert (config.imap.host, config.smtp.host) == ("imap.gmail.com", "smtp.gmail.com")
    assert (config.daily_limit, config.trusted_authserv_id) == (500, "mx.google.com")
    config = config_in(tmp_path, text + SMTP + "daily_limit = 90")
    assert (config.daily_limit, config.smtp.host) == (90, "smtp.example.org")
    assert config.smtp.secret() == ""  # another's server is not given the mailbox's password


def test_keys_under_the_wrong_heading_find_their_place(tmp_path):
    config = config_in(tmp_path, "daily_limit = 9\n" + IMAP + SMTP + TOP + 'data_dir = "d"')
    assert (config.address, config.daily_limit) == ("st@example.org", 9)
    assert config.data_dir == tmp_path / "d"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TOP + IMAP + SMTP + 'security = "none"', 'security under [smtp]: "none" is for this'),
        (TOP + IMAP + 'security = "starttls"\n' + SMTP, 'Write "tls"'),
        (TOP + IMAP + SMTP + "port = 70000", "port under [smtp]: "),
        (TOP + IMAP + SMTP + "dialy_limit = 5", "Did you mean daily_limit?"),
        (TOP + IMAP + SMTP + 'username = "st"', "password_file under [smtp]: There is no password"),
        (TOP + IMAP, "host under [smtp]: This is missing"),
        (TOP + IMAP + 'password_env = "X"\n' + SMTP, "several passwords"),
        (TOP + 'password = "hunter2"\n' + IMAP + SMTP, "Move it under [imap] or [smtp]"),
        (TOP + IMAP + SMTP + 'pasword = "hunter2"', "Did you mean password?"),
        (TOP + IMAP + SMTP + "password = hunter2", "line 8 (password): "),
        (TOP + IMAP + SMTP + 'password = "hunter2', "A quote is left open"),
        (TOP + IMAP + SMTP + 'password = ["hunter2"]', "as one text"),
        (TOP + IMAP + SMTP + "hunter2", "line 8: "),
        (TOP + IMAP + SMTP.replace("smtp.", "smtp://a:hunter2@"), "the server's name alone"),
        (TOP + 'heartbeat_url = "file:///hunter2"\n' + IMAP + SMTP, "https://"),
        (TOP + 'provider = "gmial"\n' + LOGIN, 'Write "gmail", '),
        (TOP + 'templates_dir = "lost"\n' + IMAP + SMTP, "lost is no folder"),
        (TOP + 'site_dir = "w"\ndata_dir = "w/d"\n' + IMAP + SMTP, "This would publish"),
        (TOP + 'trusted_authserv_id = "*.com"\n' + IMAP + SMTP, "pbm check --live"),
        (TOP.replace("zed@", "ST@") + IMAP + SMTP, "hosts: st@example.org leads to the games' own"),
        ('address = "s.t@gmail.com"\nhosts = "st+me@gmail.com"\n' + IMAP + SMTP, "own mailbox"),
    ],
    ids=range(21),
)
def test_a_fault_names_the_key_and_never_the_password(tmp_path, text, words):
    [fault] = faults_of(config_in, tmp_path, text)
    assert fault.startswith(f"{tmp_path}/pbm.toml: ")
    assert words in fault
    assert "hunter2" not in fault


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1", "::1"])
def test_this_machine_needs_no_tls(tmp_path, host):
    config = config_in(tmp_path, f'{TOP}{IMAP}[smtp]\nhost = "{host}"\nsecurity = "none"')
    assert (config.smtp.host, config.smtp.security) == (host, "none")


def test_a_password_file_is_read_afresh_and_a_credential_comes_first(tmp_path, monkeypatch):
    account = with_password(tmp_path, 'password_file = "key"')
    with pytest.raises(OSError, match=r"password_file under \[imap\]: The file can't be read"):
        account.secret()
    for content, secret in [(b"one\n", "one"), (b"\xef\xbb\xbftw o\r\nnote\r\n", "tw o")]:
        (tmp_path / "key").write_bytes(content)
        assert account.secret() == secret
    (tmp_path / "credentials").mkdir()
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(tmp_path / "credentials"))
    assert account.secret() == "tw o"
    (tmp_path / "credentials/key").write_text("three")
    assert account.secret() == "three"


def test_a_password_from_the_environment(tmp_path, monkeypatch):
    account = with_password(tmp_path, 'password_env = "PBM_TEST_KEY"')
    with pytest.raises(OSError, match="not set"):
        account.secret()
    monkeypatch.setenv("PBM_TEST_KEY", "one")
    assert account.secret() == "one"


def test_a_command_runs_at_each_login_in_the_configs_folder(tmp_path):
    account = with_password(tmp_path, 'password_command = "echo x >> runs; wc -l < runs"')
    assert not (tmp_path / "runs").exists()
    assert [account.secret(), account.secret()] == ["1", "2"]
    assert (tmp_path / "runs").exists()


@pytest.mark.parametrize(
    ("command", "words"),
    [("echo hunter2; echo hunter2 >&2; exit 3", "exit status 3"), ("./hunter2", "not found"),
     ("true hunter2", "gives nothing"), ("sleep 60 | cat", "took over")],
)  # fmt: skip
def test_a_failing_command_is_explained(tmp_path, monkeypatch, command, words):
    if "sleep" in command:
        monkeypatch.setattr(password, "COMMAND_SECONDS", 0.05)
    with pytest.raises(OSError, match=words) as caught:
        with_password(tmp_path, f'password_command = "{command}"').secret()
    assert "hunter2" not in str(caught.value)


def test_where_the_config_is_looked_for(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PBM_CONFIG", raising=False)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "own"))

    def put(folder):
        (tmp_path / folder).mkdir(parents=True)
        return config_in(tmp_path / folder).path

    assert put("own/pbm") == find(None)
    assert put("config") == find(None)
    monkeypatch.setenv("PBM_CONFIG", "named/pbm.toml")
    assert "Correct PBM_CONFIG" in faults_of(find, None)[0]
    assert put("named") == find(None)
    assert put("given") == find(Path("given")) == find(Path("given/pbm.toml"))


def test_a_presets_limits_hold_only_for_its_own_server(tmp_path):
    text = 'provider = "gmail"\n' + TOP + LOGIN
    for smtp, limits in (("", (500, 60)), (SMTP, (None, None))):
        config = config_in(tmp_path, text + smtp)
        assert (config.daily_limit, config.minute_limit) == limits


def test_a_relay_has_an_address_that_is_nobodys_own(tmp_path):
    text = TOP + IMAP + SMTP
    assert config_in(tmp_path, text).sender == "st@example.org"
    config = config_in(tmp_path, text + 'From = "Games <Games@relay.example>"')
    assert (config.sender, config.address) == ("games@relay.example", "st@example.org")
    for value in ("zed@example.org", "relay.example", "a@relay.example, b@relay.example"):
        [fault] = faults_of(config_in, tmp_path, f'{text}from = "{value}"')
        assert "from under [smtp]: " in fault
