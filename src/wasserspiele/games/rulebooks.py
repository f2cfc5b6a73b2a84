"""The pieces that a game writes its rulebook with. Each sentence that states a rule says where the rule comes from."""

from wasserspiele.contracts.teaching import Paragraph, Sentence


def stated(text: str) -> Sentence:
    """A rule that the game's main source states."""
    return Sentence(text, "source")


def second_source(text: str) -> Sentence:
    """A rule that only a second source states."""
    return Sentence(text, "second")


def decided(text: str) -> Sentence:
    """A rule that we decided, because no source settles it."""
    return Sentence(text, "ours")


def paragraph(lead: str, *sentences: Sentence | str) -> Paragraph:
    """Sentences after a few words in bold. Plain strings are sentences that state no rule."""
    return Paragraph(tuple(Sentence(each) if isinstance(each, str) else each for each in sentences), lead)
