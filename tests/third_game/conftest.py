from tests.browser.conftest import browser  # noqa: F401

# Pig can be imported only from the copies of the package that the tests put it into.
collect_ignore = ["pig"]
