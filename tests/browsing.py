import pytest
from playwright.sync_api import expect

# Negative if the focus is past the element, and zero if it is on it.
WAY_TO = """element => {
    const host = element.getRootNode().host ?? element;
    if (host === document.activeElement) return 0;
    return host.compareDocumentPosition(document.activeElement) & 4 ? -1 : 1;
}"""


def press(control, *keys):
    element = control.element_handle()
    for _ in range(80):
        if not (way := element.evaluate(WAY_TO)):
            break
        control.page.keyboard.press("Tab" if way > 0 else "Shift+Tab")
    else:
        pytest.fail(f"Tab does not reach {control}")
    for key in keys:
        control.page.keyboard.press(key)


def once_there(locator):
    """`expect`, for what a reply brings.

    Each time that `expect` finds nothing it describes the whole page, and a lesson is long.
    """
    locator.wait_for()
    return expect(locator)
