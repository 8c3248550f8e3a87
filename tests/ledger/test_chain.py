from hashlib import sha256

from bot.ledger.chain import LINKS, Chain


def test_the_published_vector():
    chain = Chain.forge(bytes(32))
    assert chain.seal == "73b858b1c953da71f6c3949a9042ce57ee7c79c0e564e2c7632e9ce99d73f968"
    assert chain.seed(0).hex() == "012d45b92f25ade10188a9722715008fa0197b7f574503e289a144a1efbdf8e2"


def test_checkpoints_give_the_same_seeds_as_plain_hashing():
    values = [bytes(range(32))]
    for _ in range(1024):
        values.append(sha256(values[-1]).digest())
    chain = Chain.forge(values[0])
    assert chain.seal == values.pop().hex()
    assert [chain.seed(spent) for spent in range(LINKS)] == values[::-1]


def test_each_battle_has_its_own_secret():
    assert Chain.forge().seal != Chain.forge().seal


def test_the_secret_is_never_printed():
    chain = Chain.forge(b"s" * 32)
    assert "sss" not in f"{chain} {chain!r}"


def test_a_salt_keeps_the_seeds_and_scrambles_only_an_ids_serial_bits():
    plain = Chain.forge(bytes(32))
    first, second = plain.salted(), plain.salted().salted()
    ids = [(314_950_000_000 + moment << 22) + serial for moment in range(20) for serial in range(20)]
    nonces = [int(first.nonce(each)) for each in ids]
    assert [plain.nonce(each) for each in ids] == list(map(str, ids))
    assert (len(set(nonces)), [nonce >> 22 for nonce in nonces]) == (len(ids), [each >> 22 for each in ids])
    assert ids != nonces != [int(second.nonce(each)) for each in ids]
    assert all(second.seed(spent) == plain.seed(spent) for spent in (0, 500, 1023))
    assert second.fits(plain.seal)
