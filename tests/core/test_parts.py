"""A sport names its classes in text, which the type checker can't follow."""

from dataclasses import fields
from importlib import import_module

import pytest

from dicesports.registry import SPORTS, Part, imported
from dicesports.rulefile.rulebook import Rulebook
from dicesports.sports import Sport
from dicesports.wording.guide import Guide
from dicesports.wording.lesson import Lesson


@pytest.mark.parametrize("sport", SPORTS)
def test_each_name_is_a_class_of_its_kind_in_the_sports_own_folder(sport):
    package, rulebook = SPORTS[sport], Rulebook.class_for(sport)
    for field in fields(Sport):
        own = imported(getattr(import_module(package).SPORT, field.name))
        assert issubclass(own, Part) and own.part == field.name
        assert own.__module__.startswith(package)
    lesson, card_engine = imported(Guide.class_for(sport).lesson), imported(rulebook.card_engine)
    assert issubclass(lesson, Lesson) and lesson.__module__.startswith(package)
    assert issubclass(card_engine, rulebook.engine) and card_engine.has_cards
