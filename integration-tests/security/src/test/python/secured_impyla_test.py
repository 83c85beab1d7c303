"""impyla against the secured cluster. SecuredImpylaTest names its ports, and gives carol a ticket."""

import os
import unittest
from contextlib import suppress

from impala._thrift_gen.ImpalaService.ttypes import TGetRuntimeProfileReq
from impala._thrift_gen.TCLIService.ttypes import TCancelOperationReq, TCloseSessionReq, TExecuteStatementReq
from impala.dbapi import connect
from impala.error import HiveServer2Error, HttpError
from impala.hiveserver2 import HiveServer2Connection, HiveServer2Cursor
from thrift.Thrift import TException


def close(connection: HiveServer2Connection) -> None:
    # impyla closes an HTTP connection that was refused, and fails to do so again.
    with suppress(AttributeError):
        connection.close()


class OverBinary(unittest.TestCase):
    is_http = False

    def log_in(
        self, mechanism: str, user: str | None = None, password: str | None = None, do_as: str = "", path: str = ""
    ) -> HiveServer2Cursor:
        connection = connect(
            host="localhost",
            port=int(os.environ["NYALA_HTTP_PORT" if self.is_http else "NYALA_PORT"]),
            use_ssl=True,
            # Over HTTP, impyla cannot check the server's certificate.
            ca_cert=None if self.is_http else os.environ["NYALA_AUTHORITY"],
            use_http_transport=self.is_http,
            http_path=f"cliservice{path}",
            auth_mechanism=mechanism,
            user=user,
            password=os.environ.get(f"NYALA_PASSWORD_{user}") if password is None else password,
            retries=1,
        )
        self.addCleanup(close, connection)
        # The name in the request must count for nothing.
        cursor = connection.cursor(user="admin", configuration={"impala.doas.user": do_as})
        self.addCleanup(cursor.close)
        return cursor

    def users(self, cursor: HiveServer2Cursor) -> tuple[str, str]:
        cursor.execute("select user(), effective_user()")
        return cursor.fetchall()[0]

    def test_a_password(self) -> None:
        self.assertEqual(self.users(self.log_in("LDAP", "alice")), ("alice", "alice"))

    def test_a_ticket(self) -> None:
        self.assertEqual(self.users(self.log_in("GSSAPI")), ("carol", "carol"))

    def test_wrong_and_missing_credentials(self) -> None:
        for login in ("LDAP", "alice", "wrong"), ("NOSASL",):
            with self.subTest(login), self.assertRaises((TException, HttpError)):
                self.log_in(*login)

    def test_a_proxy_user(self) -> None:
        self.assertEqual(self.users(self.log_in("LDAP", "hue", do_as="alice")), ("hue", "alice"))
        with self.assertRaisesRegex(HiveServer2Error, "not authorized to delegate"):
            self.log_in("LDAP", "bob", do_as="alice")

    def test_handles_are_of_no_use_to_another_user(self) -> None:
        alice = self.log_in("LDAP", "alice")
        alice.execute("select 'of alice'")
        session, query = alice.session.handle, alice._last_operation.handle
        bob = self.log_in("LDAP", "bob").session
        for reply in (
            bob.client.ExecuteStatement(TExecuteStatementReq(session, "select 1")),
            bob.client.CancelOperation(TCancelOperationReq(query)),
            bob.client.GetRuntimeProfile(TGetRuntimeProfileReq(query, session)),
            bob.client.GetRuntimeProfile(TGetRuntimeProfileReq(query, bob.handle)),
        ):
            self.assertRegex(reply.status.errorMessage or "", "^INVALID_HANDLE")
        bob.client.CloseSession(TCloseSessionReq(session))
        self.assertEqual(alice.fetchall(), [("of alice",)])
        self.assertIn("of alice", alice.get_profile())


class OverHttp(OverBinary):
    is_http = True

    def test_a_gateway_reaches_only_the_sessions_of_the_user_in_its_url(self) -> None:
        alice = self.log_in("LDAP", "hue", path="?doAs=alice")
        self.assertEqual(self.users(alice), ("hue", "alice"))
        bob = self.log_in("LDAP", "hue", path="?doAs=bob").session
        reply = bob.client.ExecuteStatement(TExecuteStatementReq(alice.session.handle, "select 1"))
        self.assertRegex(reply.status.errorMessage or "", "^INVALID_HANDLE")


if __name__ == "__main__":
    unittest.main()
