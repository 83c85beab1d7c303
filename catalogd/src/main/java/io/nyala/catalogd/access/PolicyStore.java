package io.nyala.catalogd.access;

import io.nyala.catalogd.metastore.Metastore;
import io.nyala.metadata.access.Policy;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.TableName;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.CatalogProto.DdlRequest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The revisions of one server's policy in the metastore. Each is a view, {@code SERVER_vN}, and never changes. Creating
 * the next one is the commit: that only one client can create a name is the one atomic step that all metastores have.
 * What does not fit in that view goes first into others, whose names no second writer can choose.
 */
public final class PolicyStore {
    private static final Logger log = LoggerFactory.getLogger(PolicyStore.class);
    private static final String OWNER = "nyala";

    /** A writer that is fewer revisions behind finds its name taken. One that is further behind notices afterwards. */
    private static final int REVISIONS_KEPT = 10;

    /** @param number 0 before the first was written */
    public record Revision(long number, String id, Policy policy) {
        public static final Revision NONE = new Revision(0, "none", Policy.EMPTY);
    }

    private final Metastore metastore;
    private final String server;
    private final Pattern names;

    /** @param metastore one that does not hide the policy's database */
    public PolicyStore(Metastore metastore, String server) {
        this.metastore = metastore;
        this.server = server;
        names = Pattern.compile(Pattern.quote(server) + "_v(\\d{1,18})(_[0-9a-f]{32}_\\d+)?");
    }

    /** The latest revision. It never falls back on an earlier one, which may allow more. */
    public Revision read(Revision known) {
        long number = latest(list());
        while (number > 0) {
            try {
                return read(number, known);
            } catch (NyalaException e) {
                if (e.code() != ErrorCode.UNKNOWN_TABLE) {
                    throw e;
                }
                long tried = number;
                number = latest(list());
                if (number <= tried) {
                    throw PolicyFormat.unreadable(head(tried).toString(), "a part of it is missing");
                }
            }
        }
        return Revision.NONE;
    }

    private Revision read(long number, Revision known) {
        Map<String, String> head = metastore.properties(head(number));
        String id = PolicyFormat.idOf(head);
        return number == known.number() && id.equals(known.id())
                ? known
                : new Revision(
                        number,
                        id,
                        PolicyFormat.decode(
                                head(number).toString(), head, i -> metastore.properties(part(number, id, i))));
    }

    /** Writes the successor of a revision. Empty if another writer was quicker. */
    public Optional<Revision> write(Revision base, Policy policy) {
        Revision next =
                new Revision(base.number() + 1, UUID.randomUUID().toString().replace("-", ""), policy);
        if (base.number() == 0) {
            createDatabase();
        }
        List<Map<String, String>> records = PolicyFormat.encode(policy, next.id());
        for (int i = 1; i < records.size(); i++) {
            create(part(next.number(), next.id(), i), records.get(i));
        }
        if (!commit(next, records.getFirst())) {
            return Optional.empty();
        }
        List<Matcher> stored = list();
        long oldest = latest(stored) - REVISIONS_KEPT + 1;
        dropBefore(oldest, stored);
        // Otherwise the name may have been free only because it was cleaned away.
        return Optional.of(next).filter(_ -> next.number() >= oldest);
    }

    private boolean commit(Revision next, Map<String, String> head) {
        try {
            create(head(next.number()), head);
            return true;
        } catch (NyalaException e) {
            // In a close race a Hive Metastore passes on its database's own error, and an answer may have been lost.
            if (latest(list()) < next.number()) {
                throw e;
            }
            try {
                return PolicyFormat.idOf(metastore.properties(head(next.number())))
                        .equals(next.id());
            } catch (NyalaException gone) {
                if (gone.code() != ErrorCode.UNKNOWN_TABLE) {
                    throw gone;
                }
                return false;
            }
        }
    }

    private void createDatabase() {
        try {
            metastore.createDatabase(
                    Policy.DATABASE,
                    DdlRequest.CreateDatabase.newBuilder()
                            .setComment("Nyala's roles and grants")
                            .build(),
                    OWNER);
        } catch (NyalaException e) {
            if (!metastore.databaseNames().contains(Policy.DATABASE)) {
                throw e;
            }
        }
    }

    private void create(TableName name, Map<String, String> properties) {
        String text = "SELECT 1 AS policy";
        DdlRequest.DefineView.Builder view = DdlRequest.DefineView.newBuilder()
                .setOriginalText(text)
                .setExpandedText(text)
                .putAllProperties(properties);
        view.addColumnsBuilder().getFieldBuilder().setName("policy").setType(SqlType.TINYINT.toProto());
        metastore.defineView(name, view.build(), OWNER);
    }

    /** This also takes the parts that a writer left when it crashed or lost a race. */
    private void dropBefore(long oldest, List<Matcher> stored) {
        try {
            for (Matcher name : stored) {
                if (Long.parseLong(name.group(1)) < oldest) {
                    metastore.dropTable(
                            new TableName(Policy.DATABASE, name.group()),
                            DdlRequest.DropTable.newBuilder().setView(true).build());
                }
            }
        } catch (NyalaException e) {
            log.info("Old revisions of the policy stay until its next change: {}", e.getMessage());
        }
    }

    private List<Matcher> list() {
        try {
            return metastore.tableNames(Policy.DATABASE).stream()
                    .map(names::matcher)
                    .filter(Matcher::matches)
                    .toList();
        } catch (NyalaException e) {
            if (e.code() != ErrorCode.UNKNOWN_DATABASE) {
                throw e;
            }
            return List.of();
        }
    }

    private static long latest(List<Matcher> stored) {
        return stored.stream()
                .filter(name -> name.group(2) == null)
                .mapToLong(name -> Long.parseLong(name.group(1)))
                .max()
                .orElse(0);
    }

    private TableName head(long number) {
        return new TableName(Policy.DATABASE, server + "_v" + number);
    }

    private TableName part(long number, String id, int index) {
        return new TableName(Policy.DATABASE, head(number).table() + "_" + id + "_" + index);
    }
}
