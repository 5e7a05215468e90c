"""The project's own nginx example, on loopback."""

import re

from tests.support.programs import ROOT, Process, free_port, program
from tests.support.tls import self_signed

_AROUND = """
    daemon off; master_process off; pid nginx.pid; error_log stderr notice;
    events {{}}
    http {{
        client_body_temp_path body; proxy_temp_path proxy;
        fastcgi_temp_path unused; uwsgi_temp_path unused; scgi_temp_path unused;
        access_log usual.log;
        {example}
    }}
"""


class Nginx(Process):
    """It listens at `port`, for the site at `upstream`. `edits` replace parts of the file."""

    ready = "event method"

    def __init__(self, port, upstream, edits=()):
        self._program = program("nginx")
        super().__init__()
        self.certificate, self.http_port = self.folder / "certificate.pem", free_port()
        self_signed(self.certificate)
        example = (ROOT / "deploy" / "nginx.conf").read_text()
        for old, new in dict(edits).items():
            assert old in example
            example = example.replace(old, new)
        for pattern, here in {
            r"listen \[::\].*": "",
            r"listen 80\b": f"listen 127.0.0.1:{self.http_port}",
            r"listen 443\b": f"listen 127.0.0.1:{port}",
            r"127.0.0.1:8000\b": f"127.0.0.1:{upstream}",
            r"/etc/letsencrypt/[^;]+": str(self.certificate),
            r"/var/log/nginx": str(self.folder),
        }.items():
            example = re.sub(pattern, here, example)
        (self.folder / "nginx.conf").write_text(_AROUND.format(example=example))

    def command(self):
        return [self._program, "-e", "stderr", "-p", self.folder, "-c", "nginx.conf"]
