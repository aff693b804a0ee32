"""Reports an exception in a method that Qt calls, without handing it back to Qt.

On Python 3.11, PySide6 can crash while passing such an exception on through nested calls.
"""

import sys
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

Method = TypeVar("Method", bound=Callable[..., Any])


def guarded(method: Method) -> Method:
    """For a method that may return None."""

    @wraps(method)
    def call(*arguments: Any, **keywords: Any) -> Any:
        try:
            return method(*arguments, **keywords)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            return None

    return cast(Method, call)
