"""What someone sees whose link leads nowhere, or to a refusal."""

from fastapi import Request
from starlette.responses import Response

from wasserspiele.pages.render import page


async def error_page(request: Request, status: int, message: str) -> Response:
    return page(request, "error.html", status, code=status, message=message)
