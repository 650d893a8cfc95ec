"""A real browser, in which a script's error, a broken policy or a foreign request fails a test."""

import shutil
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

MARKUP = '</script><script>window.ran = true</script><img src=x onerror="window.ran = true"> $x'
NARROW, WIDE = {"width": 390, "height": 800}, {"width": 1280, "height": 800}

_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_PATIENCE = 40_000
# Only an estimate, which saves asking after each key. It is 0 just where the target has the focus.
_STOPS_AWAY = """target => {
    const now = document.activeElement, stops = "a, button, input, select, textarea, [tabindex]";
    const isStop = (one) => one.tabIndex >= 0 && one.type !== "radio" && one.checkVisibility();
    const all = [...document.querySelectorAll(`${stops}, summary, body`)]
        .filter((one) => one === now || one === target || isStop(one));
    return all.indexOf(target) - all.indexOf(now);
}"""


@contextmanager
def launched():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("there is no chromium on PATH")
    expect.set_options(timeout=_PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_OFFLINE)


@contextmanager
def watched(browser, home):
    """A browser profile whose pages may only ask for addresses that begin with ``home``."""
    faults = []

    def heard(message):
        # A refusal of the app's is logged as a failure to load, and the page explains it.
        if "responded with a status of 4" not in message.text:
            faults.append(message.text)

    with browser.new_context(viewport=WIDE) as context:
        context.set_default_timeout(_PATIENCE)
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("console", heard)
        context.on("request", lambda sent: sent.url.startswith(home) or faults.append(sent.url))
        yield context
    assert not faults


def check_screen(page):
    """It fits a phone's width, and axe finds no serious fault."""
    page.set_viewport_size(NARROW)
    assert page.evaluate("document.documentElement.scrollWidth") <= NARROW["width"]
    page.set_viewport_size(WIDE)
    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    assert not [
        (fault["id"], fault["nodes"][0]["html"], fault["nodes"][0]["failureSummary"])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]


def tab_to(page, target):
    """Press Tab, or Shift+Tab, until the focus is on ``target``."""
    for _ in range(20):
        if not (steps := target.evaluate(_STOPS_AWAY)):
            return
        for _ in range(abs(steps)):
            page.keyboard.press("Tab" if steps > 0 else "Shift+Tab")
    pytest.fail(f"the Tab key never reaches {target}")


def press(page, role, name):
    tab_to(page, page.get_by_role(role, name=name).first)
    page.keyboard.press("Enter")


def column(page, number):
    return page.locator(f"#documents tr:not(.excerpt) td:nth-child({number})").all_text_contents()


def box_of(page, selector):
    """Found and measured in one step, since the page may draw the element anew at any time."""
    page.locator(selector).wait_for()
    script = "selector => document.querySelector(selector).getBoundingClientRect().toJSON()"
    return page.evaluate(script, selector)
