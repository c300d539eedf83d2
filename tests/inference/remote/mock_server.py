"""An OpenAI-compatible server on loopback that answers, and fails, as a test tells it to."""

import asyncio
import contextlib
import json
from dataclasses import dataclass, field


@dataclass
class Answer:
    pieces: tuple = ()  # texts or whole chunks. An asyncio.Event among them is waited for
    status: int = 200
    headers: dict = field(default_factory=dict)
    body: str = ""
    ends: bool = True


def says(*pieces, **more):
    return Answer(pieces, **more)


class MockServer:
    """Trials at loading are answered by its abilities, and all else from `answers`, of which the last repeats."""

    def __init__(self, continues=True, strict=False, thinks_without="", models=("town",)):
        self.continues, self.strict, self.thinks_without, self.models = continues, strict, thinks_without, models
        self.answers, self.trial_answer = [says(" Good", " day.")], None
        self.requests, self.headers, self.open = [], [], 0

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.address = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()

    async def _serve(self, reader, writer):
        self.open += 1
        with contextlib.closing(writer), contextlib.suppress(ConnectionError, asyncio.IncompleteReadError):
            try:
                start, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
                headers = dict(line.lower().split(": ", 1) for line in lines)
                self.headers.append(headers)
                body = json.loads(await reader.readexactly(int(headers.get("content-length", 0))) or "{}")
                sending = asyncio.create_task(self._send(self._answer(start.split()[1], body), writer))
                await reader.read()
                sending.cancel()
            finally:
                self.open -= 1

    def _answer(self, path, body):
        if path == "/v1/models":
            return Answer(body=json.dumps({"data": [{"id": name} for name in self.models]}))
        assert path == "/v1/chat/completions"
        if self.strict and {"continue_final_message", "logprobs"} & set(body):
            return Answer(status=400, body='{"error": {"message": "Unrecognized request argument"}}')
        if "stream_options" not in body:
            self.requests.append(body)
            return self.answers.pop(0) if len(self.answers) > 1 else self.answers[0]
        opened = body["messages"][-1]["role"] == "assistant"
        thinks = self.thinks_without and self.thinks_without not in body
        first = {"delta": {"reasoning": "Hm"}} if thinks else with_odds("Hi", Hi=0)["choices"][0]
        usage = {"prompt_tokens": 20 + opened * (1 if self.continues else 6)}
        return self.trial_answer or says({"choices": [first]}, {"choices": [], "usage": usage})

    async def _send(self, answer, writer):
        headers = {"Content-Type": "text/event-stream" if answer.pieces else "application/json", **answer.headers}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        writer.write(f"HTTP/1.1 {answer.status} X\r\nConnection: close\r\n{lines}\r\n{answer.body}".encode())
        for piece in answer.pieces:
            if isinstance(piece, asyncio.Event):
                await piece.wait()
            else:
                chunk = {"choices": [{"delta": {"content": piece}}]} if isinstance(piece, str) else piece
                writer.write(f": alive\n\ndata: {json.dumps(chunk, ensure_ascii=False)}\n\n".encode())
        writer.write(b"data: [DONE]\n\n" if answer.pieces and answer.ends else b"")
        writer.write_eof()


def with_odds(text, **logprobs):
    likeliest = [{"token": f" {token}", "logprob": logprob} for token, logprob in logprobs.items()]
    odds = {"content": [{"token": text, "top_logprobs": likeliest}]}
    return {"choices": [{"delta": {"content": text}, "logprobs": odds}]}
