package io.nyala.testing.sync;

import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TTransport;

/** The client that Thrift generated for Hive 4.2. */
final class MetastoreConnection extends ThriftHiveMetastore.Client implements AutoCloseable {
    MetastoreConnection(TTransport transport) {
        super(new TBinaryProtocol(transport));
    }

    Table table(String database, String name) throws TException {
        return get_table_req(new GetTableRequest(database, name)).getTable();
    }

    @Override
    public void close() {
        getInputProtocol().getTransport().close();
    }
}
