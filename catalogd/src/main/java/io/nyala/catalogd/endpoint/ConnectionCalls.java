package io.nyala.catalogd.endpoint;

import static java.util.Objects.requireNonNullElse;

import com.facebook.fb303.FacebookService.getStatus_args;
import com.facebook.fb303.fb_status;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.flushCache_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_config_value_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.partition_name_has_valid_characters_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.partition_name_to_spec_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.partition_name_to_vals_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.set_ugi_args;

/** The calls that touch no record. */
@SuppressWarnings("NullAway") // Thrift marks every getter as nullable, even those of fields that are always set.
final class ConnectionCalls {
    private ConnectionCalls() {}

    static void addTo(Calls calls) {
        // Everything is done as catalogd's own user.
        calls.answer(set_ugi_args.class, given -> requireNonNullElse(given.getGroup_names(), List.of()));
        calls.answer(getStatus_args.class, _ -> fb_status.ALIVE);
        calls.perform(flushCache_args.class, _ -> {});
        calls.answer(get_config_value_args.class, given -> requireNonNullElse(given.getDefaultValue(), ""));
        calls.answer(partition_name_has_valid_characters_args.class, _ -> true);
        calls.answer(partition_name_to_spec_args.class, given -> ServedPartitions.parseName(given.getPart_name()));
        calls.answer(
                partition_name_to_vals_args.class,
                given -> List.copyOf(
                        ServedPartitions.parseName(given.getPart_name()).values()));
    }
}
