from pathlib import Path

import pytest
from jinja2 import UndefinedError

from pbm.render import Templates, as_text
from tests.render.sample import READER

BUILT_IN = {
    "card.txt": '{% set subject = "Your role" %}{% include "rules/part.txt" %} {{ role }}.',
    "part.txt": "You are",
    "news.txt": "{% macro who() %}Ann{% endmacro %}"
    "{% block voted %}{{ who() }} votes.{% endblock %}{% block left %}Gone.{% endblock %}",
}


class Install:
    def __init__(self, folder):
        self.rules, self.own, self.faults = folder / "cave", folder / "mine", []
        self.rules.mkdir()
        self.own.mkdir()
        for name, source in BUILT_IN.items():
            (self.rules / name).write_text(source)
        self.templates = Templates(self.own, lambda *fault: self.faults.append(fault))

    def write(self, name, source):
        path = self.own / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(source if isinstance(source, bytes) else source.encode())
        return str(path)

    def page(self, name="card.txt", block=None):
        return self.templates.render(
            f"rules/{name}", {"role": "Puppet"}, block=block, rules=self.rules
        )

    def text(self, *args):
        return as_text(self.page(*args), READER).strip()

    def check(self):
        return self.templates.faults([self.rules])


@pytest.fixture
def install(tmp_path):
    return Install(tmp_path)


def test_edits_take_effect_at_once(install):
    assert install.text() == "You are Puppet."
    path = install.write("cave/part.txt", "Thou art")
    assert install.text() == "Thou art Puppet."
    install.write("cave/part.txt", "Ye be")
    assert install.text() == "Ye be Puppet."
    Path(path).unlink()
    assert install.text() == "You are Puppet."
    assert install.faults == []


def test_a_file_from_windows_will_do_and_keeps_the_subject_that_it_omits(install):
    install.write("cave/card.txt", "\ufeff# Hail\r\n\r\n{{ role }}\r\n")
    assert install.text() == "== Hail ==\n\nPuppet"
    assert install.page().subject == "Your role"
    assert install.faults == install.check() == []


def test_a_host_can_replace_one_block(install):
    install.write("cave/news.txt", "{% block left %}{{ who() }}: {{ super() }}{% endblock %}")
    assert install.text("news.txt", "left") == "Ann: Gone."
    assert install.text("news.txt", "voted") == "Ann votes."
    assert install.faults == install.check() == []


@pytest.mark.parametrize("name", ["cave/card.txt", "cave/part.txt"])
@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("a\n{% if %}", "Line 2"),
        (b"a\ncaf\xe9", "Line 2: This is not UTF-8"),
        ("", "empty"),
        ("a\n{{ rol }}", "Line 2: 'rol' is undefined"),
        ("a\n{{ {}[role] }}", "Line 2: It uses something that this template isn't given"),
        ("{{ role | name }}", "KeyError"),
        ("{{ when(role) }}", "ValueError"),
        ("{{ role.__class__ }}", "may not touch"),
        ("{% include role %}", "doesn't exist"),
        ("{% set subject = deadline() %}{{ 1 / 0 }}", "ZeroDivisionError"),
    ],
)
def test_a_broken_override_gives_way_and_is_named_without_the_secret(install, name, source, said):
    path = install.write(name, source)
    assert install.text() == "You are Puppet."
    [(blamed, message)] = install.faults
    assert blamed == path and said in message and "Puppet" not in message


def test_a_built_in_fault_is_not_blamed_on_the_host(install):
    install.write("cave/part.txt", "Thou art")
    with pytest.raises(UndefinedError):
        install.templates.render("rules/card.txt", {}, rules=install.rules)
    assert install.faults == []


@pytest.mark.parametrize(
    ("name", "source", "said"),
    [
        ("cave/crad.txt", "x", "replaces no built-in template. Did you mean cave/card.txt?"),
        ("part.txt", "x", "Did you mean cave/part.txt?"),
        ("cave/zzzzzzzzzzzzzz.txt", "x", "Give it the name of one in cave/"),
        ("cave/card.html", "x", "only .txt templates"),
        ("cave/card.txt", "a\n\n{% endif %}", "Line 3"),
        ("cave/card.txt", "{{ role | nmae }}", "nmae"),
        ("cave/card.txt", "x".encode("utf-16"), "not UTF-8"),
        ("cave/card.txt", "{{ rol }}", "no variable 'rol'. Did you mean role?"),
        ("cave/part.txt", "{{ role }}", "no variable 'role'"),
        ("cave/news.txt", "{% block votde %}{% endblock %}", "Did you mean voted?"),
    ],
)
def test_static_faults(install, name, source, said):
    path = install.write(name, source)
    [(blamed, message)] = install.check()
    assert blamed == path and said in message


def test_editors_litter_is_no_fault_but_a_missing_folder_is(install):
    for name in ("cave/.card.txt.swp", "cave/card.txt~", ".DS_Store"):
        install.write(name, b"\xff")
    assert install.check() == []
    [(_, message)] = Templates(install.own / "nowhere").faults([])
    assert "no such folder" in message
