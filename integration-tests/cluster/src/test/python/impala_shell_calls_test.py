"""The calls that impala-shell makes, in its order and with what it expects of each reply.

impala-shell itself is not run. The Thrift classes are Impala's own, which impyla carries.
"""

import re
import unittest
from collections.abc import Iterator
from typing import Any

from impala._thrift_gen.ExecStats.ttypes import TExecState, TExecSummary
from impala._thrift_gen.ImpalaService import ttypes as impala
from impala._thrift_gen.TCLIService import ttypes as hs2
from impala._thrift_gen.TCLIService.ttypes import TOperationHandle, TOperationState

from server import ENDLESS, MILLION, SLOW_FIRST_ROW, open_connection

PROGRESS_LINE = re.compile(r"Query.*Complete \([0-9]* out of [0-9]*\)\n")
FIELD_OF_TYPE = {"BOOLEAN": "boolVal", "TINYINT": "byteVal", "SMALLINT": "i16Val", "INT": "i32Val"}
FIELD_OF_TYPE |= {"BIGINT": "i64Val", "FLOAT": "doubleVal", "DOUBLE": "doubleVal", "BINARY": "binaryVal"}


class Refused(Exception):
    pass


class Shell:
    """One connection, as impala-shell opens it. It keeps options to itself, and sends them with each statement."""

    def __init__(self) -> None:
        self.connection = open_connection()
        self.options: dict[str, str] = {}
        opened = self.call("OpenSession", hs2.TOpenSessionReq(hs2.TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V6, "ann"))
        self.version = opened.serverProtocolVersion
        self.session = opened.sessionHandle
        self.defaults = {name: value for name, value, _level in self.run("set all")}
        self.ping = self.call("PingImpalaHS2Service", impala.TPingImpalaHS2ServiceReq(self.session))
        self.options["CLIENT_IDENTIFIER"] = "Impala Shell v4.5.0"
        self.run("use `clients`")

    def call(self, name: str, request: object) -> Any:
        reply = getattr(self.connection.service.client, name)(request)
        reply.validate()
        if reply.status.statusCode != hs2.TStatusCode.SUCCESS_STATUS:
            raise Refused(reply.status.errorMessage)
        return reply

    def start(self, sql: str) -> TOperationHandle:
        request = hs2.TExecuteStatementReq(self.session, sql, self.options, runAsync=True)
        query = self.call("ExecuteStatement", request).operationHandle
        if query.hasResultSet:
            self.schema = self.call("GetResultSetMetadata", hs2.TGetResultSetMetadataReq(query)).schema
        return query

    def state(self, query: TOperationHandle) -> int:
        return self.call("GetOperationStatus", hs2.TGetOperationStatusReq(query)).operationState

    def wait(self, query: TOperationHandle) -> None:
        while (state := self.state(query)) != TOperationState.FINISHED_STATE:
            if state in (TOperationState.ERROR_STATE, TOperationState.CANCELED_STATE):
                raise Refused(self.log(query))

    def fetch(self, query: TOperationHandle) -> Iterator[list[Any]]:
        """The columns of each batch."""
        types = [hs2.TTypeId._VALUES_TO_NAMES[one.typeDesc.types[0].primitiveEntry.type] for one in self.schema.columns]
        fields = [FIELD_OF_TYPE.get(name.removesuffix("_TYPE"), "stringVal") for name in types]
        more = True
        while more:
            reply = self.call("FetchResults", hs2.TFetchResultsReq(query, hs2.TFetchOrientation.FETCH_NEXT, 8192))
            yield [getattr(column, field) for column, field in zip(reply.results.columns, fields)]
            more = reply.hasMoreRows

    def run(self, sql: str) -> list[tuple[Any, ...]]:
        self.last = self.start(sql)
        self.wait(self.last)
        batches = self.fetch(self.last) if self.last.hasResultSet else []
        rows = [row for columns in batches for row in zip(*map(with_nulls, columns))]
        self.warnings = self.log(self.last)
        self.closed = self.close_query(self.last)
        return rows

    def log(self, query: TOperationHandle) -> str:
        return PROGRESS_LINE.sub("", self.call("GetLog", hs2.TGetLogReq(query)).log)

    def summary(self, query: TOperationHandle) -> TExecSummary:
        return self.call("GetExecSummary", impala.TGetExecSummaryReq(query, self.session, True)).summary

    def close_query(self, query: TOperationHandle) -> impala.TCloseImpalaOperationResp:
        return self.call("CloseImpalaOperation", impala.TCloseImpalaOperationReq(query))

    def close(self) -> None:
        self.call("CloseSession", hs2.TCloseSessionReq(self.session))
        self.connection.close()


def with_nulls(column: Any) -> list[Any]:
    values = [value.decode(errors="replace") if isinstance(value, bytes) else value for value in column.values]
    return [None if column.nulls[row // 8] >> row % 8 & 1 else value for row, value in enumerate(values)]


class ImpalaShellCallsTest(unittest.TestCase):
    def setUp(self) -> None:
        self.shell = Shell()
        self.addCleanup(self.shell.close)

    def test_connect(self) -> None:
        self.assertEqual(self.shell.version, hs2.TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V6)
        self.assertLessEqual({"MEM_LIMIT", "CLIENT_IDENTIFIER"}, self.shell.defaults.keys())
        self.assertRegex(self.shell.ping.version, r"^Nyala version \d")
        self.assertRegex(self.shell.ping.webserver_address, r"^http://127\.0\.0\.1:\d+$")
        self.assertIn(("thousand",), self.shell.run("show tables"))

    def test_options_are_sent_as_they_were_typed(self) -> None:
        self.shell.options |= {"TIMEZONE": '"Asia/Tokyo"', "MEM_LIMIT": "''"}
        self.assertIn(("TIMEZONE", "Asia/Tokyo", "REGULAR"), self.shell.run("set all"))
        self.shell.options["MT_DOP"] = "many"
        with self.assertRaisesRegex(Refused, "MT_DOP cannot be 'many'"):
            self.shell.run("select 1")

    def test_every_type_with_its_null(self) -> None:
        values, nulls = self.shell.run("select *, null from every_type order by id")
        self.assertEqual(values[:8], (1, True, -128, -32768, -(2**31), 1 - 2**63, 1.5, -2.25))
        self.assertEqual(values[9:13], ("Zoë 🦌", "abc", "abc  ", "\0\ufffd\ufffd"))
        self.assertEqual(values[13:15], ("1969-12-31", "2001-02-03 04:05:06.000007000"))
        self.assertEqual(nulls, (2,) + (None,) * 18)

    def test_a_slow_first_row(self) -> None:
        self.shell.options["FETCH_ROWS_TIMEOUT_MS"] = "10"
        self.assertEqual(self.shell.run(SLOW_FIRST_ROW), [(42,)])

    def test_a_million_rows(self) -> None:
        query = self.shell.start(MILLION)
        self.shell.wait(query)
        self.assertEqual(sum(sum(columns[0].values) for columns in self.shell.fetch(query)), 499_999_500_000)

    def test_errors_and_warnings_are_in_the_log(self) -> None:
        with self.assertRaisesRegex(Refused, "^UNKNOWN_TABLE"):
            self.shell.run("insert into missing values (1)")
        with self.assertRaisesRegex(Refused, "^UNKNOWN_TABLE"):
            self.shell.run("select * from missing")
        self.shell.run("select 1")
        self.assertEqual(self.shell.warnings, "")
        self.assertEqual(self.shell.run("create table if not exists parent as select 1 a"), [("Inserted 0 row(s)",)])
        self.assertEqual(self.shell.warnings, "clients.parent exists already, and stays as it is\n")

    def test_closing_a_change_gives_its_rows(self) -> None:
        self.shell.run("insert into parent select n, 'x' from thousand where n < 3")
        self.assertFalse(self.shell.last.hasResultSet)
        self.assertEqual(sum(self.shell.closed.dml_result.rows_modified.values()), 3)
        self.shell.run("select 1")
        self.assertIsNone(self.shell.closed.dml_result)

    def test_the_analysis_of_a_slow_change_has_the_column_that_was_told_before_it(self) -> None:
        slow = "select n, 'x' from thousand where n = 1 and sleep(if(n = 1, 300, 0))"
        lines = self.shell.run(f"explain analyze insert into parent {slow}")
        self.assertEqual([column.columnName for column in self.shell.schema.columns], ["Explain String"])
        self.assertIn(("Rows written: 1",), lines)

    def test_live_progress_and_ctrl_c(self) -> None:
        # That this returns at all shows that the columns are told before there are rows.
        query = self.shell.start(ENDLESS)
        while (summary := self.shell.summary(query)).progress is None:
            self.shell.state(query)
        self.assertEqual(summary.state, TExecState.RUNNING)
        self.assertGreater(summary.progress.total_scan_ranges, 0)
        self.assertRegex(self.shell.call("GetLog", hs2.TGetLogReq(query)).log, r"^Query \w+:\w+: \d+% Complete")

        second = Shell()
        second.call("CancelOperation", hs2.TCancelOperationReq(query))
        second.close_query(query)
        second.close()

        self.assertEqual(self.shell.summary(query).state, TExecState.CANCELLED)
        self.assertEqual(self.shell.run("select 1"), [(1,)])

    def test_summary_and_profile_of_the_last_query(self) -> None:
        self.shell.run("select count(*) from thousand a join thousand b on a.n = b.n + 1")
        query = self.shell.last
        nodes = self.shell.summary(query).nodes
        self.assertEqual(sum(node.num_children for node in nodes), len(nodes) - 1)
        for node in nodes:
            node.validate()
            self.assertIsNotNone(node.estimated_stats.cardinality)
            self.assertIsNotNone(node.estimated_stats.memory_used)
        (join,) = [node for node in nodes if "JOIN" in node.label]
        self.assertEqual((join.num_children, sum(host.cardinality for host in join.exec_stats)), (2, 999))

        guid = query.operationId.guid
        query_id = f"{guid[7::-1].hex()}:{guid[:7:-1].hex()}"
        request = impala.TGetRuntimeProfileReq(query, self.shell.session, include_query_attempts=True)
        profile = self.shell.call("GetRuntimeProfile", request).profile
        self.assertIn(query_id, profile.splitlines()[0])
        self.assertIn("Impala Shell v4.5.0", profile)

        self.shell.run("show tables")
        self.assertIsNone(self.shell.summary(self.shell.last).nodes)

    def test_a_request_without_its_handles_is_refused(self) -> None:
        with self.assertRaisesRegex(Refused, "must name a session"):
            self.shell.call("GetExecSummary", impala.TGetExecSummaryReq(self.shell.last))


if __name__ == "__main__":
    unittest.main()
