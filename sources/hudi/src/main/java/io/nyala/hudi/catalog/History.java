package io.nyala.hudi.catalog;

import io.nyala.metadata.source.Constants;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.SourceProto.TableReport;
import java.io.IOException;
import java.util.stream.Stream;
import org.apache.hudi.common.table.timeline.HoodieInstant;

/** The rows of DESCRIBE HISTORY: the completed writes on the active timeline. */
final class History {
    private static final int SECONDS_LENGTH = "yyyyMMddHHmmss".length();

    private History() {}

    static TableReport of(Timeline timeline) throws IOException {
        TableReport.Builder report = TableReport.newBuilder();
        Stream.of("creation_time", "snapshot_id", "action", "operation")
                .forEach(name -> report.addColumns(new Field(name, SqlType.STRING).toProto()));
        for (HoodieInstant write : timeline.completedWrites()) {
            Stream.of(
                            timeOf(write.requestedTime()),
                            write.requestedTime(),
                            write.getAction(),
                            String.valueOf(timeline.metadata(write).getOperationType()))
                    .map(Constants::of)
                    .forEach(report.addRowsBuilder()::addValues);
        }
        return report.build();
    }

    /** In the timeline's zone. */
    private static String timeOf(String instant) {
        return instant.replaceFirst(
                "^(....)(..)(..)(..)(..)(..)",
                instant.length() > SECONDS_LENGTH ? "$1-$2-$3 $4:$5:$6." : "$1-$2-$3 $4:$5:$6");
    }
}
