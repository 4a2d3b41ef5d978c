from netzero_cli.render.words import ordinal


def test_ordinals():
    written = " ".join(map(ordinal, [1, 2, 3, 4, 5, 11, 12, 13, 21, 22, 101, 111]))
    assert written == "1st 2nd 3rd 4th 5th 11th 12th 13th 21st 22nd 101st 111th"
