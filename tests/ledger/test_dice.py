import hmac

from bot.ledger.dice import LedgerDice

SEED = bytes.fromhex("012d45b92f25ade10188a9722715008fa0197b7f574503e289a144a1efbdf8e2")
NONCE = "1321000000000000001"


def test_the_published_vector():
    dice = LedgerDice(SEED, NONCE)
    assert dice.roll(10, 6) == (2, 1, 6, 3, 6, 3, 5, 5, 5, 3)
    assert (dice.roll(1, 3), dice.roll(1, 20), dice.roll(1, 100)) == ((3,), (15,), (84,))


def test_words_that_would_bias_a_die_are_passed_over():
    stream = b"".join(hmac.digest(SEED, f"{NONCE}:{block}".encode(), "sha256") for block in range(4))
    words = [int.from_bytes(stream[at : at + 4]) for at in range(0, len(stream), 4)]
    sides = 2**31 + 1  # about half of all words are too high for it
    fair = tuple(word + 1 for word in words if word < sides)
    assert 0 < len(fair) < len(words)
    assert LedgerDice(SEED, NONCE).roll(len(fair), sides) == fair


def test_another_nonce_gives_other_dice():
    assert LedgerDice(SEED, NONCE).roll(20, 6) != LedgerDice(SEED, "1321000000000000002").roll(20, 6)
