"""The pages, and the private routes and socket under `/ui` that serve them."""

from fastapi import APIRouter

from wasserspiele.web.ui import frame, newgame, rules, start
from wasserspiele.web.ui.mishaps import error_page as error_page

router = APIRouter()
router.include_router(frame.router)
router.include_router(start.router)
router.include_router(newgame.router)
router.include_router(rules.router)
