import java.sql.Connection;
import java.sql.ResultSet;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hive.jdbc.HiveDriver;

/** Arguments: a metastore's URI, a trust store, and JDBC URLs. It prints whom each server takes it for. */
public class KerberosClients {
    public static void main(String[] arguments) throws Exception {
        Configuration settings = new Configuration();
        settings.set("hadoop.security.authentication", "kerberos");
        UserGroupInformation.setConfiguration(settings);
        for (int i = 2; i < arguments.length; i++) {
            try (Connection connection = new HiveDriver().connect(arguments[i], new Properties());
                    ResultSet row = connection.createStatement().executeQuery("select effective_user()")) {
                row.next();
                System.out.println("user " + row.getString(1));
            }
        }
        settings.set("metastore.thrift.uris", arguments[0]);
        settings.set("metastore.sasl.enabled", "true");
        settings.set("metastore.kerberos.principal", "impala/_HOST@NYALA.TEST");
        settings.set("metastore.use.SSL", "true");
        settings.set("metastore.truststore.path", arguments[1]);
        settings.set("metastore.truststore.password", "changeit");
        try (HiveMetaStoreClient client = new HiveMetaStoreClient(settings)) {
            System.out.println("database " + client.getDatabase("default").getName());
        }
    }
}
