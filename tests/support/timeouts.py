"""A pytest plugin that makes pytest-timeout work for asynchronous tests."""

import asyncio
import inspect
from functools import wraps

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_timeout_set_timer(item, settings):
    """Cancel an asynchronous test shortly before its timeout.

    The timeout's signal would only stop the event loop. The test's fixtures would then wait for the test for ever.
    """
    test = getattr(item, "obj", None)
    if inspect.iscoroutinefunction(test):

        @wraps(test)
        async def cancelled_in_time(*args, **kwargs):
            async with asyncio.timeout(0.9 * settings.timeout):
                await test(*args, **kwargs)

        item.obj = cancelled_in_time
