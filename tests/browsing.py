from playwright.sync_api import expect


def once_there(locator):
    """`expect`, for what a reply brings.

    Each time that `expect` finds nothing it describes the whole page, and a lesson is long.
    """
    locator.wait_for()
    return expect(locator)
