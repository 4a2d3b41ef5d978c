from tests import playthroughs


@playthroughs.beside(__file__)
def test_playthrough(path, replayed):
    assert replayed(path) == path.read_text("utf-8")
