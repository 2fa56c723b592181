"""Routes for operators."""

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from ariel.api.auth import Scraper, Service, keyed_router
from ariel.api.errors import documented
from ariel.services.operations import health

probes = APIRouter(tags=["operations"])
router = keyed_router("operations")


@probes.get("/healthz")
async def healthz() -> dict[str, str]:
    """The process is alive."""
    return {"status": "ok"}


@probes.get("/readyz", responses=documented(503))
def readyz(runtime: Service) -> dict[str, str]:
    """The process can reach its database."""
    health.check_ready(runtime)
    return {"status": "ok"}


@router.get("/metrics", response_class=PlainTextResponse)
def metrics(_: Scraper, runtime: Service) -> PlainTextResponse:
    return PlainTextResponse(health.scrape(runtime), media_type=CONTENT_TYPE_PLAIN_0_0_4)
