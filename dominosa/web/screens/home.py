"""`/`: a puzzle to play at once, and the way to each screen."""

from fastapi import APIRouter, Request, Response

from dominosa.web.pages import page

router = APIRouter()


@router.get("/")
async def home(request: Request) -> Response:
    return page(request, "home")
