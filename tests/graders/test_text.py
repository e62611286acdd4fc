import pytest

from graders.text import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ["0,1", "ä", "Zoë Weiß\nJörg", "print('Wörter: 5 €')\n", "# ß\n" * 900]
)
def test_a_file_reads_the_same_however_it_was_saved(text, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding)) == text


@pytest.mark.parametrize(
    "text", ["½", "°C", "x → y", "é", "Ã¤", "\ufffd", "a = b\n" * 900 + "循环变量"], ids=len
)
def test_valid_utf_8_is_always_read_as_utf_8(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf"])
def test_an_empty_file_is_empty_text_and_no_cause_for_a_warning(data, caplog):
    assert (decode(data), caplog.text) == ("", "")


@pytest.mark.parametrize(
    "data",
    [bytes(range(256)), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "あいう、えお".encode("shift_jis")],
)
def test_what_is_in_no_known_encoding_is_refused(data, caplog):
    with pytest.raises(UnicodeError, match="not text in UTF-8"):
        decode(data)
    assert not caplog.text
