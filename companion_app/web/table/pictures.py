"""Frames and photos from the camera page."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import cv2
from aiohttp import web

from companion_app.live.hub import Hub
from companion_app.present.language import _
from companion_app.web.limits import MAX_PICTURE_BYTES, read_body, too_fast
from companion_app.web.table.orders import outcome, read_stamp, running
from vision.arrays import Pixels
from vision.capture.pictures import decode_picture

_FRAME_MEGAPIXELS, _LONGEST_SIDE = 17, 1920
_HELD_SECONDS = 3  # after its last frame, a phone is no longer the camera
_UPLOAD_SECONDS = 20


class Pictures:
    """Takes frames from one phone at a time, and photos from any."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._decoding: set[str] = set()
        self._camera = "", 0.0  # which page, and when it last sent

    @asynccontextmanager
    async def _alone(self, kind: str, request: web.Request) -> AsyncIterator[bytes]:
        """What comes while the last is still being worked on is dropped, never queued."""
        async with asyncio.timeout(_UPLOAD_SECONDS):
            body = await read_body(request, MAX_PICTURE_BYTES)
        if kind in self._decoding:
            raise too_fast()
        self._decoding.add(kind)
        try:
            yield body
        finally:
            self._decoding.remove(kind)

    async def take_frame(self, request: web.Request) -> None:
        sender, (holder, when) = request.query.get("sender", ""), self._camera
        if sender != holder and time.monotonic() - when < _HELD_SECONDS:
            raise web.HTTPConflict(text=_("Another phone is the camera."))
        async with self._alone("frame", request) as body:
            self._hub.inbox.put(await asyncio.to_thread(_frame, body))
            self._camera = sender, time.monotonic()

    async def take_photo(self, request: web.Request) -> None:
        async with self._alone("photo", request) as body:
            live, stamp = running(self._hub), read_stamp(request.query["stamp"]) if "stamp" in request.query else None
            reading = await asyncio.to_thread(lambda: live.reader.read(decode_picture(body)))
            await outcome(live.take_photo(reading, stamp))


def _frame(body: bytes) -> Pixels:
    image = decode_picture(body, _FRAME_MEGAPIXELS)
    scale = _LONGEST_SIDE / max(image.shape)
    size = max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale))
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA) if scale < 1 else image
