package io.nyala.daemon.statestore;

import com.google.protobuf.ByteString;
import io.nyala.proto.StatestoreProto.TopicDelta;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * News of a topic.
 *
 * @param snapshot whether {@code entries} is the whole topic, as it is once after every registration. Changes may have
 *     been missed before it, and a statestore that has just restarted lacks the entries of those yet to register.
 */
public record TopicUpdate(boolean snapshot, Map<String, ByteString> entries, Set<String> deletedKeys) {
    /** Brings a copy of the topic up to date. */
    public void applyTo(Map<String, ByteString> copy) {
        if (snapshot) {
            copy.clear();
        }
        copy.keySet().removeAll(deletedKeys);
        copy.putAll(entries);
    }

    static TopicUpdate of(TopicDelta delta) {
        Map<String, ByteString> entries = new LinkedHashMap<>();
        delta.getEntriesList().forEach(entry -> entries.put(entry.getKey(), entry.getValue()));
        return new TopicUpdate(
                delta.getSnapshot(), Collections.unmodifiableMap(entries), Set.copyOf(delta.getDeletedKeysList()));
    }
}
