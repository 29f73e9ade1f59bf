"""`Rules`: the keys of a rule file, checked to be playable together."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

from pydantic import model_validator

from mahjong_dice.rules.checks import UnplayableError, find_problems
from mahjong_dice.rules.keys import RuleKeys


class Rules(RuleKeys):
    """How a hand of mahjong opens."""

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if problems := list(find_problems(self)):
            raise UnplayableError(problems)
        return self

    @cached_property
    def _fingerprint(self) -> str:
        """Text, not a hash, so that it holds in another process; the tables in it are sorted."""
        settings = (
            sorted(v.items()) if isinstance(v, dict) else v
            for v in (getattr(self, key) for key in Rules.model_fields)
        )
        return repr(list(settings))

    def __hash__(self) -> int:
        return hash(self._fingerprint)

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """A changed copy, checked anew; pydantic's own would keep stale cached properties."""
        return self.model_validate({**self.model_dump(), **(update or {})})
