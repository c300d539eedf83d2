"""HTTP with the server: its address and key, streaming, timeouts and backoff."""

import asyncio
import email.utils
import ipaddress
import logging
import os
import random
import re
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

import httpx2
import msgspec

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.inference.engine import EngineError
from sidecar.inference.options import ServerOptions
from sidecar.inference.remote.answers import Chunk, Complaint, ModelList

FIRST_BACKOFF_SECONDS = 0.5
_LONGEST_BACKOFF_SECONDS = 8
_LONGEST_RETRY_AFTER_SECONDS = 60
_BODY_BYTES = 1_000_000
_QUOTED_CHARACTERS = 200
_EXAMPLE = "such as http://127.0.0.1:8080/v1"

Shape = TypeVar("Shape")

logging.getLogger("httpx2").setLevel(logging.WARNING)


class Refused(EngineError):
    """The server will not take this request, however often it is sent."""

    def __init__(self, message: str) -> None:
        super().__init__(message, final=True)


class _Passing(Exception):
    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Client:
    def __init__(self, options: ServerOptions) -> None:
        self._options = options
        url = _address(options.base_url)
        self.address = str(url).rstrip("/")
        self._key = _key(options.key_variable)
        self._http = httpx2.AsyncClient(
            base_url=url,
            headers={"Authorization": f"Bearer {self._key}"} if self._key else {},
            timeout=options.timeout,
            # Most streams are closed early, and llama-server hangs up on a connection that is kept.
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=0),
            follow_redirects=False,
            trust_env=not _is_this_machine(url.host),
        )

    async def models(self) -> list[str]:
        async def listing() -> AsyncGenerator[ModelList]:
            async with self._response("GET", "models") as response:
                yield self._decoded(await _body_of(response), ModelList)

        return [model.id async for listed in self._retried(listing) for model in listed.data]

    def chat(self, body: dict[str, Any]) -> AsyncGenerator[Chunk]:
        """Closing the generator hangs up, which is how a server is told to stop."""
        return self._retried(lambda: self._chunks(body))

    async def _retried(self, ask: Callable[[], AsyncGenerator[Shape]]) -> AsyncGenerator[Shape]:
        """Once any text has arrived nothing is sent again, so no text can repeat."""
        retries = self._options.retries
        for attempt in range(retries + 1):
            answers, has_text = ask(), False
            try:
                async for answer in answers:
                    has_text = has_text or (isinstance(answer, Chunk) and bool(answer.text))
                    yield answer
                return
            except _Passing as failure:
                if has_text:
                    raise EngineError(str(failure)) from None
                if attempt == retries or failure.retry_after > _LONGEST_RETRY_AFTER_SECONDS:
                    tries = f" ({attempt + 1} tries)" if attempt else ""
                    raise EngineError(f"{failure}{tries}", final=True) from None
                backoff = min(FIRST_BACKOFF_SECONDS * 2**attempt, _LONGEST_BACKOFF_SECONDS)
                # The jitter keeps a crowd of requests from coming back together.
                await asyncio.sleep(max(failure.retry_after, backoff) + random.uniform(0, backoff / 4))
            finally:
                await answers.aclose()

    async def _chunks(self, body: dict[str, Any]) -> AsyncGenerator[Chunk]:
        async with self._response("POST", "chat/completions", body | {"stream": True}) as response:
            if "text/event-stream" not in response.headers.get("content-type", ""):
                yield self._checked(self._decoded(await _body_of(response), Chunk))
                return
            finished = False
            async for event in httpx2.EventSource(response):
                if event.data.strip() == "[DONE]":
                    return
                if event.data:
                    chunk = self._checked(self._decoded(event.data.encode(), Chunk))
                    finished = finished or chunk.is_last
                    yield chunk
            if not finished:
                raise _Passing(f"the server at {self.address} broke off its answer")

    @asynccontextmanager
    async def _response(self, method: str, path: str, body: Any = None) -> AsyncIterator[httpx2.Response]:
        try:
            async with self._http.stream(method, path, json=body) as response:
                if not response.is_success:
                    raise self._failure(response, await _body_of(response))
                yield response
        except httpx2.TimeoutException:
            limit = self._options.timeout
            raise _Passing(f"the server at {self.address} was silent for {limit:g} s (`openai.timeout`)") from None
        except httpx2.ConnectError as error:
            raise _Passing(f"cannot reach the server at {self.address}: {self._quoted(error)}") from None
        except httpx2.RequestError as error:
            raise _Passing(f"the connection to {self.address} failed: {self._quoted(error)}") from None

    def _failure(self, response: httpx2.Response, body: bytes) -> Exception:
        status, variable = response.status_code, self._options.key_variable
        answered = f"the server at {self.address} answered {status}"
        if status in (401, 403):
            # Its own words are left out, since some servers quote a part of the key.
            cause = f"it refused the key in {variable}" if self._key else f"it wants a key, and {variable} is not set"
            return Refused(f"{answered}: {cause}")
        if 300 <= status < 400:
            elsewhere = self._quoted(response.headers.get("location", "").partition("?")[0])
            return Refused(f"{answered}, a redirect to {elsewhere}, which is not followed. Check `openai.base_url`")
        said = body.decode(errors="replace")
        with suppress(msgspec.DecodeError):
            said = msgspec.json.decode(body, type=Complaint).text or said
        message = f"{answered}: {self._quoted(said) or 'no reason given'}"
        if status == 429 or status >= 500:
            return _Passing(message, _seconds_until(response.headers.get("retry-after", "")))
        return Refused(message + (". Check `model` and `openai.base_url`" if status == 404 else ""))

    def _decoded(self, body: bytes, shape: type[Shape]) -> Shape:
        try:
            return msgspec.json.decode(body, type=shape)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            cause = self._quoted(error)
            raise Refused(f"{self.address} does not answer as an OpenAI-compatible server does ({cause})") from None

    def _checked(self, chunk: Chunk) -> Chunk:
        if not chunk.error:
            return chunk
        message = f"the server at {self.address} failed: {self._quoted(Complaint(chunk.error).text)}"
        code = chunk.error.get("code") if isinstance(chunk.error, dict) else None
        raise Refused(message) if code in range(400, 500) and code != 429 else _Passing(message)

    def _quoted(self, words: object) -> str:
        text = str(words).replace(self._key, "[key]") if self._key else str(words)
        return " ".join(text.split())[:_QUOTED_CHARACTERS].rstrip(".")


def _address(written: str) -> httpx2.URL:
    """No error quotes the address, in case a password was written into it."""
    if not written.strip():
        raise _misconfigured(f"The `openai` engine has no server. Set `openai.base_url` in game.yaml, {_EXAMPLE}.")
    try:
        url = httpx2.URL(written.strip())
    except httpx2.InvalidURL:
        url = httpx2.URL()
    if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
        raise _misconfigured(f"`openai.base_url` must be a whole address, {_EXAMPLE}.")
    if url.userinfo or url.query:
        raise _misconfigured("`openai.base_url` must hold no password and no query. A key goes in the environment.")
    return url.copy_with(path=url.path.rstrip("/").removesuffix("/chat/completions") or "/v1")


def _key(variable: str) -> str:
    key = os.environ.get(variable, "").strip()
    if not re.fullmatch(r"[!-~]*", key):
        raise _misconfigured(f"{variable} holds a space or a character that no key has.")
    return key


def _misconfigured(message: str) -> TownsfolkError:
    return TownsfolkError(ErrorCode.MODEL_FAILED, message)


def _is_this_machine(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return f".{host.rstrip('.')}".endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def _seconds_until(retry_after: str) -> float:
    """The header is a number of seconds or a date."""
    if re.fullmatch(r"\d+(\.\d+)?", retry_after):
        return float(retry_after)
    date = email.utils.parsedate_tz(retry_after)
    return email.utils.mktime_tz(date) - time.time() if date else 0


async def _body_of(response: httpx2.Response) -> bytes:
    body = bytearray()
    async for part in response.aiter_bytes():
        body += part
        if len(body) > _BODY_BYTES:
            break
    return bytes(body)
