"""The app's storage as a dictionary."""

from wasserspiele.play.refusals import Refused


class DictStorage:
    refusal = None
    """Set it to have every write refused."""

    def __init__(self, texts=()):
        self.texts = dict(texts)

    async def get(self, key):
        return self.texts.get(key)

    async def between(self, first, last, limit=None):
        return sorted(each for each in self.texts.items() if first <= each[0] <= last)[:limit]

    async def commit(self, expected, written):
        if self.refusal:
            raise Refused(self.refusal)
        if any(self.texts.get(key) != text for key, text in expected.items()):
            return False
        self.texts = {key: text for key, text in {**self.texts, **written}.items() if text is not None}
        return True
