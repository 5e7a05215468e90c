"""A page's connection, in the hands of a test."""

import json
from functools import partial


class Wire:
    """Stands between a page and its socket, and can cut it or lose what passes."""

    def __init__(self, page):
        self.is_cut = self.loses_replies = False
        self.sent = []
        #: While it is a list, requests for a premove's menu wait in it.
        self.wants = None
        page.route_web_socket("**/live*", self._connect)
        page.route("**/state", lambda route: route.abort())

    def _connect(self, socket):
        self._socket = socket
        if self.is_cut:
            socket.close()
            return
        server = socket.connect_to_server()
        server.on_message(lambda message: self.loses_replies or socket.send(message))

        def forward(message):
            if message not in ("ping", "time") and "move" in json.loads(message):
                self.sent.append(json.loads(message))
            if self.wants is not None and "wants" in message:
                self.wants.append(partial(server.send, message))
            else:
                server.send(message)

        socket.on_message(forward)

    def say(self, **message):
        """Speak as the server."""
        self._socket.send(json.dumps(message))

    def cut(self):
        self.is_cut = True
        self._socket.close()

    def mend(self):
        self.is_cut = self.loses_replies = False
