package io.nyala.statestored;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.nyala.proto.StatestoreProto.TopicDelta;
import io.nyala.proto.StatestoreProto.TopicEntry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class TopicTest {
    @Property(seed = "1", tries = 300)
    void deltasKeepAWatcherEqualToTheTopic(@ForAll List<@IntRange(max = 11) Integer> steps) {
        Topic topic = new Topic("t");
        Map<String, TopicEntry> expected = new HashMap<>();
        Map<String, TopicEntry> watched = new HashMap<>();
        long known = 0;
        for (int step : steps) {
            String key = "k" + step % 3;
            if (step < 6) {
                expected.put(
                        key,
                        TopicEntry.newBuilder()
                                .setKey(key)
                                .setValue(ByteString.copyFromUtf8("v" + step))
                                .build());
                topic.put("owner", expected.get(key));
            } else if (step < 9) {
                expected.remove(key);
                topic.delete(key);
            } else {
                TopicDelta delta = topic.changesSince(known);
                delta.getEntriesList().forEach(entry -> watched.put(entry.getKey(), entry));
                delta.getDeletedKeysList().forEach(watched::remove);
                known = delta.getVersion();
                assertThat(watched).isEqualTo(expected);
            }
            topic.prune(known);
        }
        assertThat(topic.snapshot().getEntriesList()).containsExactlyInAnyOrderElementsOf(expected.values());
        topic.prune(topic.version());
        assertThat(topic.size()).isEqualTo(expected.size());
    }
}
