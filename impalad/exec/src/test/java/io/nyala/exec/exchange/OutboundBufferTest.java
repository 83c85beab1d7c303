package io.nyala.exec.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.columns.Batch;
import io.nyala.columns.ConstantVector;
import io.nyala.columns.Layout;
import io.nyala.columns.LongVector;
import io.nyala.columns.Value;
import io.nyala.columns.Vector;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.Poll;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto.ExecutionOptions;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class OutboundBufferTest {
    @Test
    void longStringsGoInSmallBatchesAndInOrder() {
        int rows = 201;
        MemoryTracker memory = MemoryTracker.root("the test", MemoryTracker.UNLIMITED);
        OperatorContext context = new OperatorContext(
                0, List.of(SqlType.BIGINT, SqlType.STRING), ExecutionOptions.getDefaultInstance(), 1, memory);
        Inbox inbox = new Inbox(1, memory);
        Value text = Value.ofText("x".repeat(100_000));
        Vector[] columns = {
            new LongVector(LongStream.range(0, rows).toArray(), null, rows), ConstantVector.of(Layout.BYTES, text, rows)
        };

        new OutboundBuffer(List.of(inbox), context).send(new Batch(columns, rows));

        long next = 0;
        while (inbox.poll() instanceof Poll.Rows(Batch batch)) {
            assertThat(batch.retainedBytes()).isLessThan(5 << 20);
            for (int row = 0; row < batch.size(); row++) {
                assertThat(batch.column(0).valueAt(row)).isEqualTo(new Value.OfLong(next++));
                assertThat(batch.column(1).valueAt(row)).isEqualTo(text);
            }
        }
        assertThat(next).isEqualTo(rows);
    }
}
