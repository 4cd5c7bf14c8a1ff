"""Routes that do nothing, under uvicorn as `pickwise serve` sets it up."""

from fastapi import FastAPI

from pickwise.interfaces.server.running import listen, serve

app = FastAPI()


@app.get("/async")
async def on_the_loop() -> dict[str, str]:
    return {}


@app.get("/def")
def in_a_thread() -> dict[str, str]:
    return {}


if __name__ == "__main__":
    serve(app, listen("127.0.0.1", 0))
