package io.nyala.server.statement;

import io.nyala.columns.JavaValues;
import io.nyala.columns.Value;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.source.Constants;
import io.nyala.metadata.type.Field;
import io.nyala.planner.analysis.SourceConstants;
import io.nyala.proto.SourceProto.ReportKind;
import io.nyala.proto.SourceProto.SourceKind;
import io.nyala.proto.SourceProto.SourceState;
import io.nyala.proto.SourceProto.TableReport;
import io.nyala.server.session.Options;
import io.nyala.sql.tree.SchemaStatement;
import io.nyala.sql.tree.TableName;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The rows that a table's source has to show about it. */
final class SourceReports {
    private SourceReports() {}

    /** Empty if the table has no source, or that makes no such report. */
    static Optional<Result> of(TableName name, ReportKind kind, StatementContext context) {
        return fetch(name, kind, context).map(SourceReports::result);
    }

    static Result rangePartitions(TableName name, StatementContext context) {
        SourceClauses.require(
                SourceKind.KUDU,
                context.descriptor(name).source().map(SourceState::getKind),
                "SHOW RANGE PARTITIONS",
                name.position());
        return of(name, ReportKind.RANGE_PARTITIONS, context)
                .orElseThrow(() -> lacks(name, "has no range partitions", context));
    }

    /** A first column that is a TIMESTAMP has the time of each row, in UTC. */
    static Result history(SchemaStatement.DescribeHistory describe, StatementContext context) {
        SourceConstants constants = context.constants();
        Instant first = describe.first()
                .map(time -> constants.instant(time, "DESCRIBE HISTORY"))
                .orElse(Instant.MIN);
        Instant last = describe.last()
                .map(time -> constants.instant(time, "DESCRIBE HISTORY"))
                .orElse(Instant.MAX);
        TableReport all = fetch(describe.name(), ReportKind.HISTORY, context)
                .orElseThrow(() -> lacks(describe.name(), "keeps no history", context));
        ZoneId zone = context.options().get(Options.TIMEZONE);
        TableReport.Builder shown = all.toBuilder().clearRows();
        for (TableReport.Row row : all.getRowsList()) {
            if (Constants.toJava(row.getValues(0)) instanceof LocalDateTime utc) {
                Instant time = utc.toInstant(ZoneOffset.UTC);
                if (!time.isBefore(first) && !time.isAfter(last)) {
                    shown.addRows(row.toBuilder().setValues(0, Constants.of(LocalDateTime.ofInstant(time, zone))));
                }
            } else if (describe.first().isEmpty()) {
                shown.addRows(row);
            } else {
                throw lacks(describe.name(), "has a history without times", context);
            }
        }
        return result(shown.build());
    }

    private static Optional<TableReport> fetch(TableName name, ReportKind kind, StatementContext context) {
        return context.descriptor(name)
                .source()
                .flatMap(_ -> StatementContext.at(
                        name.position(), () -> context.catalog().report(context.resolve(name), kind)));
    }

    private static Result result(TableReport report) {
        List<Field> columns =
                report.getColumnsList().stream().map(Field::fromProto).toList();
        ResultBuilder result = new ResultBuilder(columns);
        report.getRowsList().forEach(row -> result.add(values(row, columns).toArray()));
        return result.build();
    }

    static List<Value> values(TableReport.Row row, List<Field> columns) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> JavaValues.of(
                        Constants.toJava(row.getValues(i)), columns.get(i).type()))
                .toList();
    }

    private static NyalaException lacks(TableName name, String detail, StatementContext context) {
        return new NyalaException(ErrorCode.INVALID_QUERY, name.position(), context.resolve(name) + " " + detail);
    }
}
