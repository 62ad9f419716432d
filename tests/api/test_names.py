import pytest

from pbm.api import Lookup, Names

NAMES = Names(
    {
        "s1": ["Jo", "Dr. Ida 'Flint' Stone"],
        "s2": ["Joan", "Orm the Marsh Giant"],
        "s3": ["Zoë O'Hara", "Tarn the Marsh Guard"],
        "s4": ["Stone", "No One"],
        "s5": ["Søren", "美咲"],
    },
    weak=["Guard"],
)


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("JO", "s1"),
        ("dr ida “flint” stone", "s1"),
        ("Flint", "s1"),
        ("the Marsh Giant", "s2"),
        ("zoe ohara", "s3"),
        ("Zoe\u0308 O’Hara", "s3"),
        ("Stone", "s4"),
        ("a stone", "s4"),
        ("no one", "s4"),
        ("SØREN", "s5"),
        ("美咲", "s5"),
    ],
)
def test_an_exact_name_wins_and_whole_words_will_do(typed, key):
    assert NAMES.find(typed) == Lookup(key)
    assert NAMES.fits(typed) == (key,)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("Marsh", ("s2", "s3")), ("Joa", ("s1", "s2")), ("Tran", ("s3",)), ("Soren", ("s5",))],
)
def test_a_shared_word_a_prefix_or_a_typo_only_suggests(typed, meant):
    assert NAMES.find(typed) == Lookup(None, meant)


@pytest.mark.parametrize("typed", ["", "?", "the", "guard", "one", "a giant", "Ida " * 100])
def test_weak_words_name_nobody(typed):
    assert NAMES.find(typed).key is None
    assert NAMES.fits(typed) == ()


def test_the_first_name_is_shown():
    assert NAMES.name("s3") == "Zoë O'Hara"
