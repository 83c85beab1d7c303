package io.nyala.planner.analysis;

import io.nyala.columns.JavaValues;
import io.nyala.metadata.table.Catalog;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.table.TableName;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.Literal;
import io.nyala.planner.logical.Values;
import io.nyala.proto.SourceProto.Constant;
import io.nyala.proto.SourceProto.ReportKind;
import io.nyala.proto.SourceProto.SourceKind;
import io.nyala.proto.SourceProto.TableReport;
import io.nyala.sql.tree.Identifier;
import io.nyala.sql.tree.Relation;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds what {@code database.table.snapshots} says of an Iceberg table. */
final class MetadataTables {
    private static final String SNAPSHOTS = "snapshots";
    private static final Pattern NAMES = Pattern.compile(
            "snapshots|history|refs|partitions|position_deletes|metadata_log_entries|(all_)?(entries|manifests|(data_|delete_)?files)");

    private MetadataTables() {}

    /** Empty unless the name is that of a metadata table, and no column's. */
    static Optional<Source> find(Relation.Table reference, Environment environment) {
        List<String> path = reference.path();
        if (path.size() != 3
                || !NAMES.matcher(path.getLast()).matches()
                || environment.around().hasSource(path.getFirst())
                || new Tables(environment).lengthOfName(path, reference.position()) != 2) {
            return Optional.empty();
        }
        Catalog catalog = environment.analysis().catalog();
        TableDescriptor table = catalog.table(new TableName(path.get(0), path.get(1)));
        if (table.source()
                        .filter(state -> state.getKind() == SourceKind.ICEBERG)
                        .isEmpty()
                || table.columns().stream().anyMatch(column -> column.name().equals(path.getLast()))) {
            return Optional.empty();
        }
        environment.analysis().guard().read(table.name()).useTable();
        Tables.refuseClauses(reference, "a metadata table");
        TableReport report = Optional.of(table.name())
                .filter(_ -> path.getLast().equals(SNAPSHOTS))
                .flatMap(name -> Errors.at(reference.position(), () -> catalog.report(name, ReportKind.SNAPSHOTS)))
                .orElseThrow(
                        () -> Errors.unsupported(reference.position(), "the metadata table `" + path.getLast() + "`"));
        String alias = reference.alias().map(Identifier::name).orElse(path.getLast());
        return Optional.of(new Source(List.of(alias), String.join(".", path), rows(report, environment)));
    }

    private static Rows rows(TableReport report, Environment environment) {
        List<Field> fields =
                report.getColumnsList().stream().map(Field::fromProto).toList();
        List<Column> columns = fields.stream()
                .map(field -> environment.columns().allocate(field.name(), field.type()))
                .toList();
        ZoneId zone = environment.analysis().settings().start().getZone();
        List<List<Expr>> rows = report.getRowsList().stream()
                .map(row -> IntStream.range(0, fields.size())
                        .mapToObj(i -> literal(row.getValues(i), fields.get(i).type(), zone))
                        .toList())
                .toList();
        return new Rows(
                new Values(columns, rows),
                columns,
                fields.stream().map(Field::name).toList());
    }

    private static Expr literal(Constant constant, SqlType type, ZoneId zone) {
        Object value = io.nyala.metadata.source.Constants.toJava(constant);
        return new Literal(
                JavaValues.of(
                        value instanceof LocalDateTime utc
                                ? LocalDateTime.ofInstant(utc.toInstant(ZoneOffset.UTC), zone)
                                : value,
                        type),
                type);
    }
}
