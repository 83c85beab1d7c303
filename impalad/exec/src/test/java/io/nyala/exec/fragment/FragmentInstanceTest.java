package io.nyala.exec.fragment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.columns.Value;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.exec.exchange.Inbox;
import io.nyala.exec.pipeline.Poll;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto;
import io.nyala.proto.PlanProto.Fragment;
import io.nyala.proto.PlanProto.PlanNode;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

class FragmentInstanceTest {
    private static final List<SqlType> TYPES = List.of(SqlType.STRING, SqlType.BIGINT);

    private final Random random = new Random(4);
    private final Fragments fragments = new Fragments(random);
    private final List<List<Value>> rows = RandomRows.rows(random, TYPES, 3000, 100, 1);

    // Repeated, since one driver must be waiting for input while another takes the last rows.
    @RepeatedTest(300)
    void limitEndsWithoutWaitingForItsInputAndClosesIt() {
        PlanNode input = fragments.endlessInput(TYPES, rows);

        assertThat(fragments.run(fragments
                        .node(TYPES, input)
                        .setLimit(PlanProto.Limit.newBuilder().setCount(rows.size()))))
                .hasSize(rows.size());
        assertThat(fragments.inboxes.get(input.getId()).isClosed()).isTrue();
    }

    @Test
    void cancellingFreesMemoryAndNeverSaysThatTheOutputIsComplete() {
        Inbox receiver = new Inbox(1, MemoryAccount.UNCOUNTED);
        PlanNode.Builder sort =
                fragments.node(TYPES, fragments.endlessInput(TYPES, rows)).setSort(PlanProto.Sort.getDefaultInstance());
        FragmentInstance instance = fragments.start(Fragment.newBuilder().setRoot(sort), List.of(receiver));

        instance.cancel();

        assertThatThrownBy(instance.done()::join).hasMessageContaining("CANCELLED");
        assertThat(fragments.memory.used()).isZero();
        assertThat(receiver.poll()).isInstanceOf(Poll.Blocked.class);
    }

    @Test
    void partitioningSendsEachKeyToOneReceiver() {
        List<Inbox> receivers = Stream.generate(() -> new Inbox(1, MemoryAccount.UNCOUNTED))
                .limit(3)
                .toList();
        Fragment.Builder fragment = Fragment.newBuilder()
                .setRoot(fragments.input(TYPES, rows))
                .setOutput(Fragment.Output.PARTITIONED)
                .addPartitionKeys(0);

        fragments.start(fragment, List.copyOf(receivers)).done().join();

        List<List<List<Value>>> parts = receivers.stream().map(fragments::drain).toList();
        assertThat(parts).noneMatch(List::isEmpty);
        assertThat(parts.stream()
                        .flatMap(part -> part.stream().map(List::getFirst).distinct()))
                .doesNotHaveDuplicates();
        assertThat(Fragments.counted(parts.stream().flatMap(List::stream).toList()))
                .isEqualTo(Fragments.counted(rows));
    }
}
