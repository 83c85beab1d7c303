package io.nyala.integration.flight;

import io.nyala.testing.cluster.Jdbc;
import io.nyala.testing.cluster.TestCluster;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;

/** The tables that Flight SQL's clients are tried on, made once on the shared cluster. */
final class FlightDatabase {
    static final String MILLION = "select a.n * 1000 + b.n n, 'row' label from flight.thousand a, flight.thousand b";
    static final String SLOW_FIRST_ROW = "select n + 41 from flight.thousand where n = 1 and sleep(if(n = 1, 700, 0))";
    static final String ENDLESS = "select count(*) from flight.thousand where sleep(if(n < 0, 0, 200))";

    private static boolean exists;

    private FlightDatabase() {}

    static synchronized void create() throws IOException, SQLException {
        if (exists) {
            return;
        }
        try (Connection connection = TestCluster.shared().connect()) {
            Jdbc.execute(
                    connection,
                    "create database flight",
                    "use flight",
                    """
                    create table thousand as
                    with digits as (values (0 d), (1), (2), (3), (4), (5), (6), (7), (8), (9))
                    select cast(100 * a.d + 10 * b.d + c.d as int) n from digits a, digits b, digits c""",
                    """
                    create table every_type (
                      id int, bo boolean, ti tinyint, si smallint, bi bigint, f float, d double, small decimal(9,2),
                      wide decimal(38,2), s string, vc varchar(5), c char(5), bin binary, da date, ts timestamp,
                      a array<array<int>>, m map<string,int>, st struct<x:int,y:string>)""",
                    """
                    insert into every_type
                    select 1, true, -128, -32768, -9223372036854775807, 1.5, cast(-2.25 as double), -0.05,
                      -123456789012345678901234567890123456.78, 'Zoë 🦌', cast('abc' as varchar(5)), cast('abc' as char(5)),
                      cast(unhex('00ff80') as binary), date '1969-12-31', cast('1400-02-03 04:05:06.000007' as timestamp),
                      array(array(1, null), null, array(2)), map('k', 2), named_struct('x', 3, 'y', 'z')""",
                    "insert into every_type (id) values (2)",
                    "create view ids as select id from every_type",
                    "create table parent (a int, b string, primary key (b, a))",
                    "create table child (x string, y int, foreign key (x, y) references parent (b, a))");
        }
        exists = true;
    }
}
