package io.nyala.catalogd.pair;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.nyala.catalogd.MetastoreProcess;
import io.nyala.catalogd.metastore.Metastore;
import io.nyala.catalogd.metastore.hive.RecordMetastore;
import io.nyala.catalogd.metastore.hive.Records;
import io.nyala.catalogd.metastore.hive.ThriftRecords;
import io.nyala.daemon.rpc.Address;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.proto.CatalogProto.DdlRequest.CreateDatabase;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TenureTest {
    @Test
    void aHolderThatHasHeardNothingChangesNothingAfterTheHandover(@TempDir Path directory) throws Exception {
        MetastoreProcess server = new MetastoreProcess(directory);
        server.start();
        Records fenced = recordsOf(server);
        try (Metastore judge = new RecordMetastore(recordsOf(server), new FileSystems(new Configuration()));
                Metastore first = new RecordMetastore(fenced, new FileSystems(new Configuration()))) {
            Terms terms = new Terms(judge, "terms");
            Tenure tenure =
                    new Tenure(terms, terms.claimNext(new Address("first", 1)).orElseThrow());
            fenced.fenceChanges(() -> {
                if (!tenure.holds()) {
                    throw new NyalaException(ErrorCode.CATALOG_UNREACHABLE, "replaced");
                }
            });
            first.createDatabase("early", CreateDatabase.getDefaultInstance(), "first");

            assertThat(terms.claimNext(new Address("second", 1))).hasValue(2);
            Thread.sleep(Tenure.HANDOVER);

            assertThatThrownBy(() -> first.createDatabase("late", CreateDatabase.getDefaultInstance(), "first"))
                    .hasMessageContaining("replaced");
            assertThat(judge.databaseNames()).contains("early").doesNotContain("late");
        } finally {
            server.kill();
        }
    }

    private static Records recordsOf(MetastoreProcess server) {
        return new ThriftRecords(List.of(URI.create(server.uri())), Duration.ofMinutes(1), new SimpleMeterRegistry());
    }
}
