"""The coordinator and the queries that PythonClientsTest names."""

import os

from impala.dbapi import connect
from impala.hiveserver2 import HiveServer2Connection

MILLION = os.environ["NYALA_MILLION"]
SLOW_FIRST_ROW = os.environ["NYALA_SLOW_FIRST_ROW"]
ENDLESS = os.environ["NYALA_ENDLESS"]


def open_connection(auth_mechanism: str = "NOSASL") -> HiveServer2Connection:
    return connect(
        host=os.environ["NYALA_HOST"],
        port=int(os.environ["NYALA_PORT"]),
        database="clients",
        auth_mechanism=auth_mechanism,
        user=None if auth_mechanism == "NOSASL" else "bob",
        use_http_transport=os.environ["NYALA_TRANSPORT"] == "HTTP",
        http_path="cliservice",
    )
