"""Sound and speech, in a browser made as strict as iOS: each must first start during a tap."""

import pytest
from web.harness import settled, until

LIKE_IOS = """
const inTap = () => ["click", "change", "keydown"].includes(window.event?.type);
window.spoken = [];
let maySpeak = false;
speechSynthesis.speak = ({ text }) => {
    maySpeak ||= inTap();
    if (maySpeak && text) spoken.push(text);
};

window.loudest = 0;
window.AudioContext = class extends AudioContext {
    constructor() {
        super();
        const ear = new AnalyserNode(this, { fftSize: 32768 });
        Object.defineProperty(this, "destination", { value: ear });
        const wave = new Float32Array(ear.fftSize);
        setInterval(() => {
            ear.getFloatTimeDomainData(wave);
            if (this.woken) loudest = wave.reduce((most, each) => Math.max(most, each), loudest);
        }, 50);
        window.audio = this;
    }
    resume() {
        this.woken ||= inTap();
        return super.resume();
    }
};
"""


@pytest.fixture
def table(page, site):
    page.add_init_script(LIKE_IOS)
    page.goto(site.begin("cricket", "3", {"overs": 5}))
    settled(page)
    return page


def switch(page, label):
    page.get_by_role("button", name="Menu").click()
    page.get_by_label(label).click()
    page.keyboard.press("Escape")


def enter(page, face):
    page.locator("#pad").get_by_label(face).click()
    settled(page)


def a_four_is_heard(table):
    assert table.evaluate("loudest") == 0
    enter(table, "4")
    assert until(table, "() => loudest > 0.01 && loudest") < 1


def test_the_table_is_silent_until_asked_and_then_remembers(table):
    enter(table, "6")
    assert table.evaluate("[spoken, 'audio' in window]") == [[], False]
    switch(table, "Sound")
    a_four_is_heard(table)
    table.reload()
    a_four_is_heard(table)


def test_the_score_is_read_aloud_even_after_a_reload_until_that_is_switched_off(table):
    switch(table, "Read the score aloud")
    enter(table, "4")
    assert table.evaluate("spoken") == ["Reds 7 for 0, Blues yet to bat"]
    table.reload()
    enter(table, "5")
    enter(table, "1")
    switch(table, "Read the score aloud")
    enter(table, "2")
    assert table.evaluate("spoken") == [
        "Reds 7 for 1, Blues yet to bat",
        "Reds 8 for 1, Blues yet to bat",
    ]
