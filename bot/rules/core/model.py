"""The base of all state, and of everything that is stored under a tag."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict

# pydantic's own copy takes four times as long, and the rules copy all the time. These fill in an instance's slots.
_set_values, _set_given, _set_extra, _set_private = (
    vars(BaseModel)[slot].__set__
    for slot in ("__dict__", "__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")
)
_UNTRACKED: set[str] = set()  # nothing asks which fields were given, and a set of them outweighs a unit's values


class Model(BaseModel):
    """A frozen value. Stored models only ever gain fields with defaults, so that old battles open."""

    # A validator is built at its first use: no process needs most of them, and together they take 5 MB.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. The values are trusted, not validated."""
        old = self.__dict__
        if len(new := old | changes) > len(old):
            raise AttributeError(f"{type(self).__name__} has no field {sorted(new.keys() - old.keys())}")
        copied = object.__new__(type(self))
        _set_values(copied, new)
        _set_given(copied, _UNTRACKED)
        _set_extra(copied, None)
        _set_private(copied, None)
        return copied


_TAGGED: dict[str, type["Tagged"]] = {}


class Tagged(Model):
    """A model that can be stored among others of its family: `class Ram(Action, tag="bfg.ram")`.

    The tag is part of the stored format; the class may be moved or renamed freely.
    """

    tag: ClassVar[str]

    def __init_subclass__(cls, tag: str | None = None, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if tag is not None:
            if _TAGGED.setdefault(tag, cls) is not cls:
                raise TypeError(f"the tag {tag} is taken")
            cls.tag = tag

    def pack(self) -> dict[str, Any]:
        return {"tag": self.tag, **self.model_dump(mode="json")}

    @classmethod
    def tagged(cls, tag: str) -> type[Self] | None:
        """The class of this family that has that tag."""
        return kind if (kind := _TAGGED.get(tag)) and issubclass(kind, cls) else None

    @classmethod
    def unpack(cls, stored: "Mapping[str, Any] | Tagged") -> Self:
        if not isinstance(stored, Tagged):
            if (kind := _TAGGED.get(stored.get("tag", ""))) is None:
                raise ValueError(f"unknown tag {stored.get('tag')!r}")
            stored = kind.model_validate({key: value for key, value in stored.items() if key != "tag"})
        if not isinstance(stored, cls):
            raise ValueError(f"{stored.tag} is not a {cls.__name__}")
        return stored
