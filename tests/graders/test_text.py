import pytest

from graders.text import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ["0,1", "ä", "Zoë Weiß\nJörg", "print('Wörter: 5 €')\n", "# ß\n" * 900]
)
def test_a_file_reads_the_same_however_it_was_saved(text, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding)) == text
