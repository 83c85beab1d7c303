"""pyarrow's Flight client, whose C++ checks every buffer that Nyala writes."""

import datetime
import decimal
import os
import unittest

import pyarrow
import pyarrow.flight as flight


def field(number: int, value: bytes) -> bytes:
    """A field of protobuf that has a length. pyarrow has no classes for Flight SQL's commands."""
    length, header = len(value), bytes([number << 3 | 2])
    while length > 0x7F:
        header += bytes([length & 0x7F | 0x80])
        length >>= 7
    return header + bytes([length]) + value


class FlightTest(unittest.TestCase):
    def run_command(self, name: str, body: bytes = b"") -> pyarrow.Table:
        command = field(1, f"type.googleapis.com/arrow.flight.protocol.sql.{name}".encode()) + field(2, body)
        with flight.connect(os.environ["NYALA_FLIGHT"]) as client:
            info = client.get_flight_info(flight.FlightDescriptor.for_command(command))
            table = client.do_get(info.endpoints[0].ticket).read_all()
        table.validate(full=True)
        self.assertEqual(table.schema, info.schema)
        return table

    def query(self, sql: str) -> pyarrow.Table:
        return self.run_command("CommandStatementQuery", field(1, sql.encode()))

    def test_every_type(self) -> None:
        full, nulls = self.query("select *, null nothing from flight.every_type order by id").to_pylist()
        self.assertEqual(
            list(full.values()),
            [
                1, True, -128, -32768, -9223372036854775807, 1.5, -2.25, decimal.Decimal("-0.05"),
                decimal.Decimal("-123456789012345678901234567890123456.78"), "Zoë 🦌", "abc", "abc  ", b"\x00\xff\x80",
                datetime.date(1969, 12, 31), datetime.datetime(1400, 2, 3, 4, 5, 6, 7),
                [[1, None], None, [2]], [("k", 2)], {"x": 3, "y": "z"}, None,
            ],
        )
        self.assertEqual(list(nulls.values()), [2] + [None] * 18)

    def test_a_million_rows(self) -> None:
        numbers = self.query(os.environ["NYALA_MILLION"]).column("n").to_pylist()
        self.assertEqual(sorted(numbers), list(range(1_000_000)))

    def test_metadata(self) -> None:
        answers = {row["info_name"]: row["value"] for row in self.run_command("CommandGetSqlInfo").to_pylist()}
        self.assertEqual(answers[0], "Nyala")
        self.assertIn("BIGINT", self.run_command("CommandGetXdbcTypeInfo").column("type_name").to_pylist())

    def test_an_error(self) -> None:
        with self.assertRaisesRegex(pyarrow.ArrowInvalid, "UNKNOWN_COLUMN at line 1, column 8"):
            self.query("select nothing from flight.thousand")


if __name__ == "__main__":
    unittest.main()
