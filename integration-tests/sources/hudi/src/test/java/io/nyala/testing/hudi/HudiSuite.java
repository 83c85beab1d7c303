package io.nyala.testing.hudi;

import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.testing.cluster.Jdbc;
import io.nyala.testing.cluster.TestCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A database for each test, and a session in which every statement looks at the timeline. */
abstract class HudiSuite {
    @TempDir
    Path directory;

    @AutoClose
    Connection session;

    @BeforeEach
    void connect() throws IOException, SQLException {
        session = TestCluster.shared().connect();
        String database = "d" + UUID.randomUUID().toString().replace("-", "");
        execute("create database " + database, "use " + database, "set max_metadata_staleness_s = 0");
    }

    HudiWriter create(Schema schema, HudiWriter.Options options) throws IOException {
        return new HudiWriter(
                "file:" + directory.resolve(UUID.randomUUID().toString()), new Configuration(), schema, options);
    }

    /** On the store that TARGET_FILESYSTEM names. */
    HudiWriter createOnTargetStore(Schema schema, HudiWriter.Options options) throws IOException {
        TestCluster cluster = TestCluster.shared();
        Configuration hadoop =
                FileSystems.fromDirectory(cluster.processes().hadoopSettings()).configuration();
        return new HudiWriter(cluster.processes().warehouse() + "/" + UUID.randomUUID(), hadoop, schema, options);
    }

    void execute(String... statements) throws SQLException {
        Jdbc.execute(session, statements);
    }

    List<String> rows(String sql) throws SQLException {
        return Jdbc.rows(session, sql);
    }

    static GenericRecord record(Schema schema, Object... values) {
        GenericRecord record = new org.apache.avro.generic.GenericData.Record(schema);
        for (int i = 0; i < values.length; i++) {
            record.put(i, values[i]);
        }
        return record;
    }
}
