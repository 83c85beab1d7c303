package io.nyala.server.hs2;

import io.nyala.server.statement.Execution.Rows;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;
import org.apache.hive.service.rpc.thrift.TRowSet;

/** What depends on the version of the protocol that a session's client has asked for. */
record Dialect(TProtocolVersion asked) {
    /** The first with rows in columns, and Impala's last. Later ones add nothing that needs both sides to agree. */
    static final TProtocolVersion LATEST = TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V6;

    TProtocolVersion agreed() {
        return isHives() ? LATEST : asked;
    }

    /** Hive's drivers ask for a later version than Impala has, and Impala's own clients do not. */
    boolean isHives() {
        return asked.getValue() > LATEST.getValue();
    }

    TRowSet encode(Rows rows, long firstRow) {
        return agreed() == LATEST
                ? RowSets.encode(rows.columns(), rows.batch(), firstRow)
                : RowByRow.encode(rows.columns(), rows.batch(), firstRow);
    }
}
