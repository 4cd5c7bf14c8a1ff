"""The HTTP API and the web page. The server keeps no conversation."""

import logging

log = logging.getLogger("pickwise")
