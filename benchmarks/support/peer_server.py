"""A FastAPI route that checks a chat request and returns a stored turn, under uvicorn as `pickwise serve` sets it up.

Its argument is a file of turns, one a line. They come in rotation, so that its responses are as large as pickwise's.
"""

import sys
from itertools import cycle
from pathlib import Path

from fastapi import FastAPI

from pickwise import Turn
from pickwise.examples import EXAMPLES
from pickwise.interfaces.server.bodies import ChatRequest
from pickwise.interfaces.server.running import listen, serve
from pickwise.interfaces.server.tuning import tune_process


def app_with(turns: list[Turn]) -> FastAPI:
    app, stored = FastAPI(), cycle(turns)

    @app.post("/v1/chat")
    async def chat(body: ChatRequest) -> Turn:
        return next(stored)

    return app


if __name__ == "__main__":
    tune_process(EXAMPLES["diamonds"])
    lines = Path(sys.argv[1]).read_bytes().splitlines()
    serve(app_with(list(map(Turn.model_validate_json, lines))), listen("127.0.0.1", 0))
