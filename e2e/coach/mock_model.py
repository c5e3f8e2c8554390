"""A chat API on loopback that answers as a test tells it to."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def completion(content):
    return json.dumps({"choices": [{"message": {"role": "assistant", "content": content}}]})


def speaking(hint):
    return completion(json.dumps({"decision": "speak", "hint": hint}))


class MockModel:
    def __init__(self):
        self.requests = []  # each one's Authorization header and body
        self.status, self.body = 200, speaking("Count again.")
        self.allows_origin = True
        self.may_answer = threading.Event()
        self.may_answer.set()
        self._server = _Server(("127.0.0.1", 0), _handler(self))
        self.address = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self):
        self.may_answer.set()
        self._server.shutdown()
        self._server.server_close()


class _Server(ThreadingHTTPServer):
    def handle_error(self, request, client_address):
        pass  # the page hangs up on a slow reply


def _handler(model):
    class Handler(BaseHTTPRequestHandler):
        def do_OPTIONS(self):
            self._answer(204, "")

        def do_GET(self):
            self._answer(405, "")

        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"])).decode()
            model.requests.append((self.headers["Authorization"], body))
            status, reply = model.status, model.body
            model.may_answer.wait()
            self._answer(status if self.path == "/v1/chat/completions" else 404, reply)

        def _answer(self, status, text):
            self.send_response(status)
            if model.allows_origin:
                self.send_header("Access-Control-Allow-Origin", "*")
                self.send_header("Access-Control-Allow-Headers", "authorization, content-type")
                self.send_header("Access-Control-Max-Age", "0")
            self.send_header("Content-Length", str(len(text.encode())))
            self.end_headers()
            self.wfile.write(text.encode())

        def log_message(self, format, *args):
            pass

    return Handler
