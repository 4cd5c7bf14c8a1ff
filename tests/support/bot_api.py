"""A stand-in for Telegram's Bot API on the loopback address, with one private chat and Telegram's limits."""

import json
import queue
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qsl

from telegram.constants import InlineKeyboardButtonLimit, InlineKeyboardMarkupLimit, MessageLimit

from support.serving import eventually

TOKEN = "123456:for-the-stand-in"
_SHOPPER = {"id": 7, "is_bot": False, "first_name": "Ann"}
_CHAT = {"id": 7, "type": "private"}


class BadRequest(Exception):
    pass


class BotApi:
    def __init__(self):
        self.url = ""
        self.messages, self.refusals, self.unanswered = [], [], set()
        self._updates, self._ids, self._replies = queue.Queue(), count(1), 0

    # The shopper's side. Each call waits for the bot's reply, and returns its latest message.

    def type(self, text):
        return self._deliver(message={"message_id": next(self._ids), "date": 1, "chat": _CHAT, "text": text})

    def press(self, message, label):
        data = next(data for text, data in buttons_of(message).items() if label in text)
        self.unanswered.add(query := str(next(self._ids)))
        press = {"id": query, "from": _SHOPPER, "chat_instance": "1", "message": message, "data": data}
        return self._deliver(callback_query=press)

    def _deliver(self, **update):
        before = self._replies
        self._updates.put({"update_id": next(self._ids), **update})
        eventually(lambda: self._replies > before, 30)
        return dict(self.messages[-1])

    # The bot's side.

    def call(self, method, given):
        match method:
            case "getMe":
                return {"id": 123456, "is_bot": True, "first_name": "Advisor", "username": "advisor_bot"}
            case "deleteWebhook":
                return True
            case "getUpdates":
                with suppress(queue.Empty):
                    return [self._updates.get(timeout=0.05)]
                return []
            case "answerCallbackQuery" if given["callback_query_id"] in self.unanswered:
                self.unanswered.remove(given["callback_query_id"])
                return True
            case "sendMessage":
                return self._send(given)
            case "editMessageReplyMarkup":
                return self._edit(given)
        raise BadRequest(f"{method} is unknown, or its query is")

    def _send(self, given):
        if not 0 < len(given["text"].strip()) <= MessageLimit.MAX_TEXT_LENGTH:
            raise BadRequest("message is empty or too long")
        message = {"message_id": next(self._ids), "date": 1, "chat": _CHAT, "text": given["text"]}
        self.messages.append(message | _keyboard(given) | {"parse_mode": given.get("parse_mode")})
        self._replies += len(given["text"]) < 2000 or "reply_markup" in given  # otherwise more is to come
        return message

    def _edit(self, given):
        [message] = (each for each in self.messages if each["message_id"] == int(given["message_id"]))
        before = dict(message)
        message.update(_keyboard(given))
        self._replies += 1
        if message == before:
            raise BadRequest("message is not modified")
        return message


def buttons_of(message):
    rows = message.get("reply_markup", {}).get("inline_keyboard", [])
    return {button["text"]: button["callback_data"] for row in rows for button in row}


def _keyboard(given):
    markup = json.loads(given.get("reply_markup", "{}"))
    buttons = [button for row in markup.get("inline_keyboard", []) for button in row]
    if len(buttons) > InlineKeyboardMarkupLimit.TOTAL_BUTTON_NUMBER:
        raise BadRequest("reply markup is too long")
    for button in buttons:
        size = len(button["callback_data"].encode())
        if not (button["text"] and 0 < size <= InlineKeyboardButtonLimit.MAX_CALLBACK_DATA):
            raise BadRequest("BUTTON_DATA_INVALID")
    return {"reply_markup": markup} if buttons else {}


@contextmanager
def bot_api():
    api = BotApi()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            given = dict(parse_qsl(self.rfile.read(int(self.headers.get("content-length", 0))).decode()))
            try:
                status, body = 200, {"ok": True, "result": api.call(self.path.removeprefix(f"/bot{TOKEN}/"), given)}
            except BadRequest as refusal:
                api.refusals.append(str(refusal))
                status, body = 400, {"ok": False, "error_code": 400, "description": f"Bad Request: {refusal}"}
            with suppress(ConnectionError):  # a bot that stops leaves its poll
                self.send_response(status)
                self.end_headers()
                self.wfile.write(json.dumps(body).encode())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        api.url = f"http://127.0.0.1:{server.server_port}/bot"
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield api
        finally:
            server.shutdown()
