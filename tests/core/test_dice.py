import hashlib
import hmac
from collections import Counter
from itertools import islice

from wasserspiele.core.dice import faces, secret_hash, seeded_roll
from wasserspiele.games import from_position, new_game

SECRET = "5e" * 32


def chi_squared(counts):
    mean = counts.total() / len(counts)
    return sum((count - mean) ** 2 / mean for count in counts.values())


def test_faces_and_hash_are_as_the_manual_says():
    key = bytes.fromhex(SECRET)
    first = hmac.new(key, b"12", hashlib.sha256).digest()
    second = hmac.new(key, first, hashlib.sha256).digest()
    expected = [byte % 6 + 1 for byte in first + second if byte < 252]
    assert list(islice(faces(SECRET, 12), len(expected))) == expected
    assert secret_hash(SECRET) == hashlib.sha256(key).hexdigest()


def test_a_die_is_fair():
    state = new_game("meeresart")
    counts = Counter(seeded_roll(state, SECRET, n) for n in range(6000))
    assert set(counts) == set(state.legal_actions())
    assert chi_squared(counts) < 20.5  # Five degrees of freedom, one in a thousand.


def test_food_falls_evenly_on_the_free_fields_only():
    state = from_position({"game": "entengruetze", "food": {"green": "b2", "blue": "c3", "yellow": "g7"}})
    counts = Counter(seeded_roll(state, SECRET, n) for n in range(3300))
    assert set(counts) == set(state.legal_actions())
    assert chi_squared(counts) < 62.5  # 32 degrees of freedom.
