package io.nyala.metadata.wire;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import io.nyala.proto.CatalogProto.ActiveCatalogd;
import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the topic on which the catalogds of a pair say that they are active. */
public final class ActiveCatalogds {
    private ActiveCatalogds() {}

    /** The one with the highest term: any other has yet to hear that it was replaced. */
    public static Optional<ActiveCatalogd> latest(Collection<ByteString> entries) {
        return entries.stream().flatMap(ActiveCatalogds::parse).max(Comparator.comparingLong(ActiveCatalogd::getTerm));
    }

    private static Stream<ActiveCatalogd> parse(ByteString entry) {
        try {
            return Stream.of(ActiveCatalogd.parseFrom(entry));
        } catch (InvalidProtocolBufferException _) {
            return Stream.empty();
        }
    }
}
