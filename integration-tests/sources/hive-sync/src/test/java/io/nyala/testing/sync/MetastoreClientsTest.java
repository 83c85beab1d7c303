package io.nyala.testing.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hive's own clients get the same answers from catalogd as from a Hive Metastore. */
@Timeout(300)
class MetastoreClientsTest {
    private static final String OUTCOMES = """
            missing database: NoSuchObjectException
            table in a missing database: InvalidObjectException
            create database: done
            create it again: AlreadyExistsException
            bad name: InvalidObjectException
            its location: DB.db
            by pattern: [DB]
            among all: true
            alter database: done
            its property: v
            its functions: []
            all functions: done
            create table: done
            create it again: AlreadyExistsException
            create another: done
            bad type: InvalidObjectException
            exists: [true, false]
            missing table: NoSuchObjectException
            defaults: [sales, DB.db/sales, true, true]
            all tables: [other, sales]
            by pattern: [sales]
            by names: [other]
            by type: [other]
            fields: [id]
            schema: [id, n, s]
            schema of a missing table: UnknownTableException
            add: sales/n=9/s=a
            add it again: AlreadyExistsException
            add all or none: AlreadyExistsException
            add two: 2
            add if new: [11 b]
            append: [12, c]
            too few values: MetaException
            add to a missing table: InvalidObjectException
            names: [n=10/s=a, n=10/s=b%2Fc, n=11/s=b, n=12/s=c, n=9/s=a]
            two names: [n=10/s=a, n=10/s=b%2Fc]
            some names: [n=10/s=a, n=9/s=a]
            all: [10 a, 10 b/c, 11 b, 12 c, 9 a]
            some: [10 a, 10 b/c]
            with auth: [9 a]
            by values: true
            by name: [10, b/c]
            by names: [9 a]
            missing: NoSuchObjectException
            n > 9 and s <> 'a': [10 b/c, 11 b, 12 c]
            (n = 9 OR (10 <= n AND s = "a")): [10 a, 9 a]
            n not between 10 and 11: [12 c, 9 a]
            s like "b%": [10 b/c, 11 b]
            id = 1: MetaException
            n = : MetaException
            count: 4
            add a column: done
            partition's columns: [id]
            with cascade: done
            partition's columns: [id, first, second]
            change the keys: InvalidOperationException
            alter a missing table: InvalidOperationException
            rename to a taken name: InvalidOperationException
            rename: done
            all tables: [renamed, sales]
            move a partition: done
            its place: n=9/s=a2
            alter a missing one: InvalidOperationException
            drop by values: true
            drop by name: true
            drop it again: NoSuchObjectException
            names: [n=10/s=a, n=12/s=c, n=9/s=a]
            drop table: done
            drop it again: NoSuchObjectException
            drop a full database: InvalidOperationException
            with cascade: done
            drop it again: NoSuchObjectException
            """;

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({"V2_3, HIVE", "V2_3, GLUE", "V3_1, HIVE", "V3_1, GLUE", "V4_0, HIVE", "V4_0, GLUE"})
    void eachClientIsServedFromEachStore(Tool.Hive client, Site site) throws Exception {
        assertThat(tour(client, site.metastoreUri())).isEqualTo(OUTCOMES);
    }

    @Tag("slow")
    @Test
    void theOutcomesAreThoseOfARealMetastore() throws Exception {
        int port = Site.HIVE.cluster().processes().node("metastore").ports().getFirst();
        assertThat(tour(Tool.Hive.V4_0, "thrift://127.0.0.1:" + port)).isEqualTo(OUTCOMES);
    }

    private static String tour(Tool.Hive client, String uri) throws IOException, InterruptedException {
        String database = "tour_" + UUID.randomUUID().toString().replace("-", "");
        Process process = Tool.start("ClientTour", client, uri, database);
        try (var output = process.inputReader(UTF_8)) {
            // Hive 4's libraries log to the same stream.
            return output.lines()
                    .filter(line -> line.startsWith("> "))
                    .map(line -> line.substring(2) + "\n")
                    .collect(Collectors.joining());
        } finally {
            process.destroyForcibly().waitFor();
        }
    }
}
