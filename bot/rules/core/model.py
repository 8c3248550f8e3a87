"""The base of all state, and of everything that is stored under a tag."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """A frozen value. Stored models only ever gain fields with defaults, so that old battles open."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. The values are trusted, not validated."""
        if not changes.keys() <= self.__dict__.keys():
            raise AttributeError(f"{type(self).__name__} has no field {sorted(changes.keys() - self.__dict__.keys())}")
        copied = self.__copy__()  # as model_copy does, less its bookkeeping of which fields were set
        copied.__dict__.update(changes)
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
