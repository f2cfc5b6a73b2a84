"""A stand-in for the browser's `speechSynthesis`, since a test's browser has no voices. All else is the real page."""

import json

ANNA = {"name": "Anna", "lang": "de-DE", "localService": True}
DANIEL = {"name": "Daniel", "lang": "en-GB", "localService": True}
REMOTE = [{"name": f"Remote {lang}", "lang": lang, "localService": False, "default": True} for lang in ("de", "en")]

_SCRIPT = """(({ voices, ends, needsTap }) => {
    const said = () => JSON.parse(sessionStorage.voices ?? "[]");
    const note = (entry) => (sessionStorage.voices = JSON.stringify([...said(), entry]));
    let current = null;
    const synthesis = Object.assign(new EventTarget(), {
        getVoices: () => voices.map((voice) => ({ default: false, voiceURI: voice.name, ...voice })),
        setVoices(all) {
            voices = all;
            synthesis.dispatchEvent(new Event("voiceschanged"));
        },
        speak(utterance) {
            needsTap &&= ![window, ...Array.from(window)].some((each) => each.event?.type === "click");
            if (needsTap || !utterance.text) return;
            note({ text: utterance.text, voice: utterance.voice?.name, overlaps: Boolean(current) });
            current = utterance;
            queueMicrotask(() => {
                utterance.onstart?.();
                if (ends) synthesis.finish();
            });
        },
        finish() {
            const ended = current;
            current = null;
            ended?.onend?.();
        },
        cancel() {
            const cancelled = current;
            current = null;
            queueMicrotask(() => cancelled?.onerror?.({ error: "interrupted" }));
        },
        said,
        saying: () => current?.text ?? null,
    });
    Object.defineProperty(window, "speechSynthesis", { value: synthesis, configurable: true });
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
})"""


class Voices:
    """Gives a page's device these voices.

    Without `ends`, a text lasts until `finish()`. With `needs_tap`, a window is silent until it has spoken in answer
    to a tap, as on iOS.
    """

    def __init__(self, page, voices=(*REMOTE, ANNA, DANIEL), *, on=True, ends=True, needs_tap=False):
        self._page = getattr(page, "shell", page)
        page.add_init_script(f"{_SCRIPT}({json.dumps({'voices': voices, 'ends': ends, 'needsTap': needs_tap})})")
        if on:
            page.add_init_script("try { localStorage.speech ??= 'true' } catch {}")

    @property
    def said(self):
        """All that has begun to be said in this tab."""
        return self._page.evaluate("speechSynthesis.said()")

    @property
    def texts(self):
        return [each["text"] for each in self.said]

    @property
    def saying(self):
        return self._page.evaluate("speechSynthesis.saying()")

    def hear(self, start):
        """Wait until the latest text starts like this."""
        script = "(start) => speechSynthesis.said().at(-1)?.text.startsWith(start)"
        self._page.wait_for_function(script, arg=start, polling=100)

    def finish(self):
        self._page.evaluate("speechSynthesis.finish()")

    def change_to(self, *voices):
        self._page.evaluate("(voices) => speechSynthesis.setVoices(voices)", voices)
