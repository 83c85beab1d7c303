package io.nyala.deploy.metastore;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.DefaultPartitionExpressionProxy;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf.ConfVars;
import org.apache.hadoop.hive.metastore.events.EventCleanerTask;
import org.apache.hadoop.hive.metastore.security.HadoopThriftAuthBridge;
import org.apache.hadoop.security.UserGroupInformation;

/** A metastore on 127.0.0.1, or on the address in the property {@code nyala.metastore.host}. It is ready once its port accepts connections, and may be killed at any time. */
public final class MetastoreServer {
    private MetastoreServer() {}

    public static void main(String[] args) {
        if (args.length < 3) {
            System.err.println("usage: MetastoreServer DIRECTORY PORT WAREHOUSE_URI " + LogOptions.USAGE);
            System.exit(2);
        }
        try {
            LogOptions log = LogOptions.parse(List.of(args).subList(3, args.length));
            serve(Path.of(args[0]).toAbsolutePath(), Integer.parseInt(args[1]), args[2], log);
        } catch (Throwable failure) {
            // Hive leaves threads behind that would keep a server that never started alive.
            failure.printStackTrace();
            System.err.println("metastore: " + failure);
            System.exit(1);
        }
    }

    private static void serve(Path directory, int port, String warehouse, LogOptions log) throws Throwable {
        Files.createDirectories(directory);
        System.setProperty("derby.system.home", directory.toString());
        String databaseUrl = DerbyDatabase.ensure(directory);
        NotificationTable.keepClean(databaseUrl, log.timeToLive());
        Configuration configuration = configuration(IndexedLookupDriver.register(databaseUrl), warehouse);
        if (log.isWritten()) {
            MetastoreConf.setVar(configuration, ConfVars.RAW_STORE_IMPL, EventsLastStore.class.getName());
            MetastoreConf.setVar(
                    configuration, ConfVars.TRANSACTIONAL_EVENT_LISTENERS, DbNotificationWriter.class.getName());
        }
        if (MetastoreConf.getBoolVar(configuration, ConfVars.USE_THRIFT_SASL)) {
            UserGroupInformation.setConfiguration(configuration);
        }
        HiveMetaStore.startMetaStore(port, HadoopThriftAuthBridge.getBridge(), configuration);
    }

    private static Configuration configuration(String databaseUrl, String warehouse) {
        // It makes and deletes directories, so it needs the daemons' settings for their stores.
        Configuration.addDefaultResource("nyala-stores.xml");
        Configuration configuration = MetastoreConf.newMetastoreConf();
        String settings = System.getenv("HADOOP_CONF_DIR");
        if (settings != null) {
            configuration.addResource(new org.apache.hadoop.fs.Path(
                    Path.of(settings, "core-site.xml").toUri()));
        }
        MetastoreConf.setVar(
                configuration, ConfVars.THRIFT_BIND_HOST, System.getProperty("nyala.metastore.host", "127.0.0.1"));
        MetastoreConf.setVar(configuration, ConfVars.CONNECT_URL_KEY, databaseUrl);
        MetastoreConf.setVar(configuration, ConfVars.CONNECTION_DRIVER, IndexedLookupDriver.class.getName());
        MetastoreConf.setVar(configuration, ConfVars.WAREHOUSE, warehouse + "/managed");
        MetastoreConf.setVar(configuration, ConfVars.WAREHOUSE_EXTERNAL, warehouse + "/external");
        MetastoreConf.setLongVar(configuration, ConfVars.SERVER_MIN_THREADS, 2);
        // Otherwise it compares columns by position, and refuses to drop most of them.
        MetastoreConf.setBoolVar(configuration, ConfVars.DISALLOW_INCOMPATIBLE_COL_TYPE_CHANGES, false);
        // Otherwise only Hadoop's proxy users may read the notification log.
        MetastoreConf.setBoolVar(configuration, ConfVars.EVENT_DB_NOTIFICATION_API_AUTH, false);
        // The defaults of these two name classes of Hive's query engine, which is not here.
        MetastoreConf.setVar(
                configuration, ConfVars.EXPRESSION_PROXY_CLASS, DefaultPartitionExpressionProxy.class.getName());
        MetastoreConf.setVar(configuration, ConfVars.TASK_THREADS_ALWAYS, EventCleanerTask.class.getName());
        return configuration;
    }
}
