package io.nyala.server.catalog;

import io.nyala.metadata.cache.TableAnswer;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.PartitionKeys;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.table.TableName;
import io.nyala.metadata.table.TableOutline;
import io.nyala.proto.CatalogProto.CatalogScope;
import io.nyala.proto.CatalogProto.DescribeResponse;
import io.nyala.proto.CatalogProto.ListNamesRequest;
import io.nyala.proto.CatalogProto.ListNamesResponse;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;

/** The database that each coordinator makes up. It hides one of the same name in the metastore, such as Hive's. */
public final class InformationSchema {
    public static final String NAME = "information_schema";

    private static final String COMMENT = "Read-only views of the catalog";

    private InformationSchema() {}

    static boolean holds(TableName name) {
        return name.database().equals(NAME);
    }

    static TableDescriptor descriptor(TableName name) {
        return InformationView.all().stream()
                .filter(view -> view.name().equals(name.table()))
                .findFirst()
                .orElseThrow(() -> new NyalaException(
                        ErrorCode.UNKNOWN_TABLE, "no table `%s` in database %s".formatted(name.table(), NAME)))
                .descriptor();
    }

    static TableAnswer answer(TableName name) {
        TableOutline outline = new TableOutline(/* serviceId= */ "", descriptor(name), PartitionKeys.NONE);
        return new TableAnswer(outline, System.nanoTime(), Duration.ZERO, Optional.empty(), List.of());
    }

    /** What catalogd would answer if the metastore had this database. */
    static ListNamesResponse names(ListNamesRequest request, Function<ListNamesRequest, ListNamesResponse> catalogd) {
        if (request.getDatabase().equals(NAME)) {
            return ListNamesResponse.newBuilder()
                    .addAllNames(InformationView.all().stream()
                            .map(InformationView::name)
                            .toList())
                    .build();
        }
        ListNamesResponse stored = catalogd.apply(request);
        if (request.hasDatabase()) {
            return stored;
        }
        SortedSet<String> names = new TreeSet<>(stored.getNamesList());
        names.add(NAME);
        return stored.toBuilder()
                .clearNames()
                .addAllNames(names)
                .putComments(NAME, COMMENT)
                .build();
    }

    static DescribeResponse describe(CatalogScope scope) {
        if (!scope.getTable().isEmpty()) {
            throw new NyalaException(
                    ErrorCode.INVALID_QUERY,
                    descriptor(new TableName(NAME, scope.getTable())).name()
                            + " is built in, and has no stored definition. DESCRIBE lists its columns");
        }
        return DescribeResponse.newBuilder()
                .setDatabase(DescribeResponse.Database.newBuilder().setComment(COMMENT))
                .build();
    }

    static void refuseChange(CatalogScope scope) {
        if (scope.getDatabase().equals(NAME)) {
            throw new NyalaException(ErrorCode.INVALID_QUERY, NAME + " is read-only");
        }
    }
}
