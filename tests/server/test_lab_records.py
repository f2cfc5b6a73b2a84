import json

import wasserspiele as ws


class Hasty:
    def __init__(self, seed):
        pass

    def choose(self, state):
        return state.legal_actions()[0]


def test_a_record_of_the_lab_opens_in_the_viewer_and_can_be_played_on(tmp_path, http):
    options = {"players": 3, "goal": 10}
    ws.simulate("entengruetze", bots=["random", Hasty], games=1, options=options, records=tmp_path / "games", workers=0)
    (record,) = (path.read_bytes() for path in (tmp_path / "games").iterdir())
    http.get("/records")
    opened = http.post("/ui/records/open", content=record, headers={"Content-Type": "application/json"}).json()
    table = http.post("/ui/records/tables", json={"record": json.loads(record), "ply": 6}).json()
    assert http.get(f"/api{table['path']}/record").json()["actions"][:6] == json.loads(record)["actions"][:6]
    assert opened["ended"]
    assert all(name in opened["stage"] for name in ("random 0", "Hasty", "random 2", "rolls checked"))
