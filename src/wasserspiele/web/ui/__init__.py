"""The pages, and the private routes and socket under `/ui` that serve them."""

from fastapi import APIRouter

from wasserspiele.web.ui import frame

router = APIRouter()
router.include_router(frame.router)
