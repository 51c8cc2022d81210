from typing import ClassVar

from dicesports.rulefile.vocabulary import Vocabulary
from skittles.sport import Throw

THROWS = Throw("miss"), Throw("one", 1), Throw("two", 2), Throw("five", 5), Throw("foul", foul=True)


class SkittlesVocabulary(Vocabulary):
    plays: ClassVar = {each.name: each for each in THROWS}
