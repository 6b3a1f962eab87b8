"""A pupil's program draws and plays in the page."""

from PIL import Image

from retrolife.dos.colours import RGB
from tests.web.browser import Tab, build, profile

PROGRAM = """from retrolife.crt import *
from retrolife.dos import calls, surface
page = surface.Surface(640, 350)
calls.current()("show_surface", page)
page.pixels[:] = bytes(n % 641 % 16 for n in range(640 * 350))
page.palette[3] = (1, 2, 250)
sound(440)
read_key()
"""
# Listens to all that goes to the loudspeakers.
EAR = """{
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (next) {
        if (next === this.context.destination) {
            connect.call(this, (window.ear = new AnalyserNode(this.context, { smoothingTimeConstant: 0 })));
        }
        return connect.call(this, next);
    };
    window.heard = () => {
        const levels = new Float32Array(ear.frequencyBinCount);
        ear.getFloatFrequencyData(levels);
        const peak = Math.max(...levels);
        return peak < -100 ? 0 : (levels.indexOf(peak) * ear.context.sampleRate) / ear.fftSize;
    };
}"""
HEARS = "window.ear && Math.abs(heard() - given) < 15"


def test_the_picture_is_exact_and_the_tone_is_heard_until_muted_or_stopped(playwright, tmp_path):
    picture = Image.frombytes("P", (640, 350), bytes(n % 641 % 16 for n in range(640 * 350)))
    picture.putpalette([level for colour in (*RGB[:3], (1, 2, 250), *RGB[4:]) for level in colour])
    page = build(tmp_path / "page.html", "workshop", "mine.py", files={"mine.py": PROGRAM.encode()})
    with profile(playwright) as context:
        context.add_init_script(EAR)
        tab = Tab(context, page)
        tab.say_name("")
        tab.sees("sound(440)")
        tab.press("Ctrl+F9")
        tab.until(HEARS, 440)
        assert tab.comes_to_show(picture)
        box = tab.page.locator("#display").bounding_box()
        assert round(box["width"] / box["height"], 2) == 1.33
        for hertz in (0, 440):
            tab.click("#mute-button")
            tab.until(HEARS, hertz)
        tab.press("Ctrl+c")
        tab.until(HEARS, 0)
        tab.click("#mute-button")
        assert Tab(context, page, waits=False).page.get_attribute("#mute-button", "aria-pressed") == "true"
        assert not tab.errors
