import pickle

import pytest

from bot.rules.core import Model, Player
from bot.rules.registry import systems


def family(kind):
    return {kind, *(each for child in kind.__subclasses__() for each in family(child))}


def test_a_copy_is_as_good_as_a_new_model():
    ann = Player(id=1, name="Ann")
    copied, new = ann.but(name="Bob"), Player(id=1, name="Bob")
    assert (copied, hash(copied), copied.model_dump_json()) == (new, hash(new), new.model_dump_json())
    assert pickle.loads(pickle.dumps(copied)) == new
    assert ann.name == "Ann"


def test_a_copy_takes_no_unknown_field():
    with pytest.raises(AttributeError, match=r"Player has no field \['rank'\]"):
        Player(id=1, name="Ann").but(name="Bob", rank=2)


def test_every_model_can_be_built():
    """Building is put off until first use, so a bad annotation would otherwise be found by a player."""
    systems()
    ours = [kind for kind in family(Model) if kind.__module__.startswith("bot.")]
    assert len(ours) > 300
    assert [kind for kind in ours if kind.model_rebuild(raise_errors=False) is False] == []
