package io.nyala.catalogd.metastore.glue;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.metadata.filesystem.FileSystems;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class WarehouseTest {
    private final Warehouse warehouse =
            new Warehouse(new FileSystems(new org.apache.hadoop.conf.Configuration()), Optional.empty());

    @Test
    void aDirectoryHoldsALocationWhetherOrNotEitherNamesThePort() {
        assertThat(warehouse.holds("hdfs://master:8020/t", "hdfs://MASTER/t/p=1"))
                .isTrue();
        assertThat(warehouse.holds("hdfs://master/t/", "hdfs://master:8020/t")).isTrue();
        assertThat(warehouse.below("hdfs://master/t", "hdfs://master:8020/t/p=1"))
                .isEqualTo("/p=1");
    }

    @Test
    void itHoldsNothingOnAnotherHostOrBesideIt() {
        assertThat(warehouse.holds("hdfs://master:8020/t", "hdfs://other:8020/t/p=1"))
                .isFalse();
        assertThat(warehouse.holds("hdfs://master/t", "hdfs://master/t2")).isFalse();
    }
}
