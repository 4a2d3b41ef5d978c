from netzero_cli.render.words import chance, ordinal


def test_ordinals():
    written = " ".join(map(ordinal, [1, 2, 3, 4, 5, 11, 12, 13, 21, 22, 101, 111]))
    assert written == "1st 2nd 3rd 4th 5th 11th 12th 13th 21st 22nd 101st 111th"


def test_an_estimated_chance_is_never_certain():
    shares = (0, 0.0099, 0.01, 0.581, 0.99, 0.9901, 1)
    assert list(map(chance, shares)) == ["<1%", "<1%", "1%", "58%", "99%", ">99%", ">99%"]
