import pytest

from pbm.config.toml import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["x$7&*#@!~^%$#{}|", "£$%^&*é!", "é\n", "Zoë’s “cave” – €5\n"])
def test_a_text_as_short_and_odd_as_a_password_is_read_exactly(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("content", "said"),
    [(b"Wagtail\0", "control code"), ("Zoë\n".encode() + b"Jos\xe9", "Line 2 is not UTF-8")],
)
def test_damaged_text_is_refused_and_not_read_as_another_encoding(content, said):
    with pytest.raises(ValueError, match=said):
        decode(content)
