"""tests/program/browser.py WINDUP [FOLDER]: plays a report's replay in Chromium. FOLDER keeps the pages and screenshots."""

import json
import os
import pathlib
import shutil
import subprocess
import sys
import tempfile

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.ui import WebDriverWait

PROGRAM = sys.argv[1]
ROOT = pathlib.Path(__file__).resolve().parents[2]
SLY = '</script><img src=x onerror="document.title=1"><!--<script>'

SKIRMISH = {
    "about": SLY,
    "content": {
        "format": 1,
        "statuses": [{"id": 1, "key": "ward", "absorb": {"amount": 5}},
                     {"id": 2, "key": "fury", "modifiers": [{"attribute": "damage_dealt", "percent": 50}]}],
        "skills": [
            {"id": 1, "key": "bolt", "name": SLY, "level": 1, "cast_ms": 1000, "reach": 20, "target": "chosen",
             "hits": [{"at_ms": 1000, "effects": [
                 {"do": "launch", "speed": 5, "range": 20, "effects": [{"do": "damage", "amount": 20}]}]}]},
            {"id": 2, "key": "nova", "level": 1, "target": "self", "hits": [{"area": {"shape": "circle", "radius": 2},
                                                                         "effects": [{"do": "damage", "amount": 1}]}]},
            {"id": 3, "key": "mire", "level": 1, "target": "self", "hits": [{"effects": [
                {"do": "zone", "area": {"shape": "circle", "radius": 2}, "at_ms": 1000,
                 "effects": [{"do": "damage", "amount": 1}]}]}]},
        ],
    },
    "actors": [{"name": SLY}, {"name": "imp", "team": 2, "at": [10, 0]}],
    "script": [
        {"actor": "imp", "effect": {"do": "apply", "status": "ward"}},
        {"actor": SLY, "effect": {"do": "apply", "status": "fury"}},
        {"actor": SLY, "press": "bolt", "target": "imp"},
        {"at_ms": 5000, "actor": SLY, "press": "nova"},
        {"at_ms": 6000, "actor": SLY, "press": "mire"},
        {"at_ms": 8000, "actor": "imp", "effect": {"do": "heal", "amount": 40}},
        {"at_ms": 9000, "actor": "imp", "move": [-1, 0]},
        {"at_ms": 10000, "actor": "imp", "move": [0, 0]},
        {"at_ms": 11000, "actor": SLY, "press": "nova"},
    ],
    "until_ms": 12000,
}


def long_fight():
    """Forty of the demo's classes, for ten minutes."""
    lists = {
        "pyromancer": [{"skill": "sunfall", "if": "source.has(blaze)"}, {"skill": "flare"}, {"skill": "ember_bolt"},
                       {"skill": "sword"}],
        "greatsword": [{"skill": "rend", "if": "distance < 2.5"}, {"skill": "cleave", "if": "distance < 2.5"},
                       {"skill": "sword"}],
        "summoner": [{"skill": "mending_totem"}, {"skill": "raise_servant"}, {"skill": "shadow_step"}, {"skill": "hex"}],
        "meadows": [{"skill": "second_wind"}, {"skill": "kick"}, {"skill": "whirlwind"}, {"skill": "sword"}],
    }
    actors = [{"name": f"{kit} {i}", "class": kit, "level": 5, "health": 500000, "team": 1 + i % 2,
               "at": [i % 2 * 30, i * 3 + place], "priority": priority}
              for place, (kit, priority) in enumerate(lists.items()) for i in range(10)]
    return {"content": str(ROOT / "examples/demo/content"), "actors": actors, "until_ms": 600000}


def open_report(name, scenario):
    (folder / f"{name}.json").write_text(json.dumps(scenario))
    page = folder / f"{name}.html"
    subprocess.run([PROGRAM, "run", folder / f"{name}.json", "--report", page, "--replay"], check=True,
                   stdout=subprocess.DEVNULL)
    browser.get(page.as_uri())
    # The driver can return before a large page's script has run.
    WebDriverWait(browser, 60).until(lambda _: browser.execute_script(
        "return document.title == arguments[0] && document.readyState == 'complete'", f"{name}.json"))
    return page


def seek(ms):
    browser.execute_script("const slider = document.getElementById('time'); slider.value = arguments[0];"
                           "slider.dispatchEvent(new Event('input'))", ms)


def text_of(element):
    return browser.find_element("id", element).text


def spot(metres):
    """Where that point of the x axis is on the skirmish's field, from its middle."""
    return round((metres - 5) * 40)


def is_painted(metres, above=0):
    return browser.execute_script("return document.getElementById('field').getContext('2d')"
                                  ".getImageData(380 + arguments[0], 270 - arguments[1], 1, 1).data[3] > 0",
                                  spot(metres), above)


def check_skirmish():
    open_report("skirmish", SKIRMISH)
    assert browser.title == "skirmish.json" and not browser.find_elements("tag name", "img")
    assert is_painted(0) and is_painted(10) and not is_painted(5)
    seek(500)
    assert is_painted(0, -25), "the cast bar"
    seek(2000)
    assert is_painted(5) and not is_painted(4) and not is_painted(0, -25), "the projectile"
    for ms, is_there in [(4900, False), (5100, True), (5900, False), (6500, True), (7500, False)]:
        seek(ms)
        assert is_painted(1.5) == is_there, f"the area or the zone, at {ms}"
    seek(8900)
    assert is_painted(10)
    seek(9500)
    assert is_painted(7.5) and not is_painted(10), "the walk"

    seek(3100)
    field = browser.find_element("id", "field")
    webdriver.ActionChains(browser).move_to_element_with_offset(field, spot(10) - 26, -35).click().perform()
    assert text_of("breakdown").splitlines() == [
        f"3.00 s: {SLY} hits imp for 25 ({SLY})", "base 20", "× source's bonus 1.5", "total 30", "absorbed 5",
        "health lost 25"], text_of("breakdown")
    browser.save_screenshot(str(folder / "skirmish.png"))
    seek(8500)
    browser.find_element("css selector", "#blows button").click()
    assert text_of("breakdown").endswith("total 40\nhealth gained 25\noverhealing 15"), text_of("breakdown")

    seek(11700)
    browser.find_element("id", "play").click()
    WebDriverWait(browser, 30).until(lambda _: text_of("clock") == "12.00 s" and text_of("play") == "Play")


def check_long_fight():
    page = open_report("long", long_fight())
    seek(599000)
    assert text_of("clock") == "599.00 s", text_of("clock")
    assert text_of("blows").startswith("59"), text_of("blows")
    browser.save_screenshot(str(folder / "long.png"))
    # What keeps it quick.
    elements = browser.execute_script("return document.querySelectorAll('*').length")
    assert elements < 5000 and page.stat().st_size < 8e6, (elements, page.stat().st_size)
    loaded, frame = browser.execute_script("""
        const slider = document.getElementById('time'), start = performance.now();
        for (let i = 0; i < 200; i++) {
          slider.value = i * 3000;
          slider.dispatchEvent(new Event('input'));
          document.getElementById('field').getContext('2d').getImageData(0, 0, 1, 1);
        }
        return [performance.getEntriesByType('navigation')[0].duration, (performance.now() - start) / 200]""")
    print(f"{page.stat().st_size / 1e6:.1f} MB, {elements} elements, loaded in {loaded:.0f} ms, {frame:.1f} ms a frame")


options = webdriver.ChromeOptions()
options.binary_location = shutil.which("chromium")
for flag in ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
             "disable-component-update", "disable-sync", "window-size=1300,1000"]:
    options.add_argument(f"--{flag}")
if os.geteuid() == 0:
    options.add_argument("--no-sandbox")
options.set_capability("goog:loggingPrefs", {"browser": "ALL"})

with tempfile.TemporaryDirectory() as scratch:
    folder = pathlib.Path(sys.argv[2] if len(sys.argv) > 2 else scratch).resolve()
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as browser:
        for check in (check_skirmish, check_long_fight):
            check()
            assert not [entry for entry in browser.get_log("browser") if entry["level"] == "SEVERE"]
            assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0
